"""Results, honours and certificates go to whoever played, whoever is in the seat afterwards."""

import io
import re

import pytest
from openpyxl import load_workbook

from tests.web.in_class import done, name_of

NO_WINDOW = {"timers.expedition.signal_window": 0}


def village(laptop):
    laptop.add_class(5)
    devices = laptop.lesson(**{"options.village.end_after": 3}).seat(1, 2, 3)
    laptop.do("stage", stage="play")
    return devices


def awards(laptop):
    return [(each.name, each.score, each.honour and each.honour.feat) for each in laptop.certificates()]


def columns(laptop, *names):
    return [tuple(row[name] for name in names) for row in laptop.rows()]


def test_a_stand_in_who_is_still_seated_at_the_ceremony_takes_nothing_away(laptop):
    devices = village(laptop)
    laptop.play(devices.values())
    earned, rows = awards(laptop), laptop.rows()
    assert any(score for _, score, _ in earned) and any(feat for _, _, feat in earned)
    for device in devices.values():
        laptop.do(f"players/{device.player.id}/stand-in", on="true")
    laptop.do("stage", stage="ceremony")
    laptop.restart()
    assert (awards(laptop), laptop.rows()) == (earned, rows)
    assert {row["bot"] for row in rows} == {"0"}


def test_a_stand_ins_moves_are_marked_after_it_has_gone_and_earn_nothing(laptop):
    devices = village(laptop)
    laptop.do(f"players/{devices[1].player.id}/stand-in", on="true")
    laptop.play(devices.values())
    devices[1].do("back")
    laptop.restart()
    assert columns(laptop, "number", "bot") == [("1", "1"), ("2", "0"), ("3", "0")]
    assert name_of(1) not in [name for name, _, _ in awards(laptop)]
    assert laptop.marks(1)["Turns taken"] == "0"


def test_one_move_by_a_stand_in_costs_no_honour(laptop):
    devices = village(laptop)
    for number, device in devices.items():
        laptop.do(f"players/{device.player.id}/stand-in", on="true")
        laptop.bot_moves(1, number - 1)
        device.do("back")
        while laptop.match().wait.seats == (number - 1,):
            laptop.play(devices.values(), 1)
    laptop.play(devices.values())
    assert {name for name, _, _ in awards(laptop)} == {name_of(n) for n in devices}
    winners = [row["player"] for row in laptop.rows() if row["outcome"] == "won"]
    assert [name for name, score, _ in awards(laptop) if score] == winners


def test_a_move_that_she_taps_while_a_bot_stands_in_is_her_own(laptop):
    devices = village(laptop)
    laptop.do(f"players/{devices[1].player.id}/stand-in", on="true")
    devices[1].take_turn()
    assert (laptop.marks(1)["Turns taken"], laptop.rows()[0]["bot"]) == ("1", "0")
    assert "A bot is playing for you" not in devices[1].shows()


def test_a_leader_who_leaves_keeps_her_name_and_score_when_a_bot_takes_the_seat(laptop):
    devices = village(laptop)
    while not any(laptop.match().result.scores):
        laptop.play(devices.values(), 1)
    scores = laptop.match().result.scores
    seat = scores.index(max(scores))
    devices.pop(seat + 1).do("leave")
    laptop.do("tables/1/bot")
    laptop.play(devices.values())
    laptop.restart()
    row = laptop.rows()[seat]
    assert (row["player"], row["number"], row["bot"]) == (name_of(seat + 1), str(seat + 1), "1")
    assert int(row["score"]) == laptop.match().result.scores[seat] >= max(scores)
    assert len(laptop.rows()) == 3


def test_a_seat_that_changed_hands_is_both_players(laptop):
    devices = village(laptop)
    laptop.play(devices.values(), 30)
    devices.pop(1).do("leave")
    devices |= laptop.seat(4)
    devices[4].do("sit", seat=0)
    laptop.play(devices.values())
    assert columns(laptop, "number", "seat", "bot") == [(n, s, "0") for n, s in ("10", "40", "21", "32")]
    assert f"{name_of(1)} + {name_of(4)}" in laptop.shows("/exports")


def crew(laptop):
    laptop.add_class(5)
    devices = laptop.lesson(game="expedition", shown_names="full", **NO_WINDOW).seat(1, 2, 3)
    laptop.do("stage", stage="play")
    return devices


def win(laptop, devices, level):
    for _ in range(5):
        if not laptop.room.live(laptop.room.lesson.tables[1]):
            laptop.at_table(1, begin=level)
        laptop.play(devices.values())
        if laptop.match().result.winners:
            return
    pytest.fail("the crew never won")


def test_a_crews_podium_has_everyone_who_flew(laptop):
    devices = crew(laptop)
    win(laptop, devices, 1)
    devices.pop(1).do("leave")
    devices |= laptop.seat(4)
    win(laptop, devices, 2)
    laptop.do("stage", stage="ceremony")
    laptop.do("slide", slide=1)
    podium = laptop.projector().partition('class="members"')[2].partition('class="step"')[0]
    everyone = [name_of(n) for n in (1, 2, 3, 4)]
    assert sorted(re.findall("<bdi>(.*?)</bdi>", podium)) == everyone
    assert sorted(laptop.certificates()[0].members) == everyone


def ship(laptop):
    return int(re.search(r'class="xr-ship"[^>]*data-key="1-(\d+)"', laptop.projector())[1])


def test_a_ship_never_flies_back_and_the_map_ticks_only_wins(laptop):
    devices = crew(laptop)
    win(laptop, devices, 1)
    laptop.do("tables/1/crew/unlock", level=4)
    win(laptop, devices, 4)
    assert ship(laptop) == 4
    laptop.restart()
    laptop.do("pause", paused="false")
    laptop.at_table(1, begin=1)
    assert ship(laptop) == 4
    laptop.play(devices.values())
    stops = re.findall(r'<button name="begin" value="(\d+)"[^>]*><b>(.*?)</b>', devices[1].shows())
    assert [level for level, mark in stops if "task-done" in mark] == ["1", "4"]


def test_a_stopped_attempt_earns_no_honour(laptop):
    devices = crew(laptop)
    laptop.play(devices.values(), 2)
    assert not laptop.match().result.over
    laptop.do("tables/1/stop")
    assert [each.honour for each in laptop.certificates() if each.honour] == []
    assert {row["outcome"] for row in laptop.rows()} == {"abandoned"}


def test_a_crew_can_be_named_before_its_first_mission(laptop):
    laptop.lesson(game="expedition").do("tables/1/crew/name", name="Comets", was="name=")
    assert [each.name for each in laptop.store.crews()] == ["Comets"]


def any_game(laptop, tables, scoring):
    laptop.lesson(game="scoreboard", mode="paper", **{"options.scoreboard.scoring": scoring})
    for table in range(1, tables + 1):
        laptop.do(f"tables/{table}/names", names=f"A{table}\nB{table}")
    laptop.do("stage", stage="play")


def score(laptop, table, points):
    if laptop.match(table).result.over:
        laptop.at_table(table, begin="")
    if points:
        laptop.at_table(table, move=f'{{"do": "score", "points": {points}}}')
    laptop.at_table(table, move='{"do": "finish"}')


def teams(laptop):
    return [row for row in columns(laptop, "player", "score", "outcome", "place") if row[0].startswith("A")]


def test_teams_are_placed_by_their_team_games_alone(laptop):
    any_game(laptop, 2, "players")
    score(laptop, 1, 40)
    score(laptop, 2, 3)
    key = "options.scoreboard.scoring"
    form = {"name": "x", "language": "en", "minutes.play": 40, "game": "scoreboard", "mode": "paper"}
    laptop.do("settings", **form | {key: "team"})
    score(laptop, 1, 10)
    score(laptop, 2, 25)
    assert teams(laptop) == [
        ("A1", "40", "won", ""),
        ("A1", "10", "lost", "2"),
        ("A2", "3", "won", ""),
        ("A2", "25", "won", "1"),
    ]
    assert awards(laptop) == [("A1", 40, None), ("A2", 3, None), ("A2", 25, None), ("B2", 25, None)]


def test_only_the_best_game_of_all_is_won_and_every_team_has_a_place(laptop):
    any_game(laptop, 3, "team")
    for table, points in ((1, 25), (1, 5), (2, 21), (3, 0)):
        score(laptop, table, points)
    assert teams(laptop) == [
        ("A1", "25", "won", "1"),
        ("A1", "5", "lost", "1"),
        ("A2", "21", "lost", "2"),
        ("A3", "0", "lost", "3"),
    ]
    data = done(laptop.teacher.get(f"{laptop.console}/exports/results.xlsx")).data
    _, *tables = load_workbook(io.BytesIO(data)).worksheets[1].values
    assert [(row[0], row[6]) for row in tables] == [(1, 1), (2, 2), (3, 3)]
    assert awards(laptop) == [("A1", 25, None), ("B1", 25, None)]


def test_a_deleted_student_leaves_a_nameless_seat_that_was_no_bots(laptop):
    devices = village(laptop)
    laptop.play(devices.values())
    before = laptop.rows()
    done(laptop.teacher.post("/console/classes/1/students/2/delete"))
    laptop.restart()
    assert laptop.rows() == [before[0], before[1] | {"player": "Player 2", "number": ""}, before[2]]
    assert name_of(2) not in [name for name, _, _ in awards(laptop)]


def test_a_bots_seat_that_is_given_back_unplayed_is_still_the_bots(laptop):
    laptop.add_class(5)
    laptop.lesson().seat(1, 2)
    laptop.do("tables/1/bot")
    laptop.do("stage", stage="play")
    before = columns(laptop, "player", "bot")
    latecomer = laptop.seat(3)[3]
    assert latecomer.player.seat == 2
    latecomer.do("leave")
    assert columns(laptop, "player", "bot") == before


def test_a_student_who_never_moved_has_no_honour_for_being_dealt_the_commander(laptop):
    laptop.add_class(3)
    devices = laptop.lesson(game="expedition", **NO_WINDOW).seat(1, 2, 3)
    laptop.do("stage", stage="play")
    for device in devices.values():
        laptop.do(f"players/{device.player.id}/stand-in", on="true")
    laptop.play(devices.values())
    assert laptop.match().result.winners
    assert [feat for _, _, feat in awards(laptop) if feat] == []
