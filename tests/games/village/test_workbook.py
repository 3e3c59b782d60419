import pytest
from msgspec.structs import replace

from tests.packs.spreadsheets import (
    VILLAGE,
    as_csv,
    as_workbook,
    faults_of,
    pack_of,
    placed,
    project_rows,
    reasons,
    with_cells,
)
from workshop.bots.self_play import at_random, self_play
from workshop.games.village import checks
from workshop.games.village.workbook_columns import EFFECT_WORDS
from workshop.language import WORDS
from workshop.rules.text import Text
from workshop.rules.village.cards import VOCABULARY, Effect, Need
from workshop.rules.village.game import Village
from workshop.rules.village.setup import Setup

EVENTS = ["id", "name", "count", "event effect", "amount", "category", "action", "job"]
FORCES = ["id", "name", "count", "force effect", "amount", "category"]


def job_rows():
    return [["job", "name", "count"], *([job.id, job.name.en, job.count] for job in VILLAGE.jobs)]


def first_project(**cells):
    return pack_of(as_csv(with_cells(project_rows(), **cells))).projects[0]


@pytest.mark.parametrize(
    "needs",
    [
        "engineer 4/9; writer 2/4",
        "工程師　４／９；文字工作者　２／４。",
        "工程師4/9、Writer：2/4",
        "Engineers 4 / 9,\nwriter 文字工作者 2/4;",
        "engineer 4/9 writer 2/4",
    ],
)
def test_needs_may_be_typed_in_many_ways(needs):
    assert first_project(needs=needs).needs == (Need("engineer", 4, 9), Need("writer", 2, 4))


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("needs", "wizard 1/2", "pack.village.unknown_job"),
        ("needs", "engineer 2/13", "pack.village.unreachable"),
        ("needs", "engineer 0/3", "pack.village.empty_need"),
        ("needs", "engineer -1/3", "pack.village.empty_need"),
        ("needs", "engineer 1/3; 工程師 1/3", "pack.village.job_twice"),
        ("needs", "engineer 11/30", "pack.village.many_tracks"),
        ("needs", "4/9", "pack.village.need_form"),
        ("needs", "engineer 4/9.5", "pack.village.need_form"),
        ("needs", "lawyer 2; engineer 4/9", "pack.village.need_form"),
        ("needs", "", "pack.village.no_needs"),
        ("category", "art", "pack.village.unknown_category"),
        ("best_points", "-1", "pack.cell.range"),
        ("best_points", "", "pack.cell.not_whole"),
        ("id", "../x", "pack.village.bad_id"),
        ("id", "grant", "pack.village.repeated_id"),
    ],
)
def test_a_project_s_fault_is_laid_on_its_cell(column, value, reason):
    assert placed(as_csv(with_cells(project_rows(), 7, **{column: value}))) == [(7, column, reason)]


def test_every_fault_in_one_cell_is_listed():
    rows = with_cells(project_rows(), needs="lawyer; wizard 1/2; engineer 1/7")
    assert reasons(as_csv(rows)) == [f"pack.village.{r}" for r in ("need_form", "unknown_job", "unreachable")]


def test_an_empty_id_is_made_from_the_name():
    assert first_project(id="", name_en="Our School's Map!").id == "our_school_s_map"


def test_another_project_under_a_standard_id_does_not_get_its_description():
    assert first_project(name_zh="", name_en="Something else").about == Text("", "")


def test_there_must_be_enough_to_deal_the_largest_table():
    assert len(pack_of(as_csv(project_rows()[:13])).projects) == 12
    jobs = [job_rows()[0], *([job, name, 2] for job, name, _ in job_rows()[1:])]
    faults = faults_of(as_workbook(P=project_rows()[:12], J=jobs, E=[EVENTS, ["e", "E", 2, "steal_card"]]))
    assert [(fault.cell.sheet, fault.details["n"], fault.details["least"]) for fault in faults] == [
        ("P", 11, 12),
        ("J", 26, 30),
        ("E", 2, 3),
    ]


def test_copies_count_towards_the_limit():
    assert len(pack_of(as_csv(with_cells(job_rows(), count=901))).resource_deck) == 1000 - 30 - 18
    assert reasons(as_csv(with_cells(job_rows(), count=902))) == ["pack.too_many_cards"]


def test_a_renamed_job_answers_to_both_names():
    projects = with_cells(project_rows(), needs="Coder 2/4")
    pack = pack_of(as_workbook(P=projects, J=with_cells(job_rows(), name="Coder")))
    assert (pack.job["engineer"].name.zh, pack.projects[0].needs) == ("Coder", (Need("engineer", 2, 4),))


def test_a_project_cannot_take_the_id_of_a_job_whose_row_was_deleted():
    faults = faults_of(as_workbook(P=with_cells(project_rows(), id="marketer"), J=job_rows()[:-1]))
    assert (faults[0].cell.sheet, faults[0].cell.row, faults[0].reason) == (
        "P",
        2,
        "pack.village.repeated_id",
    )


def test_a_job_that_projects_need_cannot_leave_the_deck():
    (fault,) = faults_of(as_csv(job_rows()[:-1]))
    assert "no “Marketer” card, so these projects could not close: Taiwan Joins the OGP" in fault.line(
        WORDS["en"]
    )


@pytest.mark.parametrize(
    ("cells", "column", "reason"),
    [
        (["fly"], "event effect", "pack.village.no_such_event_effect"),
        (["Protect a project"], "event effect", "pack.village.no_such_event_effect"),
        (["ban"], "action", "pack.village.effect_needs"),
        (["ban", "", "", "sing"], "action", "pack.cell.not_a_choice"),
        (["steal_card", "2"], "amount", "pack.village.effect_ignores"),
        (["steal_card", "x"], "amount", "pack.cell.not_whole"),
        (["raise_all"], "amount", "pack.cell.range"),
        (["head_start", "7", "", "", "writer"], "amount", "pack.cell.range"),
        (["head_start", "2", "", "", "wizard"], "job", "pack.village.unknown_job"),
    ],
)
def test_an_effect_s_fault_is_laid_on_its_cell(cells, column, reason):
    assert placed(as_csv([EVENTS, ["e", "E", "3", *cells]])) == [(2, column, reason)]


def test_a_sheet_s_name_tells_whose_plain_effect_column_it_is():
    pack = pack_of(as_workbook(Events=[["name", "count", "效果", "數值"], ["Luck", 3, "發起者加分", 4]]))
    assert (pack.events[0].effect, pack.forces) == (Effect("initiator_bonus", 4), VILLAGE.forces)


def test_every_effect_that_the_workbook_offers_can_be_played_at_its_strongest():
    def rows(on):
        for kind in EFFECT_WORDS[on].names:
            fill = {"amount": checks.AMOUNTS[kind][-1], "action": "force", "job": "writer"}
            cells = [fill[field] if field in VOCABULARY[kind].needs else None for field in EVENTS[4:]]
            yield [kind, kind, 1, kind, *cells] if on == "event" else [f"f_{kind}", kind, 3, kind, *cells]

    pack = pack_of(as_workbook(E=[EVENTS, *rows("event")], F=[FORCES, *rows("force")]))
    setup = Setup(seats=3, seed="own", end_after=None)
    played = self_play(Village(pack), pack, setup, [at_random] * 3, rounds=len(pack.events) + 2)
    assert {getattr(fact, "event", None) for fact in played.happened} >= set(pack.event)


def test_a_record_cannot_change_the_tree_or_leave_out_a_job():
    pack = replace(VILLAGE, tree=(), jobs=VILLAGE.jobs[1:])
    assert [fault.reason for fault in checks.faults(pack)] == [
        "pack.village.missing_jobs",
        "pack.village.tree",
    ]
