import pytest

from tests.packs.spreadsheets import EXPEDITION, as_csv, mission_rows, pack_of, placed, reasons, with_cells
from workshop.rules.text import Text


def last_mission(**cells):
    return pack_of(as_csv(with_cells(mission_rows(), 41, **cells))).missions[-1]


def test_the_mission_table_in_any_order_is_the_standard_campaign():
    header, *rows = mission_rows()
    assert pack_of(as_csv([header, *reversed(rows)])) == EXPEDITION


@pytest.mark.parametrize("marks", ["1 > >> last", "１、＞、＞＞、最後", "1.0;>;>>;Ω", "1> >>LAST"])
def test_marks_may_be_typed_in_many_ways(marks):
    assert last_mission(marks=marks).marks == ("1", ">", ">>", "last")


@pytest.mark.parametrize(
    "rules", ["assign delay:3", "指揮官指派、通訊延遲：３", "Commander’s orders, Delay 3", "ASSIGN;delay3"]
)
def test_rules_may_be_typed_in_many_ways(rules):
    assert last_mission(rules=rules).rules == ("assign", "delay:3")


def test_a_changed_mission_loses_the_story_that_hinted_at_its_rules():
    mission = last_mission(rules="無")
    assert (mission.rules, mission.story) == ((), Text("", ""))


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("number", "39", "pack.expedition.repeated_number"),
        ("number", "42", "pack.expedition.gap"),
        ("number", "0", "pack.cell.range"),
        ("number", "x", "pack.cell.not_whole"),
        ("tasks", "37", "expedition.fault.tasks"),
        ("tasks", "many", "pack.cell.not_whole"),
        ("marks", "1.2", "expedition.fault.unknown_mark"),
        ("marks", "12", "expedition.fault.unknown_mark"),
        ("rules", "delay", "expedition.fault.delay"),
        ("rules", "solo assign", "expedition.fault.assign_and_solo"),
        ("rules", "gravity", "expedition.fault.unknown_rule"),
        ("rules", "no talking", "expedition.fault.unknown_rule"),
        ("rules", "!!!", "expedition.fault.unknown_rule"),
    ],
)
def test_a_mission_s_fault_is_laid_on_its_cell(column, value, reason):
    assert placed(as_csv(with_cells(mission_rows(), 41, **{column: value}))) == [(41, column, reason)]


def test_a_campaign_needs_a_mission():
    assert reasons(as_csv(mission_rows()[:1])) == ["pack.expedition.no_missions"]
