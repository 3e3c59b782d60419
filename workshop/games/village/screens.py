"""What the Village's screens work out in Python."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any, Literal

from msgspec import to_builtins
from msgspec.structs import replace

from workshop import short_names
from workshop.games.village.making import with_card as with_card
from workshop.games.village.rulebook import teaching_facts as teaching_facts
from workshop.games.village.skyline import skyline as skyline
from workshop.games.village.wording import Wording
from workshop.language import Words, translations
from workshop.model.settings import Settings
from workshop.rules.game import Fact, Move, SeatMove
from workshop.rules.village import facts
from workshop.rules.village.cards import Force, Pack
from workshop.rules.village.moves import NextEvent
from workshop.rules.village.paper import SheetView
from workshop.rules.village.referee import ON_A_PROJECT
from workshop.rules.village.scoring import Tally
from workshop.rules.village.setup import Options
from workshop.rules.village.state import Site, Team, Trade
from workshop.rules.village.view import Public, View
from workshop.templating import cleared_with_the_rest

_SCRIPT = "village.screen.script."
NEWS_ROOM = 42  # em, over the three lines that the narrowest phone has for news


def public(view: View | SheetView) -> Public | SheetView:
    """Returns the public part of a phone's or a paper table's view. Either has `tally` and `terms`."""
    return view.public if isinstance(view, View) else view


def named(seats: Sequence[int], names: Sequence[str]) -> list[str]:
    return [names[seat] for seat in seats]


def shortened(names: Sequence[str], room: float) -> tuple[str, ...]:
    return short_names.shortened(tuple(names), room)


def widest(*names: str) -> float:
    return max(map(short_names.width, names))


def champions(tally: Tally) -> tuple[int, ...]:
    """Returns the winners, or none if nobody scored, although the rules still name some."""
    return tally.winners if any(tally.scores) else ()


def listed(moves: Sequence[SeatMove]) -> list[dict[str, Any]]:
    """Lists the legal moves for table.js.

    A field that holds a list stands for a move with each of its values.
    """
    rows = [{name: value for name, value in row.items() if name != "seat"} for row in to_builtins(moves)]
    for field in ("card", "track", "to", "job", "project"):
        rows = _merged(rows, field)
    return rows


def _merged(rows: list[dict[str, Any]], field: str) -> list[dict[str, Any]]:
    """Merges rows that differ only in this field."""
    alike: dict[object, list[dict[str, Any]]] = defaultdict(list)
    for row in rows:
        alike[tuple([item for item in row.items() if item[0] != field])].append(row)
    return [
        same[0] if len(same) == 1 else same[0] | {field: tuple([row[field] for row in same])}
        for same in alike.values()
    ]


def team_numbers(site: Site) -> list[list[int]]:
    """Returns each team's total, goal and tokens' positions."""
    return [[team.total, team.goal, *(token.position for token in team.tokens)] for team in site.teams]


def in_order(held: Sequence[str], pack: Pack) -> list[str]:
    """Returns each card once, with the force cards last."""
    return sorted(dict.fromkeys(held), key=pack.force.__contains__)


def owners(team: Team) -> tuple[int, ...]:
    return tuple([token.seat for token in team.tokens])


def cause(round: int, card: str) -> str:
    """Names the line of the log under which a seat's trade belongs."""
    return f"{round}-{card}"


def trade_news(trade: Trade, w: Wording, names: Sequence[str]) -> str:
    """Words a seat's trade: its cause, and the cards too where they fit the line."""
    changes = " · ".join(w.trade(trade, shortened(names, 5)))
    told = w.words("village.screen.traded_by", card=w.name(trade.cause), changes=changes)
    fits = short_names.width(told) <= NEWS_ROOM
    return told if fits else w.words("village.screen.traded", card=w.name(trade.cause))


def script_words(words: Words) -> dict[str, str]:
    return {key.removeprefix(_SCRIPT): words(key) for key in translations() if key.startswith(_SCRIPT)}


def aim(force: Force) -> Literal["project", "seat", "nothing"]:
    """Returns what a force card is played on."""
    if force.effect.kind in ON_A_PROJECT:
        return "project"
    return "seat" if force.effect.kind == "swap_hands" else "nothing"


def closed(tally: Tally, words: Words) -> str:
    """Says how many projects have closed. A last round may close more projects than the goal asks for."""
    n, goal = len(tally.closed), tally.end_after
    return words(
        "village.screen.closed_of" if goal and n <= goal else "village.screen.closed_so_far", n=n, goal=goal
    )


def logged(happened: Sequence[Fact]) -> Iterator[Fact]:
    """Yields the facts for the log, newest first.

    Newest first. A token that rose three times in a row takes one line.
    """
    later = None
    for fact in reversed(happened):
        if not (isinstance(fact, facts.Contributed | facts.GiftChosen) or _same_token(fact, later)):
            yield fact
            later = fact


def _same_token(one: Fact, other: Fact | None) -> bool:
    return (
        isinstance(one, facts.TokenMoved)
        and isinstance(other, facts.TokenMoved)
        and (one.project, one.job, one.track, one.by) == (other.project, other.job, other.track, other.by)
    )


@cleared_with_the_rest
@lru_cache(maxsize=4096)
def line(fact: Fact, w: Wording, names: tuple[str, ...]) -> str:
    """Words a fact for the log. Headlines are kept short, since each has a sheet of its own."""
    match fact:
        case facts.ProjectClosed():
            points = (
                f"{name} +{share.total}"
                for name, share in zip(names, fact.shares, strict=False)
                if share.total
            )
            return w.words("village.fact.project_closed", project=w.name(fact.project), shares=list(points))
        case facts.TreeGrew():
            return w.fact(replace(fact, unlocked=()), names)
        case facts.EventRevealed():
            return w.words("village.screen.revealed", n=fact.round, event=w.name(fact.event))
    return w.fact(fact, names)


def event_choices(room_moves: Sequence[Move]) -> tuple[NextEvent, ...]:
    return tuple(move for move in room_moves if isinstance(move, NextEvent))


def times_chosen(recent: Sequence[Fact]) -> int:
    """Counts how often the facilitator has chosen the next event in this round."""
    this_round = takewhile(lambda fact: not isinstance(fact, facts.EventRevealed), reversed(recent))
    return sum(isinstance(fact, facts.EventChosen) for fact in this_round)


def paper_phase(view: SheetView, live: bool) -> str:
    """Returns where a paper game stands, which decides what its scorekeeper is offered."""
    if not live:
        return "over"
    if view.tied:
        return "tie" if max(view.tally.scores) else "unscored"
    if view.stopped:
        return "stopped"
    return "last" if view.tally.last_round else "play"


def at_once(options: Options, settings: Settings) -> bool:
    return options.turns == "together" and settings.mode == "phones"
