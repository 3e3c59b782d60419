"""What a kind of step can do. A new kind is one subclass, named in app/features.py, and its translations."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from workshop.lesson import stages
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.web.live.pages import Pages

Slide = Callable[[], str]


class Press(NamedTuple):
    """The yellow button. Without an `act`, it is a link to the lesson's results."""

    name: str  # tells a press of this button from one that was meant for the button before it
    label: str
    act: Callable[[], None] | None
    confirm: str | None = None
    note: str = ""  # what is going on, where the step's prompt does not say
    seen: str = ""  # sent back with the press: what her page listed
    # The laptop's screens offer this in its place. It opens a page whose own yellow button is the press.
    detour: "Button | None" = None


class Button(NamedTuple):
    """A plain button beside the yellow one. `path` follows the lesson's console address."""

    label: str
    path: str
    field: str | None = None
    value: object = ""
    confirm: str | None = None


class Panel(NamedTuple):
    """A kind's own part of a screen. Its template has it as `panel`."""

    template: str
    data: object
    busy: bool = False  # on a device: the player has yet to finish with it


class StepKind:
    """The base of every kind of step. By default, a step shows nothing and is over with one press."""

    def interrupts(self, room: Room) -> bool:
        """Whether it has the screens and the yellow button now, whatever the plan's step is."""
        return False

    def arrive(self, room: Room) -> None:
        """Runs as the lesson comes to such a step."""

    def slides(self, room: Room, pages: Pages) -> list[Slide]:
        """Returns the step's slides for the projector. Nothing is drawn until a slide is called."""
        return []

    def next_slide(self, room: Room, pages: Pages, shown: int) -> str:
        """Returns the yellow button's label while there is a slide to come."""
        return pages.words("console.next_slide")

    def press(self, room: Room, pages: Pages) -> Press | None:
        """Returns what is left to do in this step. With None, the yellow button leads to the next."""
        last = len(self.slides(room, pages)) - 1
        if (shown := room.lesson.slide) >= last:
            return None
        label = self.next_slide(room, pages, shown)
        return Press("slide", label, lambda: stages.show_slide(room, shown + 1))

    def back(self, room: Room, pages: Pages) -> bool:
        """Goes back within the step. False at its beginning."""
        shown = min(room.lesson.slide, len(self.slides(room, pages)) - 1)
        if shown > 0:
            stages.show_slide(room, shown - 1)
        return shown > 0

    def leaving(self, room: Room, pages: Pages) -> str | None:
        """Returns what to ask the teacher before the lesson moves on, if that would cut something short."""
        return None

    def progress(self, room: Room, pages: Pages) -> str:
        """Says how far the class has got, for the console and the projector."""
        return ""

    def instruction(self, room: Room, pages: Pages) -> str:
        """What the class should do, where the slide does not say. It heads the projector."""
        return ""

    def buttons(self, room: Room, pages: Pages) -> list[Button]:
        """Returns this kind's buttons beside the yellow one. Every kind is asked, at every step."""
        return []

    def on_the_console(self, room: Room) -> Panel | None:
        return None

    def on_the_projector(self, room: Room) -> Panel | None:
        """Returns a panel to show on the projector in place of the slide, if any."""
        return None

    def on_a_device(self, room: Room, player: Player) -> Panel | None:
        """Returns a panel to show on a device in place of the game, if any."""
        return None

    def slide_on_a_device(self, room: Room, pages: Pages, game: str) -> str:
        """Returns the projector's slide, if a device at a table of this game can show it."""
        return ""

    def needs_the_projector(self, room: Room) -> bool:
        """Whether a player on a call would miss something without it, unless their device has the slide."""
        return True


Kinds = Mapping[str, StepKind]  # by name


def in_charge(kinds: Kinds, room: Room) -> StepKind:
    """Returns the kind of the present step, unless another has interrupted it."""
    interrupting = (kind for kind in kinds.values() if kind.interrupts(room))
    return next(interrupting, None) or kinds.get(room.lesson.step.kind) or StepKind()
