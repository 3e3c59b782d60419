"""An edition's title, categories and jobs: in its workbook, in a record, on paper and in the tutorial."""

import io
from html import unescape

import msgspec
import openpyxl
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from tests.packs.editions import renamed
from tests.packs.spreadsheets import (
    VILLAGE,
    as_csv,
    as_workbook,
    exported,
    pack_of,
    placed,
    project_rows,
    saved,
    with_cells,
)
from workshop.catalog import BOXES
from workshop.games.village import checks
from workshop.language import STANDARD_NAMES, WORDS
from workshop.packs import files
from workshop.packs.records import read_record
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.print.proof import proof
from workshop.rules.record import replay
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.rules.village.cards import CategoryName, Edition

BOX = BOXES["village"]
SCHOOL = BOX.editions()["school"]


def with_job_names(**names):
    jobs = (
        replace(job, name=Text(names[job.id], names[job.id])) if job.id in names else job
        for job in VILLAGE.jobs
    )
    return replace(VILLAGE, jobs=tuple(jobs))


def test_her_workbook_speaks_of_her_jobs_and_categories():
    book = openpyxl.load_workbook(io.BytesIO(files.write_workbook(BOX, renamed(), "zh-Hant")))
    sheet = book["專案卡"]
    assert (sheet["D2"].value, sheet["G2"].value) == ("鄰里", "攤商 2/12、廟公 1/6、耆老 1/6、志工 2/12")
    assert [cell.value for cell in book["選單"]["A"][:3]] == ["農事", "鄰里", "工藝"]
    book["人力卡"]["B2"] = "農夫"  # the projects still say 農友
    pack = files.read_file(BOXES, saved(book), "c.xlsx", {"village": renamed()}).pack
    assert (pack.job["engineer"].name.zh, pack.projects) == ("農夫", renamed().projects)


def test_a_name_that_is_left_standard_follows_the_one_that_she_changed():
    book = openpyxl.load_workbook(io.BytesIO(files.write_workbook(BOX, VILLAGE, "zh-Hant")))
    book["人力卡"]["B2"], book["專案類別"]["C4"], book["版本資訊"]["A2"] = "農友", "Crafts", "紙傘村"
    pack = pack_of(saved(book))
    names = pack.jobs[0].name, pack.categories[2].name, pack.edition[0].name
    assert names == tuple(Text(each, each) for each in ("農友", "Crafts", "紙傘村"))


def test_a_category_that_she_renames_can_be_used_at_once():
    book = exported("village")
    book["Categories"]["B4"], book["Categories"]["C4"], book["Projects"]["D2"] = "工藝", None, "工藝"
    book["Edition"]["A2"], book["Edition"]["B2"] = "紙傘村", None
    pack = pack_of(saved(book))
    assert (pack.projects[0].category, pack.edition) == ("source", (Edition(Text("紙傘村", "紙傘村")),))
    assert BOX.wording(pack, WORDS["en"]).category("source") == "工藝"


@pytest.mark.parametrize(
    "names",
    [
        {"engineer": "Writer", "writer": "Engineer"},
        {"engineer": "Cook", "writer": "cook"},
        {"engineer": "Cook, 1/2", "writer": "=A1", "lawyer": "★", "designer": "Year 7"},
    ],
)
def test_names_that_could_be_misread_come_back_whole(names):
    pack = with_job_names(**names)
    assert pack_of(files.write_workbook(BOX, pack, "en")) == pack


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        (
            [["category", "name"], ["data", "A"], ["data", "B"]],
            (3, "category", "pack.village.category_twice"),
        ),
        ([["category", "name"], ["data", "A"], ["gov", "A"]], (3, "name", "pack.village.same_category_name")),
        ([["category", "name"], ["crafts", "A"]], (2, "category", "pack.cell.not_a_choice")),
        ([["name", "author", "licence"], ["A", "B", "GPL"]], (2, "licence", "pack.cell.not_a_choice")),
        (
            [["name", "author", "licence"], ["A", "", ""], ["B", "", ""]],
            (3, "name", "pack.village.one_edition"),
        ),
    ],
)
def test_a_fault_is_laid_on_its_cell(rows, fault):
    assert placed(as_csv(rows)) == [fault]


def test_the_standard_workbook_leaves_nothing_of_the_edition_in_use():
    assert files.read_file(BOXES, saved(exported("village")), "c.xlsx", {"village": SCHOOL}).pack == VILLAGE


def test_a_sheet_of_her_notes_is_not_taken_for_the_categories():
    notes = [["category", "name", "description"], ["idea", "Radio", "ask Lin"]]
    assert pack_of(as_workbook(Projects=project_rows(), Ideas=notes)) == VILLAGE


@pytest.mark.parametrize("typed", ["CC BY-SA 4.0", "cc by sa", "ＣＣ－ＢＹ－ＳＡ"])
def test_a_licence_is_known_however_it_is_typed(typed):
    assert (
        pack_of(as_csv([["名稱", "作者", "授權"], ["紙傘村", "林", typed]])).edition[0].licence == "cc-by-sa"
    )


def test_a_title_or_credit_that_will_not_fit_is_refused():
    projects = with_cells([[*row, ""] for row in project_rows()], 1, **{"": "credit"})
    data = as_workbook(
        Projects=with_cells(projects, credit="名" * 30), Edition=[["name", "licence"], ["長" * 20, "cc0"]]
    )
    with pytest.raises(Refused) as refused:
        files.read_file(BOXES, data, "c.xlsx", proof=proof)
    assert [(fault.cell.column, fault.details["most"]) for fault in refused.value.details["faults"]] == [
        ("credit", 29),
        ("name", 19),
    ]


def test_a_record_carries_an_edition_and_is_checked():
    def record(pack):
        fields = {"format": 1, "game": "village", "seats": 3, "seed": "s", "moves": [], "pack": pack}
        return msgspec.json.encode(fields)

    assert read_record(BOXES, record(renamed())).pack == renamed()
    bad = replace(VILLAGE, categories=renamed().categories[:1], edition=(Edition(Text("a", "a"), None, "x"),))
    assert [fault.reason for fault in checks.faults(bad)] == [
        "pack.village.three_categories",
        "pack.cell.not_a_choice",
    ]


def test_only_what_is_renamed_changes():
    assert BOX.renaming(replace(VILLAGE, projects=VILLAGE.projects[:20])) == STANDARD_NAMES
    words = WORDS["zh-Hant"].renamed(BOX.renaming(replace(VILLAGE, categories=renamed().categories)))
    assert (words("village.name"), words("village.crown")) == ("開源星手村", "打雜王")
    swapped = WORDS["en"].renamed(BOX.renaming(with_job_names(engineer="Official", official="Engineer")))
    assert "with your Engineer, and keep your Official" in swapped("village.tutorial.start.wrong")


def test_the_school_edition_is_sound_and_in_both_languages():
    reading = files.read_file(BOXES, files.write_edition(BOX, SCHOOL, "zh-Hant"), "e.zip", proof=proof)
    assert (reading.pack, list(reading.notes)) == (SCHOOL, [])
    assert all(card.name.en.isascii() and not card.name.zh.isascii() for card in SCHOOL.card.values())


@pytest.mark.parametrize(
    "pack", [SCHOOL, "renamed", "few", "clashing"], ids=["school", "renamed", "few", "clashing"]
)
def test_the_tutorial_can_be_played_under_any_names(pack):
    last, event = VILLAGE.projects[-1], VILLAGE.events[0]
    pack = {
        "renamed": renamed(),
        "few": replace(VILLAGE, projects=VILLAGE.projects[:12], events=(replace(event, count=3),), forces=()),
        "clashing": replace(
            VILLAGE,
            projects=(*VILLAGE.projects[:11], replace(last, id="four_freedoms")),
            events=(replace(event, id="mask_map", count=3),),
        ),
    }.get(pack, pack)
    cards, record = BOX.tutorial_cards(pack), BOX.tutorial().record
    rules = BOX.rules_for(cards)
    assert replay(rules, msgspec.convert(record, rules.types.setup), record["moves"]).refused is None
    assert {card.name for card in cards.card.values()} <= {card.name for card in pack.card.values()}


@pytest.mark.parametrize("compact", [False, True])
def test_a_cards_credit_is_printed_on_it(tmp_path, compact):
    options = Options(lang="en", format="html", parts=("projects",), compact=compact)
    page = print_kit(BOX, renamed(), options, tmp_path / "kit.html", lambda done: None).path.read_text(
        "utf-8"
    )
    assert unescape(page).count("Class 801") == 30


def test_the_longest_names_fit_the_cover_in_both_languages(tmp_path):
    edition = Edition(
        Text("長" * 19, "The Paper Umbrella Village of Meinong"), Text("名" * 24, "Ms Lin"), "cc-by-nc-sa"
    )
    pack = replace(
        VILLAGE,
        edition=(edition,),
        categories=(CategoryName("data", Text("農", "Farm")), *renamed().categories[1:]),
    )
    options = Options(lang="both", parts=("cover", "tree"))
    path = print_kit(BOX, pack, options, tmp_path / "kit.pdf", lambda done: None).path
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    assert "By Ms Lin · CC BY-NC-SA 4.0" in text and "based on Open StarTer Village" in text
