import re
import tomllib
from collections import Counter
from decimal import Decimal
from pathlib import Path
from string import Formatter

import pytest

from workshop import language
from workshop.language import WORDS, system_language, translations
from workshop.templating import TEMPLATES

SOURCES = [*Path(language.__file__).parent.rglob("*.py"), *TEMPLATES.rglob("*.html")]
# A whole key as the first argument of t(), words(), Refused() and the like.
WHOLE_KEY = re.compile(
    r"""\b(?:t|words|say|each|Refused|Fault)\(\s*["']([a-z_]+(?:\.[\w-]+)+)["']\s*(?:[,)]|if\b)"""
)


def blanks(text):
    return {name for _, name, spec, _ in Formatter().parse(text) if name and "|" not in spec}


def test_every_text_is_in_both_languages():
    assert [
        key for key, text in translations().items() if not text.en or (text.en.strip() and not text.zh)
    ] == []
    # Most tests read the English, so a blank in the Chinese alone could go unfilled unnoticed.
    assert [key for key, text in translations().items() if blanks(text.zh) - blanks(text.en)] == []


def test_every_key_in_the_source_has_a_translation():
    used = {key for file in SOURCES for key in WHOLE_KEY.findall(file.read_text(encoding="utf-8"))}
    assert len(used) > 300
    assert used - set(translations()) == set()


def test_no_key_is_in_two_files():
    files = language.translation_files()
    keys = Counter(
        key for file in files for key, _ in language._entries(tomllib.loads(file.read_text(encoding="utf-8")))
    )
    assert [key for key, count in keys.items() if count > 1] == []


def test_chinese_is_written_as_in_taiwan():
    """Big5 has no simplified characters, and half-width commas are a sign of an unfinished translation."""
    for key, text in translations().items():
        han = "".join(re.findall(r"[\u4e00-\u9fff]", text.zh))
        assert han.encode("cp950", "ignore").decode("cp950") == han, key
        assert not re.search(r"[\u4e00-\u9fff][,;?!] ", text.zh), key


@pytest.mark.parametrize("number", [0, 1, 2, 1.0, 2.5])
@pytest.mark.parametrize("words", WORDS.values(), ids=WORDS)
def test_every_text_can_be_filled_with_any_number(words, number):
    for key, text in translations().items():
        fields = [(name, spec) for _, name, spec, _ in Formatter().parse(words.of(text)) if name is not None]
        assert all(name.isidentifier() and spec.count("|") <= 1 for name, spec in fields), key
        whole = {name for name, spec in fields if "|" not in spec and spec.endswith(("d", "X"))}
        said = words(key, **{name: int(number) if name in whole else number for name, _ in fields})
        assert not fields or "{" not in said, key


@pytest.mark.parametrize(
    ("n", "said"),
    [(1.0, "1 trick,"), (2.5, "2.5 tricks"), (10.0, "10 tricks"), (Decimal(1), "1 trick,"), (0, "0 tricks")],
)
def test_a_median_agrees_in_number(n, said):
    assert said in WORDS["en"]("simulate.crew.length", n=n, low=1, high=2)


@pytest.mark.parametrize(("n", "said"), [("1", "1 trick"), ("2–3", "2–3 tricks"), ([1, 2], "1, 2 tricks")])
def test_a_number_that_is_already_text_agrees_too(n, said):
    assert WORDS["en"]("simulate.crew.tricks", n=n) == said


def test_english_agrees_in_number_and_lists_are_joined():
    assert [WORDS["en"]("ceremony.points", n=n) for n in (1, 2)] == ["1 point", "2 points"]
    assert WORDS["zh-Hant"]("phone.watchers", names=["小明", "{n}"]) == "旁觀中：小明、{n}"


@pytest.mark.parametrize(("name", "expected"), [("zh_TW.UTF-8", "zh-Hant"), ("en_US", "en"), ("C", "en")])
def test_the_command_line_follows_the_system(monkeypatch, name, expected):
    monkeypatch.setenv("LC_MESSAGES", name)
    assert system_language() == expected
