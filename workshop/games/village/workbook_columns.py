"""The columns of the Village's sheets, and the words that their cells accept."""

from dataclasses import replace
from itertools import permutations

from workshop.box.columns import NAME, Column, SheetFormat, Vocabulary, bilingual
from workshop.box.editing import Editing, Number, Option
from workshop.games.village.checks import COUNTS, MAX_TRACKS, POINTS
from workshop.games.village.pack import standard_pack
from workshop.games.village.pictures import pictured
from workshop.language import translations
from workshop.rules.village.cards import ACTIONS, CATEGORIES, TOP_POSITION, VOCABULARY, Pack, Project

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
PICTURE_WORDS = Vocabulary({id: card.name for id, card in pictured(standard_pack()).items()})

_NEED = (
    Number("pack.village.tracks", range(1, MAX_TRACKS + 1), 1),
    Number("pack.village.goal", range(1, MAX_TRACKS * TOP_POSITION + 1), 3),
)


def _jobs(pack: Pack) -> dict[str, Option]:
    return {job.id: Option(job.name, job.id, _NEED) for job in pack.jobs}


def _needs(project: Project) -> list[tuple[str, int, int]]:
    return [(need.job, need.tracks, need.goal) for need in project.needs]


def _for_effects(field: str) -> Editing:
    """The column is offered only with an effect that reads it."""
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
_LINK = Column("link", "pack.column.link", "pack.help.link", ("url", "網址"), 36, False, extra=True)


def _count(required: bool) -> Column:
    return Column("count", "pack.column.count", "pack.help.count", _COUNT_WORDS, 9, required, numbers=COUNTS)


def _category(help: str, required: bool) -> Column:
    aliases = ("type", "分類", "種類", "類型", "專案類別")
    editing = Editing() if required else _for_effects("category")
    return Column(
        "category", "pack.column.category", help, aliases, 19, required, CATEGORY_WORDS, editing=editing
    )


def _points(name: str, former: str, *aliases: str) -> Column:
    """`former` is the Chinese heading in older workbooks, which may stand beside the English one."""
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
            editing=replace(_for_effects("job"), options=_jobs),
        ),
        _PICTURE,
    ),
)
