import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.village.playing import PACK, after, random_game, refusal
from workshop.games.village.wording import Wording
from workshop.language import WORDS
from workshop.rules.game import AddSeat, Deal, LastRound, Pace, Result, Stop, Timeout
from workshop.rules.village.facts import EventRevealed, GameEnded, ProjectClosed, ScoreAdjusted, TreeGrew
from workshop.rules.village.moves import NextEvent
from workshop.rules.village.paper import Adjust, BreakTie, Close, Finish, NextRound, Scorekeeper
from workshop.rules.village.setup import Options

PAPER = Scorekeeper(PACK)
MASK_MAP = Close("mask_map", 0, (2, 5, 5))


def sheet(*entries, **options):
    setup = PAPER.set_up(Deal(3, "table", "shared"), Options(**options))
    return after(PAPER.begin(setup).state, *entries, game=PAPER)


def entries_for(steps):
    """What a table would enter: only what can be read off its board and its hands."""
    for before, _, outcome in steps:
        for fact in outcome.happened:
            if isinstance(fact, ProjectClosed):
                site = before.site(fact.project)
                grants = tuple(card for card in site.under if card == "grant")
                yield Close(site.id, site.initiator, tuple(site.sums(len(before.players))), grants)
            elif isinstance(fact, EventRevealed):
                yield NextRound(fact.event)
    yield Finish()
    end = steps[-1][2].state
    if len(end.tally.leaders) > 1:
        yield BreakTie(tuple(end.players[seat].tokens for seat in end.tally.leaders))


@given(st.builds(random_game, st.integers(0, 5), st.integers(3, 6), st.booleans()))
def test_fed_the_closings_of_a_game_it_gives_the_engines_scores(played):
    game, setup, steps = played
    paper, happened = Scorekeeper(game.pack), []
    state = paper.begin(paper.set_up(Deal(setup.seats, "paper", ""), Options())).state
    for entry in entries_for(steps):
        outcome = paper.play(state, msgspec.convert(msgspec.to_builtins(entry), paper.types.move))
        assert paper.awaited(outcome.state) != paper.awaited(state)
        state = outcome.state
        happened += outcome.happened
    shared = ProjectClosed | TreeGrew | EventRevealed | GameEnded
    on_phones = [fact for _, _, outcome in steps for fact in outcome.happened if isinstance(fact, shared)]
    assert [fact for fact in happened if isinstance(fact, shared)] == on_phones
    assert paper.result(state) == game.result(steps[-1][2].state)
    assert msgspec.json.decode(msgspec.json.encode(state), type=paper.types.state) == state


def test_sums_that_miss_the_goals_are_queried_until_confirmed():
    query = refusal(sheet(), Close("mask_map", 0, (2, 5, 4)), PAPER)
    assert (query.reason, query.details["n"], query.details["goal"]) == ("village.paper.query.sums", 11, 12)
    assert sheet(Close("mask_map", 0, (2, 5, 4), confirmed=True)).tally.scores == (6, 7, 4)


def test_the_view_says_what_holds_and_what_is_left():
    view = PAPER.view(sheet(MASK_MAP, NextRound("ketchup"), starter_projects=True), None)
    assert [level.effect.kind for level in view.terms.levels] == ["project_hand"]
    assert (view.terms.contribute_points, len(view.projects), view.grants) == (4, 30, ("grant",))
    assert "ketchup" not in view.events and len(view.events) == 17


def test_any_printed_project_closes_even_on_a_sheet_of_starter_projects():
    starters = sheet(starter_projects=True)
    assert "linux" not in starters.projects
    assert after(starters, Close("linux", 0, (12, 12, 12)), game=PAPER).tally.closed == ("linux",)


def test_latecomers_are_dealt_in_until_the_table_is_full():
    assert sheet(MASK_MAP, AddSeat(), Adjust(3, 2)).tally.scores == (6, 7, 7, 2)
    assert refusal(sheet(*[AddSeat()] * 3), AddSeat(), PAPER).reason == "village.no.such_move"


def test_the_app_draws_every_event_before_it_repeats_one_and_takes_the_facilitators_choice():
    drawn = [sheet(*[NextRound()] * n, draw_events=True).tally.event for n in range(1, 41)]
    assert set(drawn[:18]) == set(PACK.event)
    assert sheet(NextEvent("shark"), NextRound(), draw_events=True).tally.event == "shark"
    assert PAPER.room_moves(sheet()) == [LastRound(), Stop()]


def test_the_next_event_shows_only_when_the_app_draws_and_the_tree_allows():
    gov = Close("data_opener", 0, (4, 4, 4))
    assert PAPER.view(sheet(gov, NextEvent("shark"), draw_events=True), 0).next_event == "shark"
    assert PAPER.view(sheet(draw_events=True), 0).next_event is PAPER.view(sheet(gov), 0).next_event is None


def test_an_adjustment_leaves_a_trace_and_rounds_set_the_pace():
    state = sheet(MASK_MAP, NextRound("shark"))
    assert PAPER.play(state, Adjust(1, -2)).happened == (ScoreAdjusted(2, 1, -2, (6, 5, 7)),)
    assert PAPER.pace(state) == Pace(3, 3)


@pytest.mark.parametrize("end", [[Finish()], [Stop(), Finish()], [Finish(), Stop()]])
def test_a_tie_asks_for_tokens_in_hand(end):
    state = sheet(MASK_MAP, *end)
    assert PAPER.view(state, None).tied == (1, 2) and not PAPER.result(state).over
    assert PAPER.result(after(state, BreakTie((8, 6)), game=PAPER)).winners == (2,)


def test_a_stopped_table_enters_its_final_settlement_before_the_result_stands():
    playing = sheet(Adjust(0, 3))
    stopped = after(playing, Stop(), game=PAPER)
    assert PAPER.view(stopped, None).stopped and PAPER.room_moves(stopped) == [Stop()]
    assert PAPER.awaited(stopped) == PAPER.awaited(playing)
    assert PAPER.result(after(stopped, Finish(), game=PAPER)) == Result(True, (3, 0, 0), (0,))
    settled = after(stopped, Close("mask_map", 1, (0, 7, 5)), Finish(), game=PAPER)
    assert PAPER.result(settled) == Result(True, (3, 11, 7), (1,))


@pytest.mark.parametrize("entries", [[Stop()], [Stop(), Finish()], [Finish(), Stop()]])
def test_a_second_stop_ends_the_game_and_shares_a_tied_win(entries):
    state = sheet(MASK_MAP, *entries, Stop())
    assert PAPER.result(state) == Result(True, (6, 7, 7), (1, 2)) and not PAPER.room_moves(state)


@pytest.mark.parametrize("call", [LastRound(), Stop()])
def test_a_round_that_nobody_entered_before_the_call_still_counts_once_confirmed(call):
    assert refusal(sheet(call), NextRound("fiscal_year"), PAPER).reason == "village.paper.query.last_round"
    tally = sheet(call, NextRound("fiscal_year", confirmed=True), MASK_MAP).tally
    assert (tally.round, tally.scores, tally.last_round) == (2, (8, 7, 7), call == LastRound())


@pytest.mark.parametrize(
    ("before", "entry", "reason"),
    [
        ([MASK_MAP], MASK_MAP, "paper.closed_already"),
        ([], Close("shark", 0, (2, 5, 5)), "paper.not_in_game"),
        ([], Close("mask_map", 3, (2, 5, 5)), "no.such_seat"),
        ([], Close("mask_map", 0, (6, 6)), "paper.bad_sums"),
        ([], Close("mask_map", 0, (14, -1, -1), confirmed=True), "paper.bad_sums"),
        ([], Close("mask_map", 0, (0, 6, 6)), "paper.query.initiator"),
        ([], Close("mask_map", 0, (2, 5, 5), ("grant", "grant")), "paper.bad_grant"),
        ([], NextRound(), "paper.which_event"),
        ([], NextRound("osm"), "no.event_not_in_pile"),
        ([LastRound()], NextRound("shark"), "paper.query.last_round"),
        ([], Adjust(0, 0), "paper.bad_adjustment"),
        ([], Adjust(0, -1), "paper.below_zero"),
        ([], BreakTie((1, 2, 3)), "no.such_move"),
        ([], Timeout(), "no.such_move"),
        ([Finish()], BreakTie((1, 2)), "paper.tokens_needed"),
        ([Finish()], BreakTie((1, 2, 11)), "paper.bad_tokens"),
        ([Adjust(0, 1), Finish()], Adjust(0, 1), "no.over"),
    ],
)
def test_a_bad_entry_is_refused_in_words(before, entry, reason):
    refused = refusal(sheet(*before), entry, PAPER)
    assert refused.reason == f"village.{reason}"
    assert all(Wording(PACK, words).refusal(refused, "ABC") for words in WORDS.values())
