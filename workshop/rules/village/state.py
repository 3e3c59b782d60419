"""A game on phones, secrets and all."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from workshop.rules.village.cards import TOKENS, Category, Project
from workshop.rules.village.scoring import Tally

Phase = Literal["giving", "actions", "refill", "over"]
T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def less(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """Returns the cards without the topmost copy of one."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


class Token(Struct, frozen=True, array_like=True):
    seat: int
    position: int


class Team(Struct, frozen=True, array_like=True):
    """One job's tracks on a project. Its tokens fill them from the top."""

    job: str
    tracks: int
    goal: int
    tokens: tuple[Token, ...] = ()

    @property
    def total(self) -> int:
        return sum([token.position for token in self.tokens])

    @property
    def missing(self) -> int:
        return self.goal - self.total


class Site(Struct, frozen=True, cache_hash=True):
    """A project on the board, with the force cards that lie `under` it."""

    id: str
    initiator: int
    teams: tuple[Team, ...]
    under: tuple[str, ...] = ()

    @classmethod
    def empty(cls, project: Project, initiator: int) -> "Site":
        return cls(
            project.id, initiator, tuple(Team(need.job, need.tracks, need.goal) for need in project.needs)
        )

    def joined(self, job: str, token: Token) -> "Site":
        return self._with_tokens(job, (*self.needed(job).tokens, token))

    def moved(self, job: str, track: int, by: int) -> "Site":
        tokens = self.needed(job).tokens
        return self._with_tokens(
            job, put(tokens, track, Token(tokens[track].seat, tokens[track].position + by))
        )

    def _with_tokens(self, job: str, tokens: tuple[Token, ...]) -> "Site":
        teams = [replace(team, tokens=tokens) if team.job == job else team for team in self.teams]
        return Site(self.id, self.initiator, tuple(teams), self.under)

    def needed(self, job: str) -> Team:
        """Returns the team of a job that the project is known to need."""
        return next(team for team in self.teams if team.job == job)

    @property
    def missing(self) -> int:
        return sum([team.missing for team in self.teams])

    def team(self, job: str) -> Team | None:
        for team in self.teams:
            if team.job == job:
                return team
        return None

    def sums(self, seats: int) -> list[int]:
        sums = [0] * seats
        for team in self.teams:
            for token in team.tokens:
                sums[token.seat] += token.position
        return sums


class Trade(Struct, frozen=True):
    """The cards that an event or a force, the `cause`, moved out of one hand and into it.

    They went `to` a seat and came from a `giver`, unless all the hands were shuffled together.
    """

    round: int
    cause: str
    went: tuple[str, ...]
    came: tuple[str, ...]
    to: int | None = None
    giver: int | None = None


class Player(Struct, frozen=True, omit_defaults=True):
    """One seat's cards and tokens.

    Hands are sorted. A force card is `kept` until the player's next turn, and `in_use` during it.
    """

    projects: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    tokens: int = TOKENS
    kept: tuple[str, ...] = ()
    in_use: tuple[str, ...] = ()
    gift: str | None = None
    trades: tuple[Trade, ...] = ()  # of this round and the one before

    @property
    def must_give(self) -> bool:
        return self.gift is None and bool(self.resources)


class Pile(Struct, frozen=True):
    cards: tuple[str, ...]
    discards: tuple[str, ...] = ()


class FollowUp(Struct, frozen=True, omit_defaults=True):
    """Free steps of one kind. `card` is the force or event that opened it, and `None` for contributing."""

    step: Literal["start", "recruit", "raise", "drop", "swap"]
    left: int
    card: str | None = None
    category: Category | None = None
    project: str | None = None


class Turn(Struct, frozen=True, omit_defaults=True):
    """One seat's turn, while it is under way."""

    phase: Phase = "actions"
    action_points: int = 0
    follow_up: FollowUp | None = None
    played_job: bool = False
    paid_recruit: bool = False

    @property
    def peeking(self) -> bool:
        return self.follow_up is not None and self.follow_up.step == "swap"


class State(Struct, frozen=True):
    """A game's whole state.

    With ordered turns it holds the present turn itself, and otherwise `turns` does.
    """

    seed: str
    shuffles: int
    tally: Tally
    players: tuple[Player, ...]
    projects: Pile
    resources: Pile
    events: Pile
    board: tuple[Site, ...] = ()
    phase: Phase = "actions"
    turn: int = 0
    action_points: int = 0
    follow_up: FollowUp | None = None
    played_job: bool = False  # in this turn, which is the player's only one of the round
    paid_recruit: bool = False
    catching_up: tuple[int, ...] = ()
    turns: tuple[Turn | None, ...] = ()  # by seat

    @property
    def together(self) -> bool:
        return bool(self.turns)

    def turn_of(self, seat: int) -> Turn | None:
        if self.phase in ("giving", "over"):
            return None
        if self.turns:
            return self.turns[seat]
        if seat != self.turn:
            return None
        return Turn(self.phase, self.action_points, self.follow_up, self.played_job, self.paid_recruit)

    def with_turn(self, seat: int, turn: Turn) -> "State":
        if self.turns:
            return replace(self, phase="actions", turns=put(self.turns, seat, turn))
        return replace(self, turn=seat, **asdict(turn))

    def site(self, project: str | None) -> Site | None:
        for site in self.board:
            if site.id == project:
                return site
        return None

    @property
    def peeking(self) -> bool:
        return any(turn.peeking for seat in self.awaited if (turn := self.turn_of(seat)))

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.phase == "giving":
            return tuple(seat for seat, player in enumerate(self.players) if player.must_give)
        if self.phase == "over":
            return ()
        return tuple([seat for seat, turn in enumerate(self.turns) if turn]) if self.turns else (self.turn,)
