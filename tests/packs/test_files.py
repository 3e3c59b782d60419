import pickle
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.packs.spreadsheets import (
    EXPEDITION,
    FIXTURES,
    VILLAGE,
    as_csv,
    as_workbook,
    faults_of,
    mission_rows,
    pack_of,
    project_rows,
    read_pack,
    reasons,
    with_cells,
)
from workshop.catalog import BOXES
from workshop.language import WORDS
from workshop.packs.files import check_pack, dropped, open_file, read_file, summary
from workshop.packs.records import read_record
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.rules.village.cards import Effect, Need


def test_a_stored_workbook_that_libreoffice_saved_still_opens():
    pack = open_file(BOXES, FIXTURES / "school-libreoffice.xlsx", "village").pack
    project = pack.project["school_map"]
    assert project.name == Text("校園無障礙地圖", "校園無障礙地圖")
    assert project.initiator_points == 6  # typed as =2*3
    assert project.needs == (Need("engineer", 3, 9), Need("designer", 1, 4), Need("writer", 2, 5))
    assert pack.job["marketer"].count == 4
    assert (pack.force["pizza"].count, pack.force["pizza"].effect) == (2, Effect("free_recruits", 3))
    assert pack.event["颱風假"].effect == Effect("ban", action="contribute")
    assert (len(pack.projects), len(pack.resource_deck), len(pack.event_deck)) == (31, 76, 19)


def test_a_stored_big5_csv_still_opens():
    pack = open_file(BOXES, FIXTURES / "class-projects-big5.csv", "village").pack
    assert len(pack.projects) == 12
    assert pack.project["lunch"].needs == (Need("engineer", 3, 9), Need("official", 3, 3))
    assert pack.project["lunch"].about.en == "今天吃什麼？"
    assert pack.project["timetable"].name.zh == "功課表程式"  # in Big5, 功 ends with a backslash's byte
    assert pack.events == VILLAGE.events


def test_workbooks_with_the_former_chinese_headings_still_open_whole():
    village, expedition = (
        open_file(BOXES, FIXTURES / f"{game}-zh-1.xlsx") for game in ("village", "expedition")
    )
    assert (expedition.pack, expedition.notes, village.notes) == (EXPEDITION, [], [])
    reworded = village.pack.project["vtaiwan"].about
    assert reworded.zh.endswith("尋找粗略共識。")
    then = (replace(card, about=reworded) if card.id == "vtaiwan" else card for card in VILLAGE.projects)
    assert village.pack == replace(VILLAGE, projects=tuple(then))


JOBS = [["job", "name", "count"], *([job.id, f"Our {job.id}", job.count] for job in VILLAGE.jobs)]


def after(pack, rows):
    return read_file(BOXES, as_csv(rows), "next.csv", {"village": pack}).pack


def test_a_second_file_builds_on_the_first():
    first = pack_of(as_csv(JOBS))
    second = after(first, with_cells(project_rows(), needs="Our lawyer 2/5"))
    assert (second.jobs, second.projects[0].needs) == (first.jobs, (Need("lawyer", 2, 5),))
    assert dropped(BOXES["village"], first, second) == []
    assert dropped(BOXES["village"], second, after(second, project_rows())) == [VILLAGE.projects[0].name]


def test_a_clash_with_an_earlier_file_names_the_card():
    first = pack_of(as_csv([["id", "name", "force effect"], ["pond", "Pizza", "Swap resource cards"]]))
    with pytest.raises(Refused) as refused:
        after(first, with_cells(project_rows(), id="pond"))
    assert "“Pizza”, which is not in this file" in WORDS["en"].refusal(refused.value)


def test_a_pack_for_the_other_game_is_refused():
    with pytest.raises(Refused) as refused:
        open_file(BOXES, FIXTURES / "class-projects-big5.csv", "expedition")
    assert "holds cards for Open StarTer Village" in WORDS["en"].refusal(refused.value)


def test_a_workbook_holds_one_game():
    assert reasons(as_workbook(a=project_rows(), b=mission_rows())) == ["pack.two_games"]


def test_a_refusal_lists_every_fault_in_either_language_and_crosses_processes():
    rows = with_cells(with_cells(project_rows(), 3, needs="wizard 1/2"), 5, id="ogp")
    with pytest.raises(Refused) as refused:
        read_pack(as_workbook(Mine=rows), "mine.xlsx")
    sent = pickle.loads(pickle.dumps(refused.value))
    heading, first, second = WORDS["en"].refusal(sent).splitlines()
    assert heading == "mine.xlsx cannot be used yet. 2 things need fixing:"
    assert first.startswith(
        "- Sheet “Mine”, row 3, column “needs”, value “wizard 1/2”: “wizard” is an unknown"
    )
    assert second.startswith("- Sheet “Mine”, row 5, column “id”, value “ogp”: This id is repeated")
    assert "工作表「Mine」，第 5 列，「id」欄，內容「ogp」" in WORDS["zh-Hant"].refusal(sent)


def test_the_summary_tells_own_cards_from_standard_ones():
    pack = pack_of(as_csv(with_cells(project_rows(), best_points="9")))
    assert summary(BOXES["village"], pack, WORDS["en"])[:2] == [
        "30 project cards (1 new or changed)",
        "60 job cards, as standard",
    ]
    assert summary(BOXES["expedition"], pack_of(as_csv(mission_rows()[:11])), WORDS["en"]) == [
        "10 missions (30 taken out)"
    ]


def test_the_standard_packs_pass_their_checks():
    assert check_pack(BOXES["village"], VILLAGE) is check_pack(BOXES["expedition"], EXPEDITION) is None


def test_a_record_s_pack_meets_the_same_checks():
    pack = msgspec.json.decode(msgspec.json.encode(VILLAGE))
    pack["projects"][2]["needs"][0]["goal"] = 99
    pack["events"][0]["count"] = 10**9
    record = {"format": 1, "game": "village", "seats": 3, "seed": "s", "moves": [], "pack": pack}
    with pytest.raises(Refused) as refused:
        read_record(BOXES, msgspec.json.encode(record))
    message = WORDS["en"].refusal(refused.value)
    assert "projects[2].needs: The goal of 99" in message
    assert "events[0].count: This needs a number from 0 to 1,000" in message


def test_the_large_libraries_load_only_when_a_file_needs_them():
    large = {"openpyxl", "xlrd", "charset_normalizer"}
    code = f"import sys, workshop.packs.files; print({large} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def read_or_refused_clearly(data):
    try:
        game, pack = read_pack(data, "cards")
    except Refused as refused:
        for words in WORDS.values():
            assert len(words.refusal(refused).encode("utf-8").splitlines()) == 1 + len(faults_of(data))
    else:
        assert check_pack(BOXES[game], pack) is None


OTHER_FORMATS = [(FIXTURES / f"spoilt-libreoffice.{suffix}").read_bytes() for suffix in ("ods", "xls")]
TYPED = st.text(max_size=12) | st.text(' -/;,.:>"\n019９²e工程師engineer delay', max_size=20)


@settings(max_examples=120)
@given(
    st.sampled_from([project_rows, mission_rows]),
    st.lists(st.tuples(st.integers(0, 5), st.integers(), TYPED)),
)
def test_any_cells_give_a_pack_or_a_clear_refusal(make_rows, edits):
    rows = make_rows()[:14]
    for row, column, typed in edits:
        rows[row][column % len(rows[row])] = typed
    read_or_refused_clearly(as_csv(rows, escapechar="\\"))


@settings(max_examples=120)
@given(
    st.sampled_from([as_csv(project_rows()), as_workbook(a=project_rows()[:14]), *OTHER_FORMATS]), st.data()
)
def test_any_damage_gives_a_pack_or_a_clear_refusal(file, data):
    start = data.draw(st.integers(0, len(file)))
    end = data.draw(st.sampled_from([start, start + 1, start + 40, len(file)]))
    read_or_refused_clearly(file[:start] + data.draw(st.binary(max_size=4)) + file[end:])
