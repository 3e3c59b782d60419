"""What a cell of a class list looks like: a name, a class, a group, or a remark."""

import re
import unicodedata

from workshop.model import typed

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
_LABELS = (
    r"[合總小共]\s*計|總共|總數|[總男女]?生?人數|全班|本班|平均|備\s*註|附註|說明|導\s*師|任課|教師|老師"
    r"|承辦人?|製表人?|列印|日期|以下空白|[男女]生"
    r"|(?:(?:sub|grand )?totals?|average|boys|girls|notes?|teacher|printed|date|end of)\b"
)
_LABEL = re.compile(rf"[\W_]*(?:{_LABELS})[\W_]*", re.IGNORECASE)
_UNIT = re.compile(r"(?i)學年|學期|年度|年級|(?:[人位名班年月日頁]|students?|pupils?|rows?)\W*(?:\d|$)")
_GAP = re.compile(r"[\W_]*(?:空號?|缺號?|無|n/a|none|null|vacant)?[\W_]*", re.IGNORECASE)
_LEFT = (
    r"已?(?:轉出|转出|休學|退學|轉[學班](?!生))"
    r"|transferred(?! in| from)(?: out)?|withdrawn|left (?:the )?school"
)
_REMARK = re.compile(_LEFT, re.IGNORECASE)
# Any two characters can be a given name, so the remark is set off or comes after a whole name.
_IN_A_NAME = re.compile(
    rf"^\W*(?:{_LEFT})(?:\W+|$)|[\s(（\[【※*-]+[\d/.]*(?:{_LEFT}).*|(?<=\w{{3}})(?:{_LEFT})$", re.IGNORECASE
)
_SEX = re.compile(r"[男女]生?|[MF]|(?i:male|female|boy|girl)")
GROUP = re.compile(rf"第?\s*[{_COUNT}A-Z]{{1,3}}\s*組|(?i:group|team)\s*(?:\d{{1,3}}|[A-Z])\b")


def class_in(text: str) -> str | None:
    """Returns the class that a title names, if any."""
    found = _CLASS.search(unicodedata.normalize("NFKC", text[:200]))
    return "".join(found[found.lastgroup or 0].split()) if found else None


def label(text: str) -> str:
    """Normalises a class's or a group's name, undoing what a keyboard or a cell's format did to it."""
    text = unicodedata.normalize("NFKC", text).rstrip(".。")
    number = typed.whole_number(text) if re.fullmatch(r"\d+[.,]\d+([eE]\+\d+)?|\d[eE]\+\d+", text) else None
    return text if number is None else str(number)


def is_error(text: str) -> bool:
    """Whether this is what a failed formula leaves in a CSV file."""
    return bool(re.fullmatch(r"#(N/A|[A-Z/0]+[!?])|Err:\d+|NaN|-?inf", text))


def with_year(year: str, school_class: str) -> str:
    """Joins a year and a class as Taiwan's schools do: 8 and 1 are 801.

    One that names its year is left alone.
    """
    year, own = re.sub("年級?$", "", year), school_class.removesuffix("班")
    if not (
        re.fullmatch(r"\d{1,2}|[高國]?[一二三四五六七八九]", year) and re.fullmatch(r"\d{1,2}|\D{1,2}", own)
    ):
        return school_class
    if year.isdecimal() and own.isascii():
        return year + (own.zfill(2) if own.isdecimal() else own)
    return f"{year}{'' if len(year) == 2 else '年'}{own}班"


def class_and_seat(text: str) -> tuple[str, str] | None:
    """Splits a code into class and seat: 80104 and 801-4 are both seat 4 of class 801."""
    text = label(text).removesuffix("號")
    found = re.fullmatch(r"(.+?)[-_ ]+(\d{1,3})|(.+班)(\d{1,3})|(.+)(\d\d)", text)
    if not found:
        return None
    school_class, seat = filter(None, found.groups())
    return school_class, seat


def is_number(text: str) -> bool:
    return any(map(str.isdecimal, text)) and typed.whole_number(text) is not None


def is_label(text: str) -> bool:
    """Whether the text is only a word such as 合計."""
    return bool(_LABEL.fullmatch(text))


def is_unit(text: str) -> bool:
    """Whether this makes the number before it a count or a date, as in 113學年度 and 30 students."""
    return bool(_UNIT.match(text))


def is_gap(name: str) -> bool:
    """Whether this is what a school writes for a number that nobody has."""
    return "?" not in name and "\ufffd" not in name and bool(_GAP.fullmatch(name[:40]))


def says_left(remark: str) -> bool:
    """Whether a remark says that the student has left the school."""
    return bool(_REMARK.search(remark)) and not re.search("轉入|復學", remark)


def without_leaving(name: str) -> str:
    """Removes a remark that the student has left from a name: 李宗翰(轉出) becomes 李宗翰."""
    return _IN_A_NAME.sub("", name) if says_left(name) else name


def is_group(text: str) -> bool:
    return bool(GROUP.fullmatch(text))


def is_sex(text: str) -> bool:
    return bool(_SEX.fullmatch(text))


def is_chinese(text: str) -> bool:
    return bool(re.fullmatch(rf"[{_HAN}\s]+", text))


def has_letters(text: str) -> bool:
    """Whether the text has any letter. A school's own characters for rare names count."""
    return any(c.isalpha() or unicodedata.category(c) == "Co" for c in text)


def has_lost_characters(text: str) -> bool:
    """Whether the text looks wrongly decoded. Read as Big5, Renée has a Chinese character inside it."""
    return bool(re.search("[?\ufffd]|[a-z][\u4e00-\u9fff][a-z]", text))


def may_be_name(text: str) -> bool:
    """Whether a row that has this text and no seat number is worth a question."""
    return (
        has_letters(text)
        and not (_LABEL.match(text) or is_gap(text) or is_group(text))
        and not re.search(r"^\d|[:：。]|老師$", text)
    )


def whole_name(parts: list[str]) -> str:
    """Builds a full name from one cell, or from a surname and a given name."""
    return ("".join(parts) if all(map(is_chinese, parts)) else " ".join(reversed(parts))).strip()


def unpadded(name: str) -> str:
    """Removes the space that pads a short name, as in 王 明. Shown masked, its halves would give it away."""
    return name.replace(" ", "") if name[1:2] == " " and is_chinese(name) else name
