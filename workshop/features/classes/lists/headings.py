"""What a class list's headings say that its columns hold."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from string import digits
from typing import Literal, get_args

Kind = Literal["number", "name", "class", "group", "class_and_number", "year", "surname", "given"]
KINDS = get_args(Kind)
Kinds = dict[int, Kind]  # by place

# For each kind of column, its headings from the surest to the least sure. Only the surest in a row count.
_HEADINGS: dict[Kind, tuple[str, ...]] = {
    "number": (
        "座號 座號碼 座位號 座位號碼 學生座號 新座號 座号 seat seatno seatnumber seatnum classno classnumber"
        " rollno rollnumber",
        "號碼 號 座位 座次 no number num nr nbr #",
        "編號 studentno studentnumber",
        "序號 序",
    ),
    "name": (
        "姓名 學生姓名 中文姓名 中文名 名字 學員姓名 学生姓名 name names studentname studentsname fullname"
        " pupilname chinesename",
        "學生 學員 student students pupil",
        "英文姓名 英文名 英文名字 englishname",
    ),
    "class_and_number": (
        "班級座號 班級與座號 班級及座號 班座 班座號 年班座號 年班號 班级座号 classandseat classseat",
    ),
    "surname": ("姓 姓氏 surname lastname familyname",),
    "given": ("名 firstname givenname forename",),
    "class": (
        "班級 班級名稱 班別 班名 班 新班級 年班 班级 class classname homeroom",
        "班級代碼 班號 section form",
    ),
    "year": ("年級 年 year yeargroup gradelevel", "grade"),
    "group": (
        "組別 組 小組 分組 組號 組名 小組名稱 分組組別 组别 group groups groupno groupnumber groupname",
        "隊別 隊伍 小隊 桌次 桌號 team table",
    ),
}
_KINDS = {
    word: (kind, rank)
    for kind, ranks in _HEADINGS.items()
    for rank, words in enumerate(ranks)
    for word in words.split()
}


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> tuple[Kind, int] | None:
    """Returns what a heading means, with its rank.

    It may be bilingual (座號 No.) or end in a bracketed remark.
    """
    text = unicodedata.normalize("NFKC", cell[:60]).casefold()
    for part in (text, re.sub(r"\(.*", "", text)):
        chinese, english = re.sub(r"[^\u4e00-\u9fff]", "", part), re.sub(r"[^a-z]", "", part)
        word = chinese or english or part.strip()
        if word in _KINDS and not re.search(r"\d", part) and (not (chinese and english) or english in _KINDS):
            return _KINDS[word]
    return None


def kinds_in(cells: Sequence[str]) -> Kinds:
    """Returns the columns that a row would name, if it were the headings."""
    found = {
        place: kind for place, cell in enumerate(cells) if cell[:1].strip(digits) and (kind := kind_of(cell))
    }
    surest = dict(sorted(found.values(), reverse=True))
    kinds: Kinds = {place: kind for place, (kind, rank) in found.items() if rank == surest[kind]}
    unused = set()
    if "class_and_number" in surest:
        unused.add("class_and_number" if "class" in surest and surest.get("number") == 0 else "number")
    if "name" in surest and "surname" in surest and "given" not in surest:
        kinds = {place: "given" if kind == "name" else kind for place, kind in kinds.items()}
    elif "name" in surest:
        unused |= {"surname", "given"}
    return {place: kind for place, kind in kinds.items() if kind not in unused}


def has_number(kinds: Kinds) -> bool:
    return not {"number", "class_and_number"}.isdisjoint(kinds.values())


def has_name(kinds: Kinds) -> bool:
    return "name" in kinds.values() or {"surname", "given"} <= set(kinds.values())
