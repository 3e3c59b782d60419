"""Cards that would not print are refused while their file is read."""

import pytest
from msgspec.structs import replace

from tests.packs.spreadsheets import VILLAGE, as_csv, mission_rows, project_rows, with_cells
from workshop.catalog import BOXES
from workshop.language import WORDS
from workshop.packs.files import read_file
from workshop.print import proof as proofing
from workshop.print.engines.engine_choice import can_make_pdf
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.print.proof import proof
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

PROSE = Text(
    "".join(project.about.zh for project in VILLAGE.projects[4:]),
    " ".join(project.about.en for project in VILLAGE.projects),
)
needs_pango = pytest.mark.skipif(not can_make_pdf(), reason="Pango is not installed")


def read(rows):
    return read_file(BOXES, as_csv(rows), "cards.csv", proof=proof)


def faults(rows):
    with pytest.raises(Refused) as refused:
        read(rows)
    return refused.value.details["faults"]


def jobs(engineer):
    names = {"engineer": engineer}
    return [["job", "name", "count"], *([j.id, names.get(j.id, j.name.zh), j.count] for j in VILLAGE.jobs)]


@pytest.mark.parametrize("pango", [pytest.param(True, marks=needs_pango), False])
def test_a_name_one_character_too_long_is_refused_with_its_cell_and_limit(pango, monkeypatch):
    monkeypatch.setattr(proofing, "can_make_pdf", lambda: pango)
    rows = with_cells(with_cells(project_rows(), name_zh="長" * 39), 5, name_zh="長" * 40)
    (fault,) = faults(rows)
    assert (fault.cell.row, fault.cell.column, fault.details) == (5, "name_zh", {"n": 40, "most": 39})


@needs_pango
def test_preflight_finds_what_the_widths_miss():
    (fault,) = faults(with_cells(project_rows(), name_en="W" * 36))
    assert fault.reason == "pack.print.overflow"
    assert read(with_cells(project_rows(), name_en="W" * fault.details["most"])).game == "village"


@needs_pango
@pytest.mark.parametrize(("language", "side"), [("zh-Hant", "zh"), ("en", "en")])
def test_texts_cut_to_the_stated_limits_print(language, side, tmp_path):
    def with_texts(cut):
        def text(part, field):
            return Text(*[getattr(PROSE, side)[: cut.get((part, f"{field}_en"), 500)]] * 2)

        project = replace(VILLAGE.projects[0], name=text("projects", "name"), about=text("projects", "about"))
        return replace(
            VILLAGE,
            projects=(project,),
            jobs=tuple(replace(job, name=text("jobs", "name")) for job in VILLAGE.jobs),
            forces=(replace(VILLAGE.forces[0], name=text("forces", "name")),),
            events=(replace(VILLAGE.events[0], name=text("events", "name")),),
        )

    limits = {(f.part, f.field): f.details["most"] for f in proof(BOXES["village"], with_texts({}), False)[0]}
    assert len(limits) == 5
    options = Options(parts=("cards",), lang=language)
    assert print_kit(
        BOXES["village"], with_texts(limits), options, tmp_path / "kit.pdf", lambda done: None
    ).pages


def test_a_job_s_name_must_fit_among_a_project_s_needs():
    (fault,) = faults(jobs("資深全端軟體工程師"))
    assert (fault.cell.row, fault.cell.column, fault.details["most"]) == (2, "name", 8)


def test_unprintable_cards_are_listed_with_the_other_faults():
    rows = with_cells(with_cells(project_rows(), name_en="word " * 40), 3, category="art")
    assert [fault.reason for fault in faults(rows)] == [
        "pack.print.overflow",
        "pack.village.unknown_category",
    ]


def test_a_mission_may_be_long_but_needs_characters_that_a_font_has():
    assert read(with_cells(mission_rows(), name_en="word " * 150)).notes == []
    (fault,) = faults(with_cells(mission_rows(), 3, name_en="Orbit \U0003fffd"))
    assert (fault.cell.row, fault.reason) == (3, "pack.print.glyph") and "U+3FFFD" in fault.line(WORDS["en"])


def test_a_card_that_is_too_full_only_in_both_languages_is_accepted_with_a_note():
    (note,) = read(with_cells(project_rows(), name_zh="長" * 30, name_en=PROSE.en[:60])).notes
    assert (note.cell.row, note.reason) == (2, "pack.print.both")
