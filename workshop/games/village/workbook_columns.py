"""The columns of the Village's sheets, and the words that their cells accept."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import permutations

from workshop.box.columns import NAME, Column, SheetFormat, Vocabulary, bilingual, fold
from workshop.box.editing import Editing, Number, Option
from workshop.box.licences import LICENCE_WORDS
from workshop.games.village.checks import COUNTS, MAX_TRACKS, POINTS
from workshop.games.village.pack import categories_of, standard_pack
from workshop.games.village.pictures import standard_names
from workshop.language import translations
from workshop.packs.rows import plain
from workshop.rules.text import Text
from workshop.rules.village.cards import ACTIONS, CATEGORIES, TOP_POSITION, VOCABULARY, Pack, Project

TRACKS_AND_GOAL = re.compile(r"((?: -)?\d+) ?[/⁄∕] ?(\d+)")
BETWEEN_NEEDS = re.compile(r"[;,、。|]")

CATEGORY_WORDS = Vocabulary(
    {category: translations()[f"village.category.{category}"] for category in CATEGORIES},
    {"data": ["資料"], "gov": ["government", "open gov", "政府"], "source": ["原始碼", "開源", "開放源碼"]},
)
ACTION_WORDS = Vocabulary(
    {action: translations()[f"village.action.{action}"] for action in ACTIONS},
    {"start": ["發起"], "recruit": ["招募"], "contribute": ["貢獻"], "force": ["源力", "源力卡"]},
)
JOB_WORDS = Vocabulary(
    {job.id: job.name for job in standard_pack().jobs},
    {job.id: [f"{job.id}s"] for job in standard_pack().jobs},
)
EFFECT_WORDS = {
    on: Vocabulary(
        {kind: translations()[f"pack.effect.{kind}"] for kind, usage in VOCABULARY.items() if on in usage.on}
    )
    for on in ("event", "force")
}
PICTURE_WORDS = Vocabulary(standard_names())


@lru_cache(maxsize=8)
def job_words(pack: Pack) -> Vocabulary:
    return _as_written(JOB_WORDS, {job.id: job.name for job in pack.jobs})


@lru_cache(maxsize=8)
def category_words(pack: Pack) -> Vocabulary:
    return _as_written(CATEGORY_WORDS, {category.id: category.name for category in categories_of(pack)})


def _as_written(standard: Vocabulary, names: Mapping[str, Text]) -> Vocabulary:
    """Returns a pack's own names, except any that would be misread: a standard name always wins."""
    own = Vocabulary(names)

    def written(id: str, name: str, usual: str) -> str:
        splits = TRACKS_AND_GOAL.search(plain(name)) or BETWEEN_NEEDS.search(plain(name))
        return name if fold(name) and not splits and (standard.find(name) or own.find(name)) == id else usual

    pairs = ((id, names.get(id, usual), usual) for id, usual in standard.names.items())
    return Vocabulary(
        {
            id: Text(written(id, name.zh, usual.zh), written(id, name.en, usual.en))
            for id, name, usual in pairs
        }
    )


_NEED = (
    Number("pack.village.tracks", range(1, MAX_TRACKS + 1), 1),
    Number("pack.village.goal", range(1, MAX_TRACKS * TOP_POSITION + 1), 3),
)


def _jobs(pack: Pack) -> dict[str, Option]:
    return {job.id: Option(job.name, job.id, _NEED) for job in pack.jobs}


def _needs(project: Project) -> list[tuple[str, int, int]]:
    return [(need.job, need.tracks, need.goal) for need in project.needs]


def _for_effects(field: str) -> Editing:
    """Has the editor offer a column only with an effect that reads it."""
    kinds = {kind for kind, usage in VOCABULARY.items() if field in usage.needs + usage.may_have}
    return Editing(only_for=("effect", kinds))


_AN_ID = Editing(filled="id")
_ID_WORDS = ("編號", "代碼", "識別碼", "code")
_ID = Column("id", "pack.column.id", "pack.help.id", _ID_WORDS, width=18, required=False, editing=_AN_ID)
_COUNT_WORDS = ("cards", "copies", "quantity", "數量")
_AMOUNT = Column(
    "amount",
    "pack.column.amount",
    "pack.help.amount",
    width=10,
    required=False,
    numbers=POINTS[1:],
    editing=_for_effects("amount"),
)
_PICTURE = Column(
    "picture",
    "pack.column.picture",
    "pack.help.picture",
    ("image", "圖案", "插圖"),
    28,
    False,
    PICTURE_WORDS,
    extra=True,
)
_STORY = (replace(column, extra=True) for column in bilingual("story", "pack.help.project_story", 56))
_CREDIT = (replace(column, extra=True) for column in bilingual("credit", "pack.help.credit", 36))
_LINK = Column("link", "pack.column.link", "pack.help.link", ("url", "網址"), 36, False, extra=True)


def _count(required: bool) -> Column:
    return Column("count", "pack.column.count", "pack.help.count", _COUNT_WORDS, 9, required, numbers=COUNTS)


def _category(help: str, required: bool) -> Column:
    aliases = ("type", "分類", "種類", "類型", "專案類別")
    return Column(
        "category",
        "pack.column.category",
        help,
        aliases,
        19,
        required,
        CATEGORY_WORDS,
        own_choices=category_words,
        editing=Editing() if required else _for_effects("category"),
    )


def _names(help: str) -> list[Column]:
    return [replace(column, help=column.help and help) for column in NAME]


def _points(name: str, former: str, *aliases: str) -> Column:
    """Makes a column of points.

    `former` is the Chinese heading in older workbooks, which may stand beside the English one.
    """
    title = f"pack.column.{name}"
    pairs = (a + b for other in (name, translations()[title].en) for a, b in permutations((former, other)))
    return Column(name, title, f"pack.help.{name}", (former, *pairs, *aliases), 16, numbers=POINTS)


def _effect(on: str) -> Column:
    return Column(
        "effect", f"pack.column.{on}_effect", "pack.help.effect", ("效果",), 32, True, EFFECT_WORDS[on]
    )


PROJECT_SHEET = SheetFormat(
    "projects",
    "pack.sheet.projects",
    "pack.help.projects",
    (
        _ID,
        *NAME,
        _category("pack.help.category", required=True),
        _points("initiator_points", "發起者積分", "initiator", "發起者", "發起人積分", "發起人分數"),
        _points("best_points", "最佳貢獻者積分", "best", "最佳貢獻者", "最佳貢獻積分", "最佳貢獻分數"),
        Column(
            "needs",
            "pack.column.needs",
            "pack.help.needs",
            ("需求", "所需人力", "需要人力", "需要", "人力"),
            48,
            editing=Editing(options=_jobs, items=_needs),
        ),
        *bilingual("about", "pack.help.about", 56, ("說明", "description"), ("描述", "text")),
        _PICTURE,
        *_STORY,
        _LINK,
        *_CREDIT,
    ),
)
JOB_SHEET = SheetFormat(
    "jobs",
    "pack.sheet.jobs",
    "pack.help.jobs",
    (
        Column(
            "id",
            "pack.column.job",
            "pack.help.job_id",
            ("代號", *_ID_WORDS),
            18,
            choices=JOB_WORDS,
            editing=_AN_ID,
        ),
        *NAME,
        _count(required=True),
        _PICTURE,
    ),
    fixed=True,
)
FORCE_SHEET = SheetFormat(
    "forces",
    "pack.sheet.forces",
    "pack.help.forces",
    (
        _ID,
        *NAME,
        _count(False),
        _effect("force"),
        _AMOUNT,
        _category("pack.help.effect_category", False),
        _PICTURE,
    ),
)
EVENT_SHEET = SheetFormat(
    "events",
    "pack.sheet.events",
    "pack.help.events",
    (
        *(
            _ID,
            *NAME,
            _count(False),
            _effect("event"),
            _AMOUNT,
            _category("pack.help.effect_category", False),
        ),
        Column(
            "action",
            "pack.column.action",
            "pack.help.action",
            (),
            19,
            False,
            ACTION_WORDS,
            editing=_for_effects("action"),
        ),
        Column(
            "job",
            "pack.column.job",
            "pack.help.job",
            (),
            14,
            False,
            JOB_WORDS,
            own_choices=job_words,
            editing=_for_effects("job"),
        ),
        _PICTURE,
    ),
)
CATEGORY_SHEET = SheetFormat(
    "categories",
    "pack.sheet.categories",
    "pack.help.categories",
    (
        replace(_category("pack.help.category_id", required=True), own_choices=None, editing=_AN_ID),
        *_names("pack.help.category_name"),
        *bilingual("about", "pack.help.category_about", 56),
        _PICTURE,
    ),
    rows=len(CATEGORIES),
    fixed=True,
)
EDITION_SHEET = SheetFormat(
    "edition",
    "pack.sheet.edition",
    "pack.help.edition",
    (
        *_names("pack.help.title"),
        *bilingual("author", "pack.help.author", 30),
        Column(
            "licence",
            "pack.column.licence",
            "pack.help.licence",
            ("license", "授權條款"),
            22,
            choices=LICENCE_WORDS,
            explained="licence.{}.allows",
        ),
    ),
    rows=1,
    fixed=True,
)
