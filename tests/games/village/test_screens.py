import random

from tests.rules.village.playing import random_game
from tests.screens import macros
from workshop.games.village import screens as village
from workshop.games.village.layout import log, task
from workshop.games.village.pack import standard_pack
from workshop.games.village.wording import Wording
from workshop.language import WORDS
from workshop.model.match import open_match
from workshop.rules.village import facts, moves
from workshop.rules.village.game import Village
from workshop.rules.village.scoring import Tally
from workshop.rules.village.setup import Setup, Top
from workshop.web.live import recent_facts

PACK = standard_pack()
NAMES = ("Ann", "Bo", "Cy")


def test_the_list_of_moves_is_short_and_names_every_target():
    legal = [
        moves.Recruit(0, "opass", "engineer", "engineer"),
        moves.Recruit(0, "opass", "lawyer", "engineer"),
        moves.Recruit(0, "opass", "writer", "engineer"),
        moves.Point(0, "opass", "engineer", 0),
        moves.PlayForce(0, "transfer", to=0),
        moves.PlayForce(0, "grant", "opass"),
        moves.Settle(0),
    ]
    assert village.listed(legal) == [
        {"do": "recruit", "project": "opass", "card": ("engineer", "lawyer", "writer"), "job": "engineer"},
        {"do": "point", "project": "opass", "job": "engineer", "track": 0},
        {"do": "force", "card": "transfer", "to": 0},
        {"do": "force", "card": "grant", "project": "opass"},
        {"do": "settle"},
    ]


def test_every_seat_is_told_what_to_do_all_through_a_game():
    game, dice, steps = Village(PACK), random.Random(1), set()
    state = game.begin(Setup(seats=3, seed="1", top=Top(events=("secondment", "slashie", "my_liver")))).state
    while state.tally.round < 30 and state.phase != "over":
        for seat in (0, 1, 2, None):
            now = task(game.view(state, seat))
            assert now.yours == (seat in state.awaited)
            steps.add(now.step)
        state = game.play(state, dice.choice(game.legal_moves(state))).state
    assert steps >= {"wait", "act", "wild", "spent", "raise", "refill", "give", "others_give"}
    for step in steps:
        assert WORDS["zh-Hant"](f"village.screen.now.{step}", n=1, names=NAMES)


def test_the_log_is_newest_first_and_joins_a_tokens_steps():
    shares = (facts.Share(positions=4, initiator=4), facts.Share(), facts.Share(positions=8, best=2))
    recent = (
        facts.Discarded(2, "lawyer"),
        facts.TurnEnded(2, 0),
        facts.Contributed(0, 3),
        *(facts.TokenMoved(0, "opass", "engineer", 0, 0, 1, position) for position in (2, 3, 4)),
        facts.ProjectClosed(2, "opass", 0, shares, (8, 0, 10)),
    )
    assert [village.line(fact, Wording(PACK, WORDS["en"]), NAMES) for fact, _ in log(recent, 2).lines] == [
        "OPass closed! Ann +8, Cy +10",
        "Ann raised their Engineer on OPass to 4.",
        "Cy ended their turn.",
        "Cy discarded Lawyer.",
    ]


def test_the_log_says_where_it_is_cut():
    rounds = (facts.EventRevealed(2, "shark"), facts.TurnEnded(0, 0), facts.EventRevealed(3, "broke"))
    happened, seating = (facts.TurnEnded(1, 0), *rounds), {"pack": PACK, "names": NAMES}
    draw = macros("en", "village", "dialogs").log
    assert "round 2" in draw(seating, log(happened, 3), {}).split("v-log-cut")[1]
    assert "v-log-cut" not in draw(seating, log(happened[:3], 2), {})


def test_at_six_seats_the_log_reaches_back_past_everyones_last_turn():
    game, setup, steps = random_game(1, 6)
    match, turn_began = open_match(1, "village", "phones", game, setup, 0), {}
    for _, move, _ in steps:
        match = match.after(move, 0)
        happened = recent_facts.recent(match)
        if any(isinstance(fact, facts.TurnEnded) for fact in match.steps[-1].happened):
            lines = [fact for fact, _ in log(happened, match.state.tally.round).lines]
            turn_began[match.state.turn] = len(happened)
            since = list(village.logged(happened[min(turn_began.values(), default=0) :]))
            assert lines[: len(since)] == since
    assert len(turn_began) == 6


def test_closings_past_the_goal_are_not_counted_against_it():
    said = [village.closed(Tally((0, 0, 0), 2, closed=("opass",) * n), WORDS["en"]) for n in (2, 3)]
    assert said == ["2/2 closed", "3 closed"]
