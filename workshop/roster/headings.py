"""Which columns of a class list hold what."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from workshop.packs.grids import letters
from workshop.rules.refusal import Refused

# For each kind of column, its headings from the surest to the least sure. Only the surest in a row count.
_HEADINGS = {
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


class Block(NamedTuple):
    """The places of one list's columns. A sheet may have several side by side."""

    number: int
    name: tuple[int, ...]  # a surname may have its own
    school_class: int | None = None
    year: int | None = None
    group: int | None = None


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> tuple[str, int] | None:
    """With its rank. It may be in both languages, as in 座號 No., or be followed by a remark in brackets."""
    text = unicodedata.normalize("NFKC", cell[:60]).casefold()
    for part in (text, re.sub(r"\(.*", "", text)):
        chinese, english = re.sub(r"[^\u4e00-\u9fff]", "", part), re.sub(r"[^a-z]", "", part)
        word = chinese or english or part.strip()
        if word in _KINDS and not re.search(r"\d", part) and (not (chinese and english) or english in _KINDS):
            return _KINDS[word]
    return None


def _surest(cells: Sequence[str]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for place, cell in enumerate(cells):
        if cell and (kind := kind_of(cell)):
            found[kind].append(place)
    surest: dict[str, list[int]] = defaultdict(list)
    for (name, _), places in sorted(found.items(), reverse=True):
        surest[name] = places
    return surest


def _names(places: dict[str, list[int]]) -> list[tuple[int, ...]]:
    if places["surname"] and len(places["surname"]) == len(places["name"]) and not places["given"]:
        return list(zip(places["surname"], places["name"], strict=True))
    return [(place,) for place in places["name"]] or list(
        zip(places["surname"], places["given"], strict=False)
    )


def blocks(cells: Sequence[str]) -> list[Block]:
    """None, unless the row has headings for a number and for a name."""
    places = _surest(cells)
    names, numbers = _names(places), places["number"]
    if not (names and numbers):
        return []
    pairs = list(zip(numbers, names, strict=False))
    edges = [edge for number, name in pairs for edge in sorted((number, name[0]))]
    if len(names) != len(numbers) or edges != sorted(edges):
        raise _unclear([*numbers, *(name[0] for name in names)])
    starts = edges[::2]

    def column(kind: str, index: int) -> int | None:
        found = places[kind]
        if len(found) == len(pairs):
            return found[index]
        if len(found) > 1:
            raise _unclear(found)
        owner = max(0, sum(start < found[0] for start in starts) - 1) if found else None
        return found[0] if found and (kind != "group" or owner == index) else None

    return [
        Block(number, name, column("class", index), column("year", index), column("group", index))
        for index, (number, name) in enumerate(pairs)
    ]


def _unclear(places: list[int]) -> Refused:
    return Refused("roster.unclear_columns", columns=[letters(place) for place in sorted(places)])
