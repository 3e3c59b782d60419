"""Star Expedition's missions as the rows of a spreadsheet."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from workshop.box.columns import NAME, Column, SheetFormat, Vocabulary, bilingual, same_name
from workshop.box.editing import Editing, Number, Option
from workshop.box.workbook import CardRow, Reference, Values, WorkbookFormat
from workshop.games.expedition import checks
from workshop.games.expedition.pack import standard_pack
from workshop.games.expedition.wording import ExpeditionWording
from workshop.language import Words, translations
from workshop.packs.rows import plain, whole_number
from workshop.rules.expedition.cards import TASK_CARDS, tricks_for
from workshop.rules.expedition.marks import LAST, MARKS
from workshop.rules.expedition.missions import RULES, SEATS, Mission, Pack
from workshop.rules.text import Text

RULE_WORDS = Vocabulary({rule: translations()[f"expedition.rule.{rule}.name"] for rule in RULES})
LONGEST_RULE_NAME = 3  # in words
LAST_WORDS = ("ω", "omega", "最後", "最後一個")
NOTHING = ("-", "–", "—", "none", "無")
_DELAY = Number("pack.expedition.trick", range(1, tricks_for(SEATS[0]) + 1), 3)


def _mark_options(pack: Pack) -> dict[str, Option]:
    last = translations()["pack.expedition.last"]
    return {mark: Option(last if mark == LAST else Text(mark, mark)) for mark in MARKS}


def _rule_options(pack: Pack) -> dict[str, Option]:
    return {
        rule: Option(name, f"rule-{rule}", (_DELAY,) if rule == "delay" else ())
        for rule, name in RULE_WORDS.names.items()
    }


_MARKS = Editing(options=_mark_options, items=lambda mission: [(mark,) for mark in mission.marks])
_RULES = Editing(options=_rule_options, items=lambda mission: [(*rule.split(":"),) for rule in mission.rules])

MISSION_SHEET = SheetFormat(
    "missions",
    "pack.sheet.missions",
    "pack.help.missions",
    (
        Column(
            "number",
            "pack.column.number",
            "pack.help.number",
            aliases=("mission", "no", "id", "編號", "關卡編號", "任務編號", "代號"),
            width=9,
            numbers=checks.NUMBERS,
            editing=Editing(filled="place"),
        ),
        *NAME,
        Column(
            "tasks",
            "pack.column.tasks",
            "pack.help.tasks",
            aliases=("任務", "任務數量"),
            width=9,
            numbers=range(1, len(TASK_CARDS) + 1),
        ),
        Column(
            "marks", "pack.column.marks", "pack.help.marks", ("mark", "順序標記", "順序"), 16, editing=_MARKS
        ),
        Column(
            "rules",
            "pack.column.rules",
            "pack.help.rules",
            ("rule", "特殊規則"),
            28,
            choices=RULE_WORDS,
            editing=_RULES,
        ),
        *bilingual("story", "pack.help.story", 56, ("說明", "description")),
    ),
)


def read(sheets: Mapping[str, list[CardRow]], before: Pack) -> Pack:
    rows = sheets["missions"]
    rows.sort(key=lambda row: row.whole("number"))  # in place: a fault finds its row by the mission's index
    return Pack(tuple(_mission(row, before) for row in rows))


def _mission(row: CardRow, before: Pack) -> Mission:
    marks, rules = (plain(row.typed(column)) for column in ("marks", "rules"))
    mission = Mission(
        number=row.whole("number"),
        name=row.text("name"),
        story=row.text("story"),
        tasks=row.whole("tasks"),
        marks=() if marks in NOTHING else tuple(_marks(marks)),
        rules=() if rules in NOTHING else tuple(_rules(rules)),
    )
    return mission if row.has_text("story") else _with_its_story(mission, before)


def _with_its_story(mission: Mission, before: Pack) -> Mission:
    """Gives an unchanged mission its story back.

    A story hints at marks and rules, so a changed one has none.
    """
    for usual in (*before.missions, *standard_pack().missions):
        alike = (usual.tasks, usual.marks, usual.rules) == (mission.tasks, mission.marks, mission.rules)
        if alike and same_name(usual.name, mission.name):
            return replace(mission, story=usual.story)
    return mission


def _marks(typed: str) -> Iterator[str]:
    for mark in re.findall(r">+|[^\s,;、>]+", typed):
        yield LAST if mark in LAST_WORDS else str(whole_number(mark) or mark)


def _rules(typed: str) -> list[str]:
    """Splits a cell into rules.

    A name may be several words, and a number belongs to the rule before it. Unknown words are kept.
    """
    words = re.findall(r"-?\d+|[^\W\d]+", typed) or typed.split()
    rules: list[str] = []
    while words:
        length = next((n for n in range(LONGEST_RULE_NAME, 1, -1) if RULE_WORDS.find("".join(words[:n]))), 1)
        name, words = "".join(words[:length]), words[length:]
        if rules and name.lstrip("-").isdigit():
            rules[-1] += f":{name}"
        elif not (rule := RULE_WORDS.find(name)) and rules and rules[-1].partition(":")[0] not in RULES:
            rules[-1] += f" {name}"  # one unknown phrase is one fault
        else:
            rules.append(rule or name)
    return rules


def write(pack: Pack, words: Words) -> dict[str, list[Values]]:
    return {"missions": [_values(mission, words) for mission in pack.missions]}


def _values(mission: Mission, words: Words) -> Values:
    return {
        "number": mission.number,
        "name_zh": mission.name.zh,
        "name_en": mission.name.en,
        "tasks": mission.tasks,
        "marks": " ".join(_said_mark(mark, words) for mark in mission.marks),
        "rules": words.join(_said_rule(rule, words) for rule in mission.rules),
        "story_zh": mission.story.zh,
        "story_en": mission.story.en,
    }


def _said_mark(mark: str, words: Words) -> str:
    return words("pack.expedition.last") if mark == LAST else mark


def _said_rule(rule: str, words: Words) -> str:
    name, _, trick = rule.partition(":")
    return f"{words.of(RULE_WORDS.names[name])} {trick}".strip()


def reference(words: Words) -> Reference:
    wording = ExpeditionWording(standard_pack(), words)
    rules = [f"{rule}:3" if rule == "delay" else rule for rule in RULES]
    rows = [
        [words(f"pack.reference.{name}") for name in ("column", "type", "meaning")],
        *([words("pack.column.marks"), _said_mark(mark, words), wording.mark(mark)] for mark in MARKS),
        *([words("pack.column.rules"), _said_rule(rule, words), wording.rule(rule).text] for rule in rules),
    ]
    return Reference(words("pack.reference.marks_and_rules"), (12, 24, 100), rows)


WORKBOOK = WorkbookFormat(
    (MISSION_SHEET,), read, write, reference, checks.faults, checks.counts, ("expedition.credits",)
)
