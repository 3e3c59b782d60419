"""No name is lost, and no row goes without a word."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.features.classes.lists.lists import classes, read, workbook
from tests.packs.spreadsheets import as_csv, as_html, as_ods, as_xml_2003
from workshop.features.classes.lists.reading import Corrections
from workshop.language import WORDS
from workshop.rules.refusal import Refused

SURNAMES = [*"陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周徐蘇葉莊呂江何蕭羅高", "歐陽", "張簡", "范姜"]
# The characters of titles, dates, totals, groups and remarks, which a name may have too.
WORDY = "年月日班組號名單學期級度人位男女計合總註師空缺無轉出休退座姓第頁一二三甲"
HAN = [*map(chr, range(0x4E00, 0x9FA6)), *map(chr, range(0x20000, 0x20100))]

LAYOUTS = {
    "headings": lambda all: [["座號", "姓名"], *all],
    "bare": lambda all: all,
    "name first": lambda all: [[name, n] for n, name in all],
    "school's": lambda all: [
        ["某某國中 113學年度 名條"],
        ["學號", "姓名", "性別", "座號"],
        *([1130000 + n, name, "女", f"{n:02}"] for n, name in all),
        ["合計", len(all)],
    ],
    "class and seat": lambda all: [["班級座號", "姓名"], *([80100 + n, name] for n, name in all)],
    "side by side": lambda all: [
        ["座號", "姓名"] * 2,
        *([*left, *right] for left, right in zip(all[::2], all[1::2], strict=True)),
    ],
}


def typed(rows):
    return "\n".join(" ".join(map(str, row)) for row in rows)


# Each with the encoding that limits its characters.
FORMS = {
    "pasted from a sheet": ("utf-8", lambda rows: as_csv(rows, delimiter="\t").decode()),
    "typed": ("utf-8", typed),
    "typed in Big5": ("cp950", lambda rows: typed(rows).encode("cp950")),
    **{
        name: (name, lambda rows, name=name: as_csv(rows, name))
        for name in ("utf-8", "utf-8-sig", "utf-16", "cp950", "gbk")
    },
    "html": ("cp950", lambda rows: as_html(rows).encode("cp950")),
    "xml": ("utf-8", lambda rows: as_xml_2003(Sheet1=rows).encode()),
    "xlsx": ("utf-8", lambda rows: workbook(Sheet1=rows)),
    "ods": ("utf-8", lambda rows: as_ods(Sheet1=rows)),
}


def students(random, encoding):
    def character():
        drawn = random.choice(random.choice([WORDY, HAN]))
        return drawn if drawn.encode(encoding, "ignore") else character()

    numbers = sorted(random.sample(range(1, 46), 30))
    given_names = ("".join(character() for _ in range(random.choice([1, 2, 2]))) for _ in numbers)
    return [[n, random.choice(SURNAMES) + name] for n, name in zip(numbers, given_names, strict=True)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", FORMS)
def test_every_name_comes_back(layout, form):
    encoding, save = FORMS[form]
    random = Random(layout + form)
    for _ in range(4):
        listed = students(random, encoding)
        [found] = classes(save(LAYOUTS[layout](listed))).values()
        assert [[number, name] for number, name, _ in found] == listed


CELLS = st.sampled_from(
    [
        *("", "1", "2", "801", "80101", "1 A b", "-", "?", "#N/A", "名" * 50),
        *("座號", "姓名", "姓", "組別", "班級", "班級座號", "王小明", "合計", "第1組", "男", "轉出"),
    ]
)


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS, max_size=5), max_size=5), st.sampled_from(", "), st.booleans())
def test_every_filled_row_is_a_student_or_has_a_reason(rows, separator, all_ticked):
    text = "\n".join(map(separator.join, rows))
    try:
        roster = read(text)
    except Refused:
        assert not any(map(str.isalpha, text))
        return
    if all_ticked:
        roster = read(text, Corrections(ticks={entry.key: True for entry in roster.entries}))
    assert {entry.row for entry in roster.entries} == {n for n, row in enumerate(rows, 1) if any(row)}
    assert sum(len(each.students) for each in roster.classes) == sum(e.number > 0 for e in roster.entries)
    for entry in roster.entries:
        assert entry.number or (entry.fault if entry.ticked else entry.reason and entry.why).line(WORDS["en"])
