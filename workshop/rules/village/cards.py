"""The Village's cards as data. The engine runs their effects, and their text is worded from the same."""

from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct

from workshop.rules.text import Text

Category = Literal["data", "gov", "source"]
Action = Literal["start", "recruit", "contribute", "force"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
ACTIONS: tuple[Action, ...] = get_args(Action)
JOBS = ("engineer", "advocate", "official", "writer", "designer", "lawyer", "marketer")

SEATS = range(3, 7)
TOKENS = 10
TOP_POSITION = 6
TOP_LEVEL = 5
ACTION_POINTS = 3
START_COST = 2
CONTRIBUTE_POINTS = 3
BOARD_ROOM = 6
PROJECT_HAND = 2
RESOURCE_HAND = 5
END_AFTER = 8
FEWEST_EVENTS = 3


class Usage(Struct, frozen=True):
    """Where a kind of effect may stand, and which of `Effect`'s fields it reads."""

    on: tuple[Literal["event", "force", "tree"], ...]
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()


VOCABULARY = {
    # These hold for an event's round, or for good on the tree.
    "extra_points": Usage(("event", "tree"), ("amount",)),
    "resource_hand": Usage(("event", "tree"), ("amount",)),
    "project_hand": Usage(("event", "tree"), ("amount",)),
    "board_room": Usage(("event", "tree"), ("amount",)),
    "start_discount": Usage(("event", "tree"), ("amount",)),
    "head_start": Usage(("event", "tree"), ("amount", "job")),
    "wild_start": Usage(("event", "tree")),
    "show_event": Usage(("tree",)),
    "token_bonus": Usage(("event", "tree"), ("amount",), ("category",)),
    "initiator_bonus": Usage(("event", "tree", "force"), ("amount",)),  # a force stays under a project
    "wild_first_card": Usage(("event",)),
    "extra_recruits": Usage(("event",), ("amount",)),
    "ban": Usage(("event",), ("action",)),
    # These happen as the event is turned over.
    "raise_all": Usage(("event",), ("amount",), ("category",)),
    "drop_all": Usage(("event",), ("amount",), ("category",)),
    "steal_card": Usage(("event",)),
    "pass_card": Usage(("event",)),
    "redeal_resources": Usage(("event",)),
    "redeal_projects": Usage(("event",)),
    "catch_up": Usage(("event",), ("amount",)),
    # These happen as the force card is played.
    "protect": Usage(("force",)),
    "free_starts": Usage(("force",), ("amount",), ("category",)),
    "free_recruits": Usage(("force",), ("amount",)),
    "extra_actions": Usage(("force",), ("amount",)),
    "points_per_initiated": Usage(("force",), ("amount",)),
    "points_per_joined": Usage(("force",), ("amount",)),
    "drop_tokens": Usage(("force",), ("amount",)),
    "swap_hands": Usage(("force",)),
    "peek_events": Usage(("force",)),
}


class Effect(Struct, frozen=True, omit_defaults=True):
    """What a card or a level does, flat like a spreadsheet's row.

    Without a `category`, it is for every project.
    """

    kind: str
    amount: int = 0
    category: Category | None = None
    action: Action | None = None
    job: str | None = None

    def covers(self, category: Category) -> bool:
        return self.category in (None, category)


class Need(Struct, frozen=True):
    job: str
    tracks: int
    goal: int


class Project(Struct, frozen=True, omit_defaults=True):
    """A project card. `story` and `link` are a teacher's own. The standard projects' are not part of a pack.

    `credit` is a line for the foot of the card, about who made it.
    """

    id: str
    name: Text
    category: Category
    initiator_points: int
    best_points: int
    needs: tuple[Need, ...]
    about: Text = Text("", "")
    story: Text | None = None
    link: str = ""
    credit: Text | None = None

    @property
    def goal(self) -> int:
        return sum(need.goal for need in self.needs)


class Job(Struct, frozen=True):
    id: str
    name: Text
    count: int


class Force(Struct, frozen=True):
    id: str
    name: Text
    effect: Effect
    count: int = 1


class Event(Struct, frozen=True):
    id: str
    name: Text
    effect: Effect
    count: int = 1


class Level(Struct, frozen=True, cache_hash=True):
    """A level of the tree. Without a `category`, it holds once any category reaches it."""

    level: int
    effect: Effect
    category: Category | None = None


class Picture(Struct, frozen=True, omit_defaults=True):
    """What the card or category with this `id` shows: a teacher's `image`, or else a `standard` picture."""

    id: str
    standard: str = ""
    image: bytes = b""


class CategoryName(Struct, frozen=True, omit_defaults=True):
    """What an edition calls a category, and its sentence for the first slide."""

    id: Category
    name: Text
    about: Text | None = None


class Edition(Struct, frozen=True, omit_defaults=True):
    """An edition's title, and who made it. The licence covers only what they made."""

    name: Text
    author: Text | None = None
    licence: str = ""


Card = Project | Job | Force | Event


class Pack(Struct, frozen=True, cache_hash=True, dict=True, omit_defaults=True):
    """All of the Village's cards. No two cards share an id, whatever their kinds."""

    projects: tuple[Project, ...]
    jobs: tuple[Job, ...]
    forces: tuple[Force, ...]
    events: tuple[Event, ...]
    tree: tuple[Level, ...]
    pictures: tuple[Picture, ...] = ()
    categories: tuple[CategoryName, ...] = ()  # all three, unless they are the standard ones
    edition: tuple[Edition, ...] = ()  # one at most: every part of a pack is a sheet's rows

    @cached_property
    def picture(self) -> dict[str, Picture]:
        return {picture.id: picture for picture in self.pictures}

    @cached_property
    def project(self) -> dict[str, Project]:
        return {card.id: card for card in self.projects}

    @cached_property
    def job(self) -> dict[str, Job]:
        return {card.id: card for card in self.jobs}

    @cached_property
    def force(self) -> dict[str, Force]:
        return {card.id: card for card in self.forces}

    @cached_property
    def event(self) -> dict[str, Event]:
        return {card.id: card for card in self.events}

    @cached_property
    def card(self) -> dict[str, Card]:
        return {**self.project, **self.job, **self.force, **self.event}

    @property
    def resource_deck(self) -> list[str]:
        cards: tuple[Job | Force, ...] = (*self.jobs, *self.forces)
        return [card.id for card in cards for _ in range(card.count)]

    @property
    def event_deck(self) -> list[str]:
        return [card.id for card in self.events for _ in range(card.count)]
