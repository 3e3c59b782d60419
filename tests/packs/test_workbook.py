import io

import openpyxl
import pytest
from msgspec.structs import replace

from tests.packs.spreadsheets import VILLAGE, exported, exported_bytes, pack_of, read_pack, saved
from workshop.catalog import BOXES
from workshop.language import LANGUAGES
from workshop.packs.files import write_workbook
from workshop.rules.text import Text
from workshop.rules.village.cards import VOCABULARY


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", BOXES)
def test_an_exported_workbook_reads_back_as_the_standard_pack(game, language):
    assert read_pack(exported_bytes(game, language), "cards.xlsx") == (game, BOXES[game].standard_pack())


def test_names_that_look_like_formulas_stay_text():
    first = replace(VILLAGE.projects[0], name=Text("=1+1", "#N/A"), about=Text("4/9", "<b>@SUM(A1)</b> {x}"))
    pack = replace(VILLAGE, projects=(first, *VILLAGE.projects[1:]))
    data = write_workbook(BOXES["village"], pack, "en")
    assert openpyxl.load_workbook(io.BytesIO(data))["Projects"]["B2"].data_type == "s"
    assert pack_of(data) == pack


def test_the_workbook_opens_on_its_instructions_and_lists_every_effect():
    workbook = exported("village")
    shown = [sheet.title for sheet in workbook if sheet.sheet_state == "visible"]
    assert shown == ["Read me", "Projects", "Jobs", "Forces", "Events", "Categories", "Edition", "Effects"]
    assert workbook.active.title == "Read me"
    effects = list(workbook["Effects"].values)[1:]
    assert len(effects) == sum(on != "tree" for usage in VOCABULARY.values() for on in usage.on)
    recruits = (
        "Forces",
        "Free recruits",
        "Amount (1 to 9)",
        "Join a project (recruit) up to 2 times for no action points.",
    )
    assert recruits in effects


def test_a_drop_down_offers_the_words_of_the_workbook_s_language():
    workbook = exported("village", "zh-Hant")
    rule = next(rule for rule in workbook["專案卡"].data_validations.dataValidation if "D40" in rule.sqref)
    sheet, cells = rule.formula1.split("!")
    assert [cell.value for (cell,) in workbook[sheet.strip("'")][cells]] == [
        "開放資料",
        "開放政府",
        "開放原始碼",
    ]


def test_new_rows_keep_what_is_typed_under_a_frozen_header():
    sheet = exported("expedition")["Missions"]
    assert (sheet["E1"].value, sheet.column_dimensions["E"].number_format) == ("Marks", "@")
    assert sheet.freeze_panes == "C2"


def test_sheets_may_be_renamed_and_a_deleted_one_stays_standard():
    workbook = exported("village")
    workbook["Forces"]["D2"] = 3
    del workbook["Events"]
    for n, sheet in enumerate(workbook):
        sheet.title = f"Sheet{n}"
    pack = pack_of(saved(workbook))
    assert (pack.force["grant"].count, pack.events) == (3, VILLAGE.events)
