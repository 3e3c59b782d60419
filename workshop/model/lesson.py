"""A lesson as it is stored. A field added here needs a default, so that older lessons still open."""

from typing import Literal

from msgspec import Struct

from workshop.box import Mode
from workshop.model.clock import Clock
from workshop.model.history import Entry
from workshop.model.questionnaire import Answer, Asking, Question
from workshop.model.settings import Settings
from workshop.rules.refusal import Refused

Status = Literal["open", "aside", "ended"]


class Player(Struct):
    """Who a player is, and what they may do now. What they did is in the lesson's history."""

    id: int
    name: str  # as the room sees it
    device: str | None = None  # a digest of the phone's cookie; two players may share one
    status: Literal["here", "left", "removed"] = "here"
    table: int | None = None
    seat: int | None = None  # in the table's latest game; without one, a player at a table watches
    bot: bool = False
    stand_in: bool = False  # a bot plays for this person
    hand_raised: bool = False
    recovery_code: str | None = None
    shares: bool = False  # somebody else has played on this device, and may be holding it
    typed_in: bool = False  # by the facilitator, so a device only ever borrows the name
    former_names: list[str] = []  # that the facilitator took away
    typed_at: int = 0  # an id drawn when they typed their name, until the facilitator has read it
    answers_from: int = 0  # answers with a higher id were given on this device, and may be shown on it
    follows: int | None = (
        None  # a player who had just left this device, until the facilitator says who was who
    )
    came_late: bool = False  # and was given a seat among bots, which their device tells them
    moved_from: int | None = None  # a table, until they have seen that they were moved
    avatar: str | None = None  # once they have chosen one
    student: int | None = None  # their id in the lesson's class
    # A student's. From these, `names.settle` makes `name`.
    number: int | None = None
    full_name: str | None = None
    nickname: str | None = None

    @property
    def allowed(self) -> bool:
        """Whether the room may see their name and their words."""
        return self.status != "removed"

    @property
    def away(self) -> bool:
        """Whether they have a place from before a break, and have not taken it up again."""
        return self.status == "here" and self.device is None and not (self.typed_in or self.automatic)

    @property
    def automatic(self) -> bool:
        return self.bot or self.stand_in


class Request(Struct):
    """A device that asks to be a player: one who is in the lesson, or else a new one."""

    device: str
    player: int | None = None
    student: int | None = None
    name: str = ""  # as typed; a student's nickname
    table: int | None = None
    id: int = 0
    refused: bool = False

    @property
    def seat(self) -> object:
        """Equal for two requests that want the same seat."""
        return ("student", self.student) if self.student else self.player or self.name


class Post(Struct):
    """A fixed phrase that a seat has put before its table. It is no move, and is in no record."""

    topic: str
    seat: int
    helpers: list[int] = []
    standing: bool = True


class Lineup(Struct):
    """One of a table's games."""

    match: int
    level: int = 0
    crew: str | None = None
    abandoned: bool = False
    # The crew's progress before this game, in case a win is undone.
    unlocked: int = 0
    won_before: bool = False
    posts: list[Post] = []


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
    won: tuple[int, ...] = ()  # the facilitator may unlock a mission without the ones before it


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
    group_tables: dict[int, int] = {}  # by student, the table of their group
    history: list[Entry] = []
    requests: list[Request] = []
    roll_call: bool = (
        False  # every device needs the facilitator's word, and the projector shows who has asked
    )
    last_used: float = 0.0  # by the laptop's clock, to judge a break in which the server was stopped
    rehearsal: bool = False
    crews: dict[int, Crew] = {}  # a rehearsal's own, which no class is offered
    spellings: dict[str, str] = {}  # what to print for a name that no font can draw
    questions: list[Question] | None = None  # its game's, until one is asked or edited
    answers: dict[int, list[Answer]] = {}  # by player
    asking: Asking | None = None
    addresses: list[str] = []  # the laptop's, at which devices joined

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def take_answer(self, player: int, answer: Answer) -> None:
        """Puts it in place of the player's earlier answer to that question."""
        key = answer.question, answer.round
        others = (each for each in self.answers.get(player, ()) if (each.question, each.round) != key)
        self.answers[player], self.last_id = [*others, answer], max(self.last_id, answer.id)

    def player(self, id: int) -> Player:
        if id not in self.players:
            raise Refused("lesson.no_such_player")
        return self.players[id]

    def table(self, number: int) -> Table:
        if number not in self.tables:
            raise Refused("lesson.no_such_table", n=number)
        return self.tables[number]
