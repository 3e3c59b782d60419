"""Early proofs that a position is lost, by counting cards. Every count errs on the hopeful side."""

from functools import cached_property

from workshop.games.expedition.bots.masks import ABOVE, BELOW, ROCKETS, SUIT_OF, SUITS, each, highest
from workshop.games.expedition.bots.trick_plans import Node, Problem


def hopeless(problem: Problem, node: Node) -> bool:
    """Whether more is out of reach than a hand-over, if one is left, could put right."""
    free, _, _, left, may_hand_over = node
    undone = free & problem.goal.tasks
    if undone.bit_count() > left and _fewest_tricks(problem, undone) > left + may_hand_over:
        return True
    excused = may_hand_over
    after = problem.goal.after if may_hand_over else _forced_order(problem, free)
    for task in each(undone):
        if not _Task(problem, node, task, after[task]).within_reach():
            if not excused:
                return True
            excused = False
    return False


def _fewest_tricks(problem: Problem, undone: int) -> int:
    """Returns the fewest tricks that the tasks need. A trick has one winner, and a card from each hand."""
    return sum(
        max((hand & owned & undone).bit_count() for hand in problem.hands) for owned in problem.goal.owned
    )


def _forced_order(problem: Problem, free: int) -> dict[int, int]:
    """Returns, for each task, those that cannot be done before it, by the marks or by how the cards lie.

    A task in its owner's hand must win its own trick. Whoever cannot play under it must be out of
    the suit by then, so the tasks that they hold in that suit come earlier.
    """
    goal, after = problem.goal, problem.goal.after
    undone = free & goal.tasks
    for own_hand, owned in zip(problem.hands, goal.owned, strict=True):
        for task in each(own_hand & owned & free):
            if not (rivals := undone & SUIT_OF[task] & ~own_hand):
                continue
            ducks = BELOW[task] & free & (owned | ~undone)
            if earlier := sum(hand & rivals for hand in problem.hands if not hand & ducks):
                later = task | after[task]
                after = {
                    other: cards | later if (other | cards) & earlier else cards
                    for other, cards in after.items()
                }
    return after


class _Task:
    """What one task's owner would need in order to win it."""

    def __init__(self, problem: Problem, node: Node, task: int, after: int) -> None:
        free, self.spare, _, self.left, may_hand_over = node
        goal = problem.goal
        self.problem, self.task, self.free, self.owner = problem, task, free, goal.owner[task]
        others = 0 if may_hand_over else goal.tasks & ~goal.owned[self.owner]
        self.welcome = ~others  # the cards that the owner may win
        self.kept = task | after & free  # those that no earlier trick may hold
        self.time = self.left - 1 - bool(self.kept & others)  # the most tricks that may come earlier

    def within_reach(self) -> bool:
        task, hands, suit = self.task, self.problem.hands, SUIT_OF[self.task]
        mine = hands[self.owner] & (self.free | self.spare) & self.welcome
        if mine & task:
            return self._can_win_with(task)
        if mine & ABOVE[task] and self._can_win_with(highest(mine & suit)):
            return True
        if mine & ROCKETS and self._can_run_out(self.owner, suit):
            return True
        holder = next(seat for seat, hand in enumerate(hands) if hand & task)
        return any(self._can_be_thrown(holder, mine, other) for other in SUITS if other != suit)

    def _can_be_thrown(self, holder: int, mine: int, suit: int) -> bool:
        """Whether the holder could discard the task on a trick in `suit` that its owner wins."""
        if mine & suit and self._can_run_out(holder, suit, owner_keeps_one=True):  # noqa: SIM102
            if self._can_win_with(highest(mine & suit)):
                return True
        if suit == ROCKETS or not mine & ROCKETS:
            return False
        leads = self.free & suit & ~self.problem.hands[holder] & ~self.problem.hands[self.owner]
        return bool(leads) and self._can_run_out(holder, suit) and self._can_run_out(self.owner, suit)

    def _can_win_with(self, card: int) -> bool:
        ducks = BELOW[card] & self.free & self.welcome
        for seat, hand in enumerate(self.problem.hands):
            if hand & ducks or seat == self.owner:
                continue
            if not self._can_run_out(seat, SUIT_OF[card], owner_keeps_one=True):
                return False
        return True

    def _can_run_out(self, seat: int, suit: int, owner_keeps_one: bool = False) -> bool:
        """Whether a player could be rid of a suit in time, by following it and by discarding."""
        hand = self.problem.hands[seat] & self.free
        if hand & suit & self.kept:
            return False
        debt = hand.bit_count() - self.left - self.problem.unplayed[seat]
        surplus = (hand & suit).bit_count() - debt
        if not 0 < surplus <= self.time:
            return surplus <= 0
        follows = self._rounds[suit]
        if owner_keeps_one:
            follows = min(follows, (self.problem.hands[self.owner] & self.free & suit).bit_count() - 1)
        return surplus <= follows or surplus <= follows + self._discards(hand, suit, self.time - surplus)

    def _discards(self, hand: int, suit: int, time: int) -> int:
        """Returns the most discards that a hand could earn, given `time` tricks to run out of other suits."""
        choices = [(0, 0)]
        for other, rounds in self._rounds.items():
            held = (hand & other).bit_count()
            if other != suit and held < rounds and not hand & other & self.kept:
                choices += [
                    (spent + held, won + rounds - held) for spent, won in choices if spent + held <= time
                ]
        return max(won for _, won in choices)

    @cached_property
    def _rounds(self) -> dict[int, int]:
        """Counts how often each suit could be led earlier. Each time takes a card from all who have one."""
        rounds = {}
        for suit in SUITS:
            held = [hand & self.free & suit for hand in self.problem.hands]
            if suit & self.kept:
                rounds[suit] = min((cards & ~self.kept).bit_count() for cards in held if cards & self.kept)
            else:
                rounds[suit] = max(map(int.bit_count, held))
        return rounds
