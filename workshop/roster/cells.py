"""What a cell of a class list looks like: a name, a class, a group, or a total."""

import re
import unicodedata

from workshop.lesson import typed

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff\ue000-\uf8ff"
_COUNT = "0-9一二三四五六七八九十"
_CLASS = re.compile(
    rf"(?:班級|班別)\s*[:：]\s*(?P<a>[^\s,，]+)"
    rf"|(?P<b>(?<![0-9])[{_COUNT}]{{1,2}}\s*年級?\s*(?:[{_COUNT}]{{1,3}}|[A-Z{_HAN}])\s*班"
    rf"|[高國][一二三]\s*(?:[{_COUNT}]{{1,3}}|[A-Z{_HAN}])\s*班"
    r"|(?<![0-9])[0-9]{1,4}[A-Z]?\s*班|(?<![A-Za-z])[A-Z甲乙丙丁戊]班)"
    r"|(?i:\b(?:class|homeroom|form))\s*[:：]?\s*(?P<c>[0-9]{1,4}(?:-?[0-9A-Z]{1,2})?|[A-Z][0-9]{0,3})\b"
    r"|^(?P<d>[1-9][0-9]{2}|[0-9]{1,2}[A-Z])(?=$|[\s_-]*(?:名[單條冊]|座號|學生|(?i:class|roster|list)))"
)
_SUMMARY = re.compile(
    r"^[\W_]*(?:合\s*計|總\s*計|小\s*計|共\s*計|總共|總數|[總男女]?生?人數|全班|本班|平均|備\s*註|附註|[註注]\s*[:：\d]|說明|導\s*師"
    r"|任課|教師|老師|製表|列印|日期|以下空白|[男女]生?\s*(?:[:：\d]|$)|[共計]\s*[:：\d]|第\s*\d+\s*頁"
    r"|(?:(?:sub|grand )?totals?|printed|generated|exported|end of)\b|page \d"
    r"|(?:sum|count|average|boys|girls|notes?|teacher|date|source)\s*(?:[:(\d]|$))"
    r"|^\d+\s*(?:[人位名]|students?|pupils?|rows?)\W*$",
    re.IGNORECASE,
)
_GAP = re.compile(
    r"[\W_]*(?:空號?|缺號?|無|已?轉[出學班]|休學|n/?a|none|null|vacant|transferred)?[\W_]*", re.IGNORECASE
)
_GROUP = re.compile(rf"第?\s*[{_COUNT}A-Z]{{1,3}}\s*組|(?i:group|team)\s*\w{{1,3}}")
_SEX = re.compile(r"[男女]生?|[MF]|(?i:male|female|boy|girl)")
_TITLE = re.compile(
    r"學年|學期|年級|年度|名[單條冊]|[班年月日]$|(?i:\b(?:class|school|roster|list|semester)\b)"
)
_NUMBER = r"(?:(?i:no)\.? ?|#)?\d+(?:\.0+\b| ?[號号]|[.．)）])?(?![\d/-])"
_WORD = re.compile(rf"{_GROUP.pattern}|[0-9]+[A-Z]?班|{_NUMBER}|[^\s\d]+|\S+")


def class_in(text: str) -> str | None:
    """The class that a title names."""
    found = _CLASS.search(unicodedata.normalize("NFKC", text[:200]))
    return "".join(found[found.lastgroup or 0].split()) if found else None


def label(text: str) -> str:
    """A class's or a group's name, without what a keyboard or a cell's format did to it."""
    text = unicodedata.normalize("NFKC", text).rstrip(".。")
    number = typed.whole_number(text) if re.fullmatch(r"\d+[.,]\d+([eE]\+\d+)?|\d[eE]\+\d+", text) else None
    return text if number is None else str(number)


def is_error(text: str) -> bool:
    """What a formula that went wrong leaves in a CSV file."""
    return bool(re.fullmatch(r"#(N/A|[A-Z/0]+[!?])|Err:\d+|NaN|-?inf", text))


def with_year(year: str, school_class: str) -> str:
    """8 and 1 are 801, as schools in Taiwan write it. A class that names its year is left alone."""
    year, own = re.sub("年級?$", "", year), school_class.removesuffix("班")
    if not (
        re.fullmatch(r"\d{1,2}|[高國]?[一二三四五六七八九]", year) and re.fullmatch(r"\d{1,2}|\D{1,2}", own)
    ):
        return school_class
    if year.isdecimal() and own.isascii():
        return year + (own.zfill(2) if own.isdecimal() else own)
    return f"{year}{'' if len(year) == 2 else '年'}{own}班"


def is_summary(text: str) -> bool:
    """A total, or a line for the teacher's name or a remark."""
    return bool(_SUMMARY.search(text[:200]))


def is_gap(name: str) -> bool:
    """What a school writes for a number that nobody has."""
    return "?" not in name and "\ufffd" not in name and bool(_GAP.fullmatch(name[:40]))


def is_group(text: str) -> bool:
    return bool(_GROUP.fullmatch(text))


def is_sex(text: str) -> bool:
    return bool(_SEX.fullmatch(text))


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text[:200]))


def is_chinese(text: str) -> bool:
    return bool(re.fullmatch(rf"[{_HAN}\s]+", text))


def has_letters(text: str) -> bool:
    """A school's own characters for rare names count."""
    return any(c.isalpha() or unicodedata.category(c) == "Co" for c in text)


def may_be_name(text: str) -> bool:
    return has_letters(text) and not (is_summary(text) or is_group(text))


def whole_name(parts: list[str]) -> str:
    """From a name, or a surname and a given name. A list pads a short one, as in 王　明."""
    name = " ".join(filter(None, reversed(parts)))
    return "".join("".join(parts).split()) if is_chinese(name) else name


def words(line: str) -> list[str]:
    """A typed line's cells. Spaces part them, but not the words of a name."""
    found: list[str] = []
    for word in _WORD.findall(re.sub("[、:：;；,，]", " ", line[:1000])):
        word = word.lstrip(".．-–—") if found and found[-1][-1].isdigit() else word
        if not word:
            continue
        before = found[-1] if found else "0"
        named = may_be_name(before) and not any(map(str.isdigit, before + word)) and not is_group(word)
        padded = is_chinese(before + word) and len(before) == 1
        if named and (padded or not (is_chinese(before) or is_sex(word))):
            found[-1] += f" {word}"
        else:
            found.append(word)
    return found
