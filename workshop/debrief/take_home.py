"""A student's take-home page, as plain data. A game adds to it through its box's `keepsake`."""

from msgspec import Struct

from workshop.box import Boxes
from workshop.box.keepsake import Keepsake
from workshop.ids import PlayerId
from workshop.language import Words
from workshop.results import Entrant, GameResults, LessonResults
from workshop.rules.text import Text


class Reply(Struct, frozen=True):
    prompt: Text
    answers: tuple[tuple[str, Text], ...]  # each with its round
    correction: Text | None = None  # of a wrong answer, once the class has been shown the right one
    right: bool = False  # and known to be


class OwnCard(Struct, frozen=True):
    """One that the student made for the class's deck."""

    picture: str  # an icon's name
    name: str
    about: str
    notes: tuple[Text, ...]


class Student(Struct, frozen=True):
    player: PlayerId
    name: str
    number: int | None  # on the class list
    replies: tuple[Reply, ...]
    held_back: bool = False  # some answers are only on the printed page
    cards: tuple[OwnCard, ...] = ()


class Page(Struct, frozen=True):
    student: Student
    lesson: str
    day: str
    games: dict[str, Keepsake | None]  # none for a game that adds nothing
    stood_in: bool  # a bot made some of their seat's moves

    @property
    def is_empty(self) -> bool:
        kept = any(keepsake is not None for keepsake in self.games.values())
        return not (kept or self.student.cards or self.student.replies or self.student.held_back)


def page(boxes: Boxes, results: LessonResults, student: Student, words: Words) -> Page:
    played: dict[str, list[tuple[GameResults, Entrant]]] = {}
    for game in (game for table in results.tables for game in table.games):
        for entrant in game.entrants:
            if entrant.player == student.player:
                played.setdefault(game.game, []).append((game, entrant))
    games = {
        name: load()(own, results.packs[name], words) if (load := boxes[name].keepsake) else None
        for name, own in played.items()
    }
    stood_in = any(game.has_bot(each.seat) and not each.bot for own in played.values() for game, each in own)
    return Page(student, results.name, results.day, games, stood_in)
