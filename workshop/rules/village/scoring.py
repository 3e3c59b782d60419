"""Closing projects and naming winners: the same code for phones and for paper."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from workshop.rules.game import Fact
from workshop.rules.village.cards import TOP_LEVEL, Effect, Pack, Project
from workshop.rules.village.facts import LastRoundCalled, ProjectClosed, Share, TreeGrew
from workshop.rules.village.terms import Terms, Tree, terms_of


class Tally(Struct, frozen=True):
    """All that a scorekeeper writes down. `initiators` go with `closed`; `winners` end the game."""

    scores: tuple[int, ...]
    end_after: int | None
    round: int = 1
    event: str | None = None
    tree: Tree = Tree()
    closed: tuple[str, ...] = ()
    initiators: tuple[int, ...] = ()
    last_round: bool = False
    winners: tuple[int, ...] = ()

    def terms(self, pack: Pack) -> Terms:
        return terms_of(pack.tree, self.tree, pack.event[self.event].effect if self.event else None)

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(self.scores) if score == max(self.scores))

    @property
    def fewest_closed(self) -> tuple[int, ...]:
        counts = [self.initiators.count(seat) for seat in range(len(self.scores))]
        return tuple(seat for seat, count in enumerate(counts) if count == min(counts))

    @property
    def position(self) -> dict[str, object]:
        return {
            "over": bool(self.winners),
            "round": self.round,
            "event": self.event,
            "last_round": self.last_round,
            "scores": list(self.scores),
            "tree": self.tree.levels,
            "closed": list(self.closed),
            "winners": list(self.winners),
        }


def shares(
    pack: Pack, tally: Tally, project: Project, initiator: int, sums: Sequence[int], under: Iterable[str]
) -> tuple[Share, ...]:
    """Returns what each seat would score.

    `sums` are the seats' positions, and `under` the project's forces.
    """
    tree = [level.effect for level in tally.terms(pack).levels]
    event = [pack.event[tally.event].effect] if tally.event else []
    grants = [pack.force[card].effect for card in under]
    best = max(points for seat, points in enumerate(sums) if seat != initiator)

    def bonus(effects: list[Effect], seat: int) -> int:
        earned = {"initiator_bonus": seat == initiator, "token_bonus": sums[seat] > 0}
        return sum(e.amount for e in effects if earned.get(e.kind) and e.covers(project.category))

    return tuple(
        Share(
            positions=points,
            initiator=project.initiator_points if seat == initiator else 0,
            best=project.best_points if seat != initiator and points == best > 0 else 0,
            tree=bonus(tree, seat),
            event=bonus(event, seat),
            grant=bonus(grants, seat),
        )
        for seat, points in enumerate(sums)
    )


def close(
    pack: Pack, tally: Tally, project: Project, initiator: int, sums: Sequence[int], under: Iterable[str]
) -> tuple[Tally, list[Fact]]:
    scored = shares(pack, tally, project, initiator, sums, under)
    tally = replace(
        tally,
        scores=tuple(score + share.total for score, share in zip(tally.scores, scored, strict=True)),
        closed=(*tally.closed, project.id),
        initiators=(*tally.initiators, initiator),
    )
    happened: list[Fact] = [ProjectClosed(tally.round, project.id, initiator, scored, tally.scores)]
    level = tally.tree.levels[project.category] + 1
    if level <= TOP_LEVEL:
        tree = replace(tally.tree, **{project.category: level})
        unlocked = tuple(new.effect for new in pack.tree if tree.has(new) and not tally.tree.has(new))
        happened.append(TreeGrew(tally.round, project.category, level, unlocked))
        tally = replace(tally, tree=tree)
    if len(tally.closed) == tally.end_after:
        tally, called = call_last_round(tally)
        happened += called
    return tally, happened


def call_last_round(tally: Tally) -> tuple[Tally, list[Fact]]:
    return replace(tally, last_round=True), [] if tally.last_round else [LastRoundCalled(tally.round)]


def winners(tally: Tally, tokens_in_hand: Mapping[int, int]) -> tuple[int, ...]:
    fewest = min(tokens_in_hand[seat] for seat in tally.leaders)
    return tuple(seat for seat in tally.leaders if tokens_in_hand[seat] == fewest)
