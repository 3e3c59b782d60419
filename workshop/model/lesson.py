"""A lesson as it is stored. A field added here needs a default, so that older lessons still open."""

from typing import Literal

from msgspec import Struct, field

from workshop.box import Mode
from workshop.ids import CrewId, MatchId, PlayerId, RequestId, StudentId, TableNumber
from workshop.model.classes import Student
from workshop.model.clock import Clock
from workshop.model.deck import Deck
from workshop.model.grading import Marking
from workshop.model.history import Entry
from workshop.model.plan import Plan, Step
from workshop.model.questionnaire import Answer, Questionnaire
from workshop.model.settings import Settings
from workshop.rules.refusal import Refused

Status = Literal["open", "aside", "ended"]


class Enrolment(Struct):
    """The student whom a player is, copied from the class list. `names.settle` makes their name from it."""

    student: StudentId
    number: int
    full_name: str
    nickname: str | None = None


class Naming(Struct, omit_defaults=True):
    """Where a player's name came from, and what the facilitator has done about it."""

    typed_in: bool = False  # by the facilitator, so a device only ever borrows the name
    typed_at: int = 0  # an id drawn when they typed their name, until the facilitator has read it
    former_names: list[str] = []  # that the facilitator took away


class DeviceAccess(Struct, omit_defaults=True):
    """What a player's device may show, and how they can move to another."""

    shares: bool = False  # somebody else has played on this device, and may be holding it
    answers_from: int = 0  # answers with a higher id were given on this device, and may be shown on it
    recovery_code: str | None = None


class Notices(Struct, omit_defaults=True):
    """What the console or a player's device points out about them, until it is dealt with."""

    hand_raised: bool = False
    came_late: bool = False  # and was given a seat among bots
    left_over: bool = False  # came late, and no table of people had a seat for them
    dealt_again: bool = False  # their game began afresh, to take a latecomer in
    moved_from: TableNumber | None = None
    follows: PlayerId | None = None  # who had just left this device, and may be the same student


class Player(Struct):
    """Who a player is, and what they may do now. What they did is in the lesson's history."""

    id: PlayerId
    name: str  # as the room sees it
    device: str | None = None  # a digest of the phone's cookie; two players may share one
    status: Literal["here", "left", "removed"] = "here"
    table: TableNumber | None = None
    seat: int | None = None  # in the table's latest game; without one, a player at a table watches
    bot: bool = False
    stand_in: bool = False  # a bot plays for this person
    avatar: str | None = None  # once they have chosen one
    enrolment: Enrolment | None = None
    naming: Naming = field(default_factory=Naming)
    access: DeviceAccess = field(default_factory=DeviceAccess)
    notices: Notices = field(default_factory=Notices)
    tutorials: dict[str, Literal["finished", "skipped"]] = {}  # by game, in this lesson or an earlier one
    practising: bool = False  # they have gone on from a tutorial, or back into one

    @property
    def student(self) -> StudentId | None:
        return self.enrolment.student if self.enrolment else None

    @property
    def number(self) -> int | None:
        """Returns their number on the class list."""
        return self.enrolment.number if self.enrolment else None

    def enrol(self, student: Student) -> None:
        """Makes them this student, under the list's present number and name. Any nickname stays."""
        nickname = self.enrolment.nickname if self.enrolment else None
        self.enrolment = Enrolment(student.id, student.number, student.name, nickname)

    @property
    def allowed(self) -> bool:
        """Whether the room may see their name and their words."""
        return self.status != "removed"

    @property
    def away(self) -> bool:
        """Whether they have a place from before a break, and have not taken it up again."""
        return self.status == "here" and self.device is None and not (self.naming.typed_in or self.automatic)

    @property
    def automatic(self) -> bool:
        return self.bot or self.stand_in


class Request(Struct):
    """A device that asks to be a player: one who is in the lesson, or else a new one."""

    device: str
    player: PlayerId | None = None
    student: StudentId | None = None
    name: str = ""  # as typed; a student's nickname
    table: TableNumber | None = None
    id: RequestId = RequestId(0)  # until it is filed
    refused: bool = False

    @property
    def seat(self) -> object:
        """Returns a value that is equal for two requests that want the same seat."""
        return ("student", self.student) if self.student else self.player or self.name


class Post(Struct):
    """A fixed phrase that a seat has put before its table. It is no move, and is in no record."""

    topic: str
    seat: int
    helpers: list[int] = []
    standing: bool = True
    since: int | None = None  # the number of the game's last step when it was put up


class Lineup(Struct):
    """One of a table's games."""

    match: MatchId
    level: int = 0
    crew: str | None = None
    abandoned: bool = False
    # The crew's progress before this game, in case a win is undone.
    unlocked: int = 0
    won_before: bool = False
    posts: list[Post] = []
    made: tuple[str, ...] = ()  # the ids of the class's own cards that it was dealt from


class Praise(Struct):
    player: PlayerId
    text: str = ""  # empty when it was spoken
    approved: bool = False


class Table(Struct):
    number: TableNumber
    game: str
    mode: Mode
    crew: CrewId | None = None
    lineups: list[Lineup] = []
    dealing: int | None = None  # the level for which a fair deal is being sought
    praise: list[Praise] = []
    ready: dict[PlayerId, int] = {}  # by player, the level at which they want another game
    begins: float | None = None  # when it begins without the rest, in seconds of play


class Crew(Struct, frozen=True):
    """A campaign's progress. It belongs to no lesson, and outlasts them."""

    id: CrewId
    game: str
    name: str
    unlocked: int
    won: tuple[int, ...] = ()  # the facilitator may unlock a mission without the ones before it


class Admission(Struct):
    """Who may come in, and who is waiting to."""

    locked: bool = False
    roll_call: bool = False  # every device needs the facilitator's word; the projector shows who has asked
    requests: list[Request] = []
    addresses: list[str] = []  # the laptop's, at which devices joined


class Rehearsal(Struct):
    """Marks a lesson of bots, and holds its crews, which no class is offered."""

    crews: dict[CrewId, Crew] = {}


class Remote(Struct):
    """The teacher's phone, from when she asks for its QR code. Nothing here is enough to act as it."""

    console: str  # the id of the console that asked
    nonce: str
    offered: float  # by the laptop's clock
    phone: str | None = None  # a digest of the cookie of the phone that took it
    number: str = ""  # which that phone shows, for her to type
    confirmed: bool = False


class Lesson(Struct):
    code: str
    created: str
    seed: str
    settings: Settings
    clock: Clock
    status: Status = "open"
    last_round: bool = False  # called by the facilitator
    slide: int = 0
    muted: bool = False
    players: dict[PlayerId, Player] = {}
    tables: dict[TableNumber, Table] = {}
    history: list[Entry] = []
    last_id: int = 0
    played_on: str = ""  # the ISO date of the latest day on which a game began
    last_used: float = 0.0  # by the laptop's clock, to judge a break in which the server was stopped
    admission: Admission = field(default_factory=Admission)
    questionnaire: Questionnaire = field(default_factory=Questionnaire)
    marking: Marking = field(default_factory=Marking)
    deck: Deck = field(default_factory=Deck)
    rehearsal: Rehearsal | None = None
    remote: Remote | None = None
    group_tables: dict[StudentId, TableNumber] = {}  # where each student's group sits
    spellings: dict[str, str] = {}  # what to print for a name that no font can draw

    @property
    def plan(self) -> Plan:
        return self.settings.plan

    @property
    def place(self) -> int:
        """Returns the index of the plan's present step."""
        return self.plan.stages.index(self.clock.stage) + self.clock.step

    @property
    def step(self) -> Step:
        return self.plan.steps[self.place]

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def take_answer(self, player: PlayerId, answer: Answer) -> None:
        """Stores an answer in place of the player's earlier one to that question."""
        key = answer.question, answer.round
        others = (
            each for each in self.questionnaire.answers.get(player, ()) if (each.question, each.round) != key
        )
        self.questionnaire.answers[player], self.last_id = [*others, answer], max(self.last_id, answer.id)

    def find_player(self, id: PlayerId | None) -> Player | None:
        return None if id is None else self.players.get(id)

    def find_table(self, number: TableNumber | None) -> Table | None:
        return None if number is None else self.tables.get(number)

    def group_table(self, player: Player) -> TableNumber | None:
        return None if player.student is None else self.group_tables.get(player.student)

    def player(self, id: PlayerId) -> Player:
        if id not in self.players:
            raise Refused("lesson.no_such_player")
        return self.players[id]

    def table(self, number: TableNumber) -> Table:
        if number not in self.tables:
            raise Refused("lesson.no_such_table", n=number)
        return self.tables[number]
