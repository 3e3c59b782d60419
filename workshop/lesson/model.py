"""A lesson as it is stored. A field added here needs a default, so that older lessons still open."""

from typing import Literal

from msgspec import Struct

from workshop.box import Mode
from workshop.lesson.clock import Clock
from workshop.lesson.questionnaire import Answer, Asking, Question
from workshop.lesson.settings import Settings
from workshop.rules.refusal import Refused

Status = Literal["open", "aside", "ended"]


class Player(Struct):
    id: int
    name: str  # as the room sees it
    device: str | None = None  # a digest of the phone's cookie; two players may share one
    status: Literal["here", "left", "removed", "asking"] = "here"
    table: int | None = None
    seat: int | None = None  # in the table's latest game; without one, a player at a table watches
    bot: bool = False
    stand_in: bool = False  # a bot plays for this person
    hand_raised: bool = False
    recovery_code: str | None = None
    shares: bool = False  # somebody else has played on this device, and may be holding it
    typed_in: bool = False  # by the facilitator, so a device only ever borrows the name
    renamed: bool = False  # by the facilitator
    claims: int | None = None  # not a player but a request, from a device that says it is this player's
    moved_from: int | None = None  # a table, until they have seen that they were moved
    avatar: str | None = None  # once they have chosen one
    student: int | None = None  # their id in the lesson's class
    # A student's. From these, `names.settle` makes `name`.
    number: int | None = None
    full_name: str | None = None
    nickname: str | None = None

    @property
    def present(self) -> bool:
        return self.status in ("here", "asking")

    @property
    def allowed(self) -> bool:
        """Whether the room may see their name and their words."""
        return self.status in ("here", "left")

    @property
    def away(self) -> bool:
        """A student who has a place from an earlier sitting, and has not taken it up again."""
        waited_for = self.student is not None and self.status == "here"
        return waited_for and self.device is None and not (self.typed_in or self.stand_in)

    @property
    def automatic(self) -> bool:
        return self.bot or self.stand_in


class Post(Struct):
    """A fixed phrase that a seat has put before its table. It is no move, and is in no record."""

    topic: str
    seat: int
    helpers: list[int] = []
    standing: bool = True


class Spell(Struct, frozen=True):
    """Who was playing each seat in person, from one step of a game on."""

    # The step's time comes first, since a step that is played again after an undo keeps only that.
    since: tuple[float, int]
    people: tuple[tuple[int, ...], ...]  # by seat; none where a bot plays


class Lineup(Struct):
    """Who played one of a table's games."""

    match: int
    holders: list[list[int]]  # by seat, the players credited with it
    level: int = 0
    crew: str | None = None
    abandoned: bool = False
    unlocked: int = 0  # the crew's progress before this game, in case a win is undone
    seen: dict[int, int] = {}  # by player, the seat whose hand they have seen
    bot_moves: dict[int, int] = {}  # by seat, how many a bot made
    posts: list[Post] = []
    spells: list[Spell] = []


class Stopwatch(Struct):
    """Times the decision that a table is waiting for, in seconds of play."""

    key: str
    since: float
    turn: str  # a turn can hold several decisions
    turn_since: float
    window_open: bool = False
    ready: list[int] = []
    half_done: float | None = None  # where seats play at once: when the timer began


class Praise(Struct):
    player: int
    text: str = ""  # empty when it was spoken
    approved: bool = False


class Table(Struct):
    number: int
    game: str
    mode: Mode
    crew: int | None = None
    lineups: list[Lineup] = []
    stopwatch: Stopwatch | None = None
    dealing: int | None = None  # the level for which a fair deal is being sought
    praise: list[Praise] = []
    ready: dict[int, int] = {}  # by player, the level at which they want another game
    begins: float | None = None  # when it begins without the rest, in seconds of play


class Crew(Struct, frozen=True):
    """A campaign's progress. It belongs to no lesson, and outlasts them."""

    id: int
    game: str
    name: str
    unlocked: int


class Lesson(Struct):
    code: str
    created: str
    seed: str
    settings: Settings
    clock: Clock
    status: Status = "open"
    locked: bool = False
    last_round: bool = False  # called by the facilitator
    slide: int = 0
    muted: bool = False
    players: dict[int, Player] = {}
    tables: dict[int, Table] = {}
    last_id: int = 0
    played_on: str = ""  # the ISO date of the latest day on which a game began
    plan: dict[int, int] = {}  # by student, the table of their group
    roll: dict[int, bool] = {}  # by student, whether present, where the teacher has corrected it
    attended: float = 0.0  # when a class's device last had it open, by the laptop's clock
    rehearsal: bool = False
    crews: dict[int, Crew] = {}  # a rehearsal's own, which no class is offered
    spellings: dict[str, str] = {}  # what to print for a name that no font can draw
    questions: list[Question] | None = None  # its game's, until one is asked or edited
    answers: dict[int, list[Answer]] = {}  # by player
    asking: Asking | None = None
    joined_at: dict[str, str] = {}  # by device, the laptop's address that its cookie belongs to

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def holders(self) -> set[int]:
        """The players who have a result."""
        lineups = (lineup for table in self.tables.values() for lineup in table.lineups)
        return {id for lineup in lineups for ids in lineup.holders for id in ids}

    def player(self, id: int) -> Player:
        if id not in self.players:
            raise Refused("lesson.no_such_player")
        return self.players[id]

    def table(self, number: int) -> Table:
        if number not in self.tables:
            raise Refused("lesson.no_such_table", n=number)
        return self.tables[number]
