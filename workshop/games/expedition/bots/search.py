"""The search over planned tricks. A crew has no opponent, so one winning path settles a position."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count

from workshop.games.expedition.bots.effort import effort
from workshop.games.expedition.bots.masks import SUITS, each, highest
from workshop.games.expedition.bots.proofs import hopeless
from workshop.games.expedition.bots.trick_plans import Node, Problem, TrickPlan, next_tricks, usable

HEAD_START = 200  # steps; nearly every win is found within them, before a proof of loss is worth trying
MOST_SEEN = 150_000
MOST_WAITING = 60_000

# How a node was reached, last trick first: (plan, earlier trail), down to the index of its root.
Trail = int | tuple[TrickPlan, "Trail"]


class Search:
    """A best-first search, which takes each depth in turn so that no bad opening holds it for long."""

    def __init__(
        self, problem: Problem, roots: Sequence[Node], blur: Callable[[Node], Node] | None = None
    ) -> None:
        self.problem, self.blur = problem, blur
        self.win: Trail | None = None
        self.waiting: list[list[tuple[int, int, Node, Trail]]] = [[] for _ in range(roots[0][3] + 1)]
        self.seen: dict[tuple[int, int, int, bool], tuple[int, ...]] = {}
        self.newest_first = count(step=-1)
        self.depth = 0
        for index, root in enumerate(roots):
            self._add(root, index)

    @property
    def lost(self) -> bool:
        return self.win is None and not any(self.waiting)

    def step(self) -> None:
        """Looks at one more position."""
        _, _, (free, spare, leader, left, may_hand_over), trail = heappop(self._next_queue())
        node = free, usable(self.problem, free, spare), leader, left, may_hand_over
        if not hopeless(self.problem, node):
            for plan, after in next_tricks(self.problem, node):
                self._add(after, (plan, trail))
                if self.win is not None:
                    return

    def _next_queue(self) -> list[tuple[int, int, Node, Trail]]:
        if sum(map(len, self.waiting)) > MOST_WAITING:
            return next(filter(None, self.waiting))  # depth first needs no more memory
        while True:
            self.depth = (self.depth - 1) % len(self.waiting)
            if self.waiting[self.depth]:
                return self.waiting[self.depth]

    def _add(self, node: Node, trail: Trail) -> None:
        if not node[0] & self.problem.goal.tasks:
            self.win = trail
        elif node[3]:
            node = self.blur(node) if self.blur else node
            if self._is_new(node):
                heappush(
                    self.waiting[node[3]], (effort(self.problem, node), next(self.newest_first), node, trail)
                )

    def _is_new(self, node: Node) -> bool:
        """Whether a position is unseen, noting it if so.

        More spare cards never hurt, so it also covers poorer ones.
        """
        free, spare, leader, left, may_hand_over = node
        key = free, leader, left, may_hand_over
        known = self.seen.get(key, ())
        for other in known:
            if not spare & ~other:
                return False
        if len(self.seen) >= MOST_SEEN:
            self.seen.clear()
        self.seen[key] = (*known, spare)
        return True


def decide(
    problem: Problem, roots: Sequence[Node], budget: Iterable[object]
) -> tuple[int, list[TrickPlan]] | bool:
    """Searches for a win. Returns a root's index and its plans, or else whether all are proved lost."""
    exact = Search(problem, roots)
    steps = iter(budget)
    for search in _turns(exact, roots):
        if search.lost:
            return True
        if exact.win is not None:
            return _unwind(exact.win)
        if next(steps, StopIteration) is StopIteration:
            break
        search.step()
    return False


def _turns(exact: Search, roots: Sequence[Node]) -> Iterator[Search]:
    """Yields the search that takes each step. An easier game that is lost proves the real one lost."""
    for _ in range(HEAD_START):
        yield exact
    easier = Search(exact.problem, roots, _forget_ranks(exact.problem))
    for turn in count():
        yield easier if turn % 4 and easier.win is None else exact


def _forget_ranks(problem: Problem) -> Callable[[Node], Node]:
    """Makes a game in which a hand has its lowest and highest filler for as long as it has any of that suit.

    Only the hands' lengths then tell positions apart, so there are far fewer of them.
    """
    tasks = problem.goal.tasks

    @cache
    def blurred(suit: int, free: int) -> int:
        cards = free & tasks
        for hand in problem.hands:
            fillers = hand & suit & ~tasks
            if held := (fillers & free).bit_count():
                lowest = sum(list(each(fillers))[:held])
                cards |= lowest | (highest(fillers) & ~lowest) << 40
        return cards

    def blur(node: Node) -> Node:
        free, _, leader, left, may_hand_over = node
        cards = 0
        for suit in SUITS:
            cards |= blurred(suit, free & suit)
        return cards & (1 << 40) - 1, cards >> 40, leader, left, may_hand_over

    return blur


def _unwind(trail: Trail) -> tuple[int, list[TrickPlan]]:
    plans = []
    while not isinstance(trail, int):
        plan, trail = trail
        plans.append(plan)
    return trail, plans[::-1]
