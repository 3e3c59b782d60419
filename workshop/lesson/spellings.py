"""What the teacher wants printed for a name that the laptop's fonts cannot draw. Screens keep the name."""

from workshop.lesson.room import Room
from workshop.model import typed


def tidied(room: Room, name: str, spelling: str) -> str:
    """Cleans up a typed spelling, refusing one that is too long to fit where the name would."""
    longest = typed.LONGEST_TITLE if name == room.lesson.settings.name else max(typed.LONGEST_NAME, len(name))
    return typed.line(spelling, longest) if spelling.strip() else ""


def spell(room: Room, name: str, spelling: str) -> None:
    """Saves how a name is printed. A blank spelling brings the name back."""
    spelling = tidied(room, name, spelling)
    with room.changing() as lesson:
        if spelling:
            lesson.spellings[name] = spelling
        else:
            lesson.spellings.pop(name, None)
