"""The Village's cards as the rows of a spreadsheet."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, cast

from msgspec.structs import replace

from workshop.box.columns import Vocabulary, fold, same_name
from workshop.box.workbook import CardRow, Gallery, Reference, Values, WorkbookFormat
from workshop.games.village import checks, pictures
from workshop.games.village.pack import standard_pack
from workshop.games.village.stories import WEB_ADDRESS
from workshop.games.village.wording import Wording
from workshop.games.village.workbook_columns import (
    ACTION_WORDS,
    CATEGORY_WORDS,
    EFFECT_WORDS,
    EVENT_SHEET,
    FORCE_SHEET,
    JOB_SHEET,
    JOB_WORDS,
    PICTURE_WORDS,
    PROJECT_SHEET,
)
from workshop.language import Words
from workshop.packs.rows import plain
from workshop.rules.village.cards import (
    VOCABULARY,
    Action,
    Card,
    Category,
    Effect,
    Event,
    Force,
    Job,
    Need,
    Pack,
    Picture,
    Project,
)

TRACKS_AND_GOAL = re.compile(r"((?: -)?\d+) ?[/⁄∕] ?(\d+)")
BETWEEN_NEEDS = re.compile(r"[;,、。|]")


def read(sheets: Mapping[str, list[CardRow]], before: Pack) -> Pack:
    parts: dict[str, Any] = {}
    if "jobs" in sheets:
        parts["jobs"] = _jobs(sheets["jobs"])
    renamed = Vocabulary({job.id: job.name for job in parts.get("jobs", before.jobs)})
    if "projects" in sheets:
        parts["projects"] = tuple(_project(row, renamed, before) for row in sheets["projects"])
    for part, on, card in (("forces", "force", Force), ("events", "event", Event)):
        if part in sheets:
            parts[part] = tuple(
                card(
                    _id(row),
                    row.text("name"),
                    _effect(row, on, renamed),
                    row.whole("count", blank=1, stand_in=1),
                )
                for row in sheets[part]
            )
    pack = replace(before, **parts)
    rows = {card.id: row for part in parts for card, row in zip(parts[part], sheets[part], strict=False)}
    return pictures.with_pictures(
        pack, {id: _picture(id, rows.get(id), pack, before) for id in pictures.pictured(pack)}
    )


def _picture(id: str, row: CardRow | None, pack: Pack, before: Pack) -> Picture:
    """A workbook holds no images and may be older than the console's choices, so it takes none away."""
    renumbered = (
        each
        for each in before.pictures
        if each.id not in pack.card and same_name(before.card[each.id].name, pack.card[id].name)
    )
    picture = replace(before.picture.get(id) or next(renumbered, Picture(id)), id=id)
    # Not `typed`: Excel saves a picture that was placed in a cell as an error, which should stop nothing.
    if row is None or not (cell := row.cells.get("picture")):
        return picture
    if (standard := PICTURE_WORDS.find(cell)) is None:
        row.note("picture", "pack.note.picture")
        return picture
    if picture.image:
        row.note("picture", "pack.note.image_kept")
        return picture
    return Picture(id, standard)


def _id(row: CardRow) -> str:
    if typed := row.typed("id"):
        return plain(typed).replace(" ", "_")
    return "_".join(re.findall(r"\w+", plain(row.text("name").en)))[: checks.MAX_ID]


def _job(typed: str, renamed: Vocabulary) -> str:
    """An unknown job is kept as typed, for the checks to name."""
    return JOB_WORDS.find(typed) or renamed.find(typed) or typed


def _jobs(rows: list[CardRow]) -> tuple[Job, ...]:
    """A job whose row was deleted has no cards."""
    jobs = [
        Job(
            row.choice("id", JOB_WORDS, required=True) or "", row.text("name"), row.whole("count", stand_in=1)
        )
        for row in rows
    ]
    listed = {job.id for job in jobs}
    return (*jobs, *(replace(job, count=0) for job in standard_pack().jobs if job.id not in listed))


def _project(row: CardRow, renamed: Vocabulary, before: Pack) -> Project:
    project = Project(
        id=_id(row),
        name=row.text("name"),
        category=cast("Category", row.choice("category", CATEGORY_WORDS, required=True) or "data"),
        initiator_points=row.whole("initiator_points"),
        best_points=row.whole("best_points"),
        needs=tuple(_needs(row, renamed)),
        about=row.text("about"),
        story=story if (story := row.text("story")).zh else None,
        link=row.typed("link"),
    )
    if project.link and not WEB_ADDRESS.fullmatch(project.link):
        row.note("link", "pack.note.link")
    usual = before.project.get(project.id) or standard_pack().project.get(project.id)
    if usual and same_name(project.name, usual.name):
        kept = {
            field: getattr(usual, field) for field in ("about", "story", "link") if not row.has_text(field)
        }
        return replace(project, **kept)
    return project


def _needs(row: CardRow, renamed: Vocabulary) -> list[Need]:
    """`engineer 4/9; writer 1/3`. The numbers end a need, so any separator between needs will do."""
    *pieces, tail = TRACKS_AND_GOAL.split(plain(row.typed("needs")))
    needs, stray = [], [tail]
    for before, tracks, goal in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        *others, job = BETWEEN_NEEDS.split(before)
        stray += others
        if fold(job):
            needs.append(Need(_job(job.strip(" :"), renamed), int(tracks), int(goal)))
        else:
            stray.append(f"{tracks}/{goal}")
    if unclear := [piece.strip(" ;,、") for piece in stray if fold(piece)]:
        (row.fault if needs else row.give_up)("needs", "pack.village.need_form", pieces=unclear)
    return needs


def _effect(row: CardRow, on: str, renamed: Vocabulary) -> Effect:
    return Effect(
        kind=EFFECT_WORDS[on].find(row.typed("effect")) or "",
        amount=row.whole("amount", blank=0),
        category=cast("Category | None", row.choice("category", CATEGORY_WORDS)),
        action=cast("Action | None", row.choice("action", ACTION_WORDS)),
        job=_job(row.typed("job"), renamed) or None,
    )


def write(pack: Pack, words: Words) -> dict[str, list[Values]]:
    chosen = {
        each.id: words.of(PICTURE_WORDS.names[each.standard]) for each in pack.pictures if each.standard
    }
    return {
        part: [{**_values(card, words), "picture": chosen.get(card.id)} for card in getattr(pack, part)]
        for part in checks.PARTS
    }


def _values(card: Card, words: Words) -> Values:
    def said(vocabulary: Vocabulary, id: str | None) -> str | None:
        return words.of(vocabulary.names[id]) if id else None

    named = {"id": card.id, "name_zh": card.name.zh, "name_en": card.name.en}
    if isinstance(card, Project):
        needs = (f"{said(JOB_WORDS, need.job)} {need.tracks}/{need.goal}" for need in card.needs)
        return {
            **named,
            "category": said(CATEGORY_WORDS, card.category),
            "initiator_points": card.initiator_points,
            "best_points": card.best_points,
            "needs": words.join(needs),
            "about_zh": card.about.zh,
            "about_en": card.about.en,
            "story_zh": card.story.zh if card.story else None,
            "story_en": card.story.en if card.story else None,
            "link": card.link,
        }
    if isinstance(card, Job):
        return {**named, "id": said(JOB_WORDS, card.id), "count": card.count}
    return {
        **named,
        "count": card.count,
        "effect": words(f"pack.effect.{card.effect.kind}"),
        "amount": card.effect.amount or None,
        "category": said(CATEGORY_WORDS, card.effect.category),
        "action": said(ACTION_WORDS, card.effect.action),
        "job": said(JOB_WORDS, card.effect.job),
    }


def reference(words: Words) -> Reference:
    header = [words(f"pack.reference.{name}") for name in ("for", "choose", "fill", "example")]
    rows = [*_effect_rows("force", words), *_effect_rows("event", words)]
    return Reference(words("pack.reference.effects"), (12, 32, 40, 90), [header, *rows])


def _effect_rows(on: str, words: Words) -> Iterator[list[str]]:
    for kind, name in EFFECT_WORDS[on].names.items():
        usage = VOCABULARY[kind]
        fill = [
            words(f"pack.reference.fill_{field}", most=checks.AMOUNTS[kind][-1])
            for field in usage.needs + usage.may_have
        ]
        samples = {"amount": 2, "action": "recruit", "job": "engineer"}
        effect = Effect(kind, **{field: samples[field] for field in usage.needs})  # type: ignore[arg-type]
        card = (Event if on == "event" else Force)(kind, name, effect)
        example = Wording(replace(standard_pack(), **{f"{on}s": (card,)}), words).text(kind)
        yield [words(f"pack.sheet.{on}s"), words.of(name), words.join(fill) or "—", example]


WORKBOOK = WorkbookFormat(
    (PROJECT_SHEET, JOB_SHEET, FORCE_SHEET, EVENT_SHEET),
    read,
    write,
    reference,
    checks.faults,
    checks.counts,
    ("village.kit.credit.game", "village.kit.credit.licence"),
    Gallery(pictures.standard_art, pictures.give, pictures.chosen, pictures.with_images, pictures.count),
)
