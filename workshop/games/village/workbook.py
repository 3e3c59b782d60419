"""The Village's cards as the rows of a spreadsheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any, cast

from msgspec.structs import replace

from workshop.box.columns import Vocabulary, fold, same_name
from workshop.box.licences import LICENCE_WORDS
from workshop.box.workbook import CardRow, Gallery, Reference, Values, WorkbookFormat
from workshop.games.village import checks, pictures
from workshop.games.village.pack import (
    categories_of,
    edition_of,
    editions,
    standard_categories,
    standard_pack,
)
from workshop.games.village.renaming import credit
from workshop.games.village.stories import WEB_ADDRESS
from workshop.games.village.wording import Wording
from workshop.games.village.workbook_columns import (
    ACTION_WORDS,
    BETWEEN_NEEDS,
    CATEGORY_SHEET,
    CATEGORY_WORDS,
    EDITION_SHEET,
    EFFECT_WORDS,
    EVENT_SHEET,
    FORCE_SHEET,
    JOB_SHEET,
    JOB_WORDS,
    PICTURE_WORDS,
    PROJECT_SHEET,
    TRACKS_AND_GOAL,
    category_words,
    job_words,
)
from workshop.language import Words
from workshop.packs.images import file_name, is_file_name
from workshop.packs.rows import plain
from workshop.rules.text import Text
from workshop.rules.village.cards import (
    CATEGORIES,
    VOCABULARY,
    Action,
    Card,
    Category,
    CategoryName,
    Edition,
    Effect,
    Event,
    Force,
    Job,
    Need,
    Pack,
    Picture,
    Project,
)


class _Names:
    """Finds a job or a category by its standard name, by the file's, or by the one that it had before."""

    def __init__(self, *packs: Pack) -> None:
        self._jobs = [JOB_WORDS, *(Vocabulary({job.id: job.name for job in pack.jobs}) for pack in packs)]
        self._categories = [
            CATEGORY_WORDS,
            *(Vocabulary({each.id: each.name for each in categories_of(pack)}) for pack in packs),
        ]
        self._choices = list(category_words(packs[0]).names.values())

    def job(self, typed: str) -> str:
        """Returns a job's id. An unknown job is kept as typed, for the checks to name."""
        return _first(self._jobs, typed) or typed

    def category(self, row: CardRow, *, required: bool = False) -> Category | None:
        typed = row.typed("category")
        found = _first(self._categories, typed)
        if found is None and (typed or required):
            row.give_up("category", "pack.village.unknown_category", choices=self._choices)
        return cast("Category | None", found)


def _first(vocabularies: Sequence[Vocabulary], typed: str) -> str | None:
    return next(filter(None, (each.find(typed) for each in vocabularies)), None) if fold(typed) else None


def read(sheets: Mapping[str, list[CardRow]], before: Pack) -> Pack:
    readers = {"jobs": _jobs, "categories": _categories, "edition": _edition}
    parts: dict[str, Any] = {part: reader(sheets[part]) for part, reader in readers.items() if part in sheets}
    renamed = _Names(replace(before, **parts), before)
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
    rows = _rows(pack, sheets)
    return pictures.with_pictures(
        pack, {id: _picture(id, rows.get(id), pack, before) for id in pictures.pictured(pack)}
    )


def _rows(pack: Pack, sheets: Mapping[str, list[CardRow]]) -> dict[str, CardRow]:
    """Returns the rows that a pack was read from, by their pictures' ids."""
    rows = {
        card.id: row
        for part in checks.PARTS
        for card, row in zip(getattr(pack, part), sheets.get(part, ()), strict=False)
    }
    for row in sheets.get("categories", ()):
        if category := CATEGORY_WORDS.find(row.cells.get("category", "")):
            rows[pictures.of_category(category)] = row
    return rows


def attach(pack: Pack, sheets: Mapping[str, list[CardRow]], image: Callable[[CardRow], bytes | None]) -> Pack:
    found = {id: Picture(id, image=data) for id, row in _rows(pack, sheets).items() if (data := image(row))}
    return pictures.with_pictures(pack, pack.picture | found)


def _optional(row: CardRow, name: str) -> Text | None:
    return text if (text := row.text(name)).zh else None


def _name(row: CardRow, usual: Iterable[Text]) -> Text:
    """Reads a name. If she changed one language of a `usual` name and left the other, hers serves both."""
    name, pairs = row.text("name"), list(usual)
    if name not in pairs:
        if any(name.en == each.en for each in pairs):
            return Text(name.zh, name.zh)
        if any(name.zh == each.zh for each in pairs):
            return Text(name.en, name.en)
    return name


def _shipped() -> tuple[Pack, ...]:
    return standard_pack(), *editions().values()


def _categories(rows: list[CardRow]) -> tuple[CategoryName, ...]:
    """Reads the categories. A category whose row was deleted is the standard one."""
    named = []
    for row, usual in zip(rows, cycle(CATEGORIES)):
        id = row.choice("category", CATEGORY_WORDS, required=True) or usual
        name = _name(row, (each.name for pack in _shipped() for each in categories_of(pack) if each.id == id))
        named.append(CategoryName(cast("Category", id), name, _optional(row, "about")))
    named += [each for each in standard_categories() if all(each.id != own.id for own in named)]
    return () if Counter(named) == Counter(standard_categories()) else tuple(named)


def _edition(rows: list[CardRow]) -> tuple[Edition, ...]:
    titles = [edition_of(pack).name for pack in _shipped()]
    found = tuple(
        Edition(_name(row, titles), _optional(row, "author"), row.choice("licence", LICENCE_WORDS) or "")
        for row in rows
    )
    return () if found == (edition_of(standard_pack()),) else found


def _picture(id: str, row: CardRow | None, pack: Pack, before: Pack) -> Picture:
    """Reads a row's picture.

    A workbook only names its images and may be older than the console's choices, so it takes none away.
    """
    renumbered = (
        each
        for each in before.pictures
        if id in pack.card and each.id in before.card and each.id not in pack.card
        if same_name(before.card[each.id].name, pack.card[id].name)
    )
    picture = replace(before.picture.get(id) or next(renumbered, Picture(id)), id=id)
    if id in before.picture and _has_its_name_back(id, pack, before):
        picture = Picture(id)
    # Not `typed`: Excel saves a picture that was placed in a cell as an error, which should stop nothing.
    if row is None or not (cell := row.cells.get("picture")):
        return picture
    if is_file_name(cell):  # one that is new to her comes with a .zip file, through `attach`
        return Picture(id, image=image) if (image := pictures.images(before).get(cell)) else picture
    if (standard := PICTURE_WORDS.find(cell)) is None:
        row.note("picture", "pack.note.picture")
        return picture
    if picture.image:
        row.note("picture", "pack.note.image_kept")
        return picture
    return Picture(id, standard)


def _has_its_name_back(id: str, pack: Pack, before: Pack) -> bool:
    """Whether a job or category has its standard name again, and so should lose the teacher's picture."""
    usual, now, was = (pictures.pictured(each).get(id) for each in (standard_pack(), pack, before))
    return isinstance(usual, Job | CategoryName) and bool(now and was and was.name != now.name == usual.name)


def _id(row: CardRow) -> str:
    if typed := row.typed("id"):
        return plain(typed).replace(" ", "_")
    return "_".join(re.findall(r"\w+", plain(row.text("name").en)))[: checks.MAX_ID]


def _jobs(rows: list[CardRow]) -> tuple[Job, ...]:
    """Reads the jobs. A job whose row was deleted has no cards."""
    jobs = []
    for row in rows:
        id = row.choice("id", JOB_WORDS, required=True) or ""
        name = _name(row, (pack.job[id].name for pack in _shipped() if id in pack.job))
        jobs.append(Job(id, name, row.whole("count", stand_in=1)))
    listed = {job.id for job in jobs}
    return (*jobs, *(replace(job, count=0) for job in standard_pack().jobs if job.id not in listed))


def _project(row: CardRow, renamed: _Names, before: Pack) -> Project:
    project = Project(
        id=_id(row),
        name=row.text("name"),
        category=renamed.category(row, required=True) or "data",
        initiator_points=row.whole("initiator_points"),
        best_points=row.whole("best_points"),
        needs=tuple(_needs(row, renamed)),
        about=row.text("about"),
        story=_optional(row, "story"),
        credit=_optional(row, "credit"),
        link=row.typed("link"),
    )
    if project.link and not WEB_ADDRESS.fullmatch(project.link):
        row.note("link", "pack.note.link")
    usual = before.project.get(project.id) or standard_pack().project.get(project.id)
    if usual and same_name(project.name, usual.name):
        kept = {
            field: getattr(usual, field)
            for field in ("about", "story", "link", "credit")
            if not row.has_text(field)
        }
        return replace(project, **kept)
    return project


def _needs(row: CardRow, renamed: _Names) -> list[Need]:
    """Reads needs such as `engineer 4/9; writer 1/3`. The numbers end a need, so any separator will do."""
    *pieces, tail = TRACKS_AND_GOAL.split(plain(row.typed("needs")))
    needs, stray = [], [tail]
    for before, tracks, goal in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        *others, job = BETWEEN_NEEDS.split(before)
        stray += others
        if fold(job):
            needs.append(Need(renamed.job(job.strip(" :")), int(tracks), int(goal)))
        else:
            stray.append(f"{tracks}/{goal}")
    if unclear := [piece.strip(" ;,、") for piece in stray if fold(piece)]:
        (row.fault if needs else row.give_up)("needs", "pack.village.need_form", pieces=unclear)
    return needs


def _effect(row: CardRow, on: str, renamed: _Names) -> Effect:
    return Effect(
        kind=EFFECT_WORDS[on].find(row.typed("effect")) or "",
        amount=row.whole("amount", blank=0),
        category=renamed.category(row),
        action=cast("Action | None", row.choice("action", ACTION_WORDS)),
        job=renamed.job(row.typed("job")) or None,
    )


def write(pack: Pack, words: Words) -> dict[str, list[Values]]:
    chosen = {
        each.id: file_name(each.image) if each.image else words.of(PICTURE_WORDS.names[each.standard])
        for each in pack.pictures
    }
    cards: dict[str, list[Values]] = {
        part: [{**_values(card, pack, words), "picture": chosen.get(card.id)} for card in getattr(pack, part)]
        for part in checks.PARTS
    }
    cards["categories"] = [
        {
            "category": words.of(CATEGORY_WORDS.names[each.id]),
            **_cells(name=each.name, about=each.about),
            "picture": chosen.get(pictures.of_category(each.id)),
        }
        for each in categories_of(pack)
    ]
    edition = edition_of(pack)
    licence = words.of(LICENCE_WORDS.names[edition.licence]) if edition.licence else None
    return cards | {"edition": [{**_cells(name=edition.name, author=edition.author), "licence": licence}]}


def _cells(**texts: Text | None) -> Values:
    """Returns each text's two columns."""
    return {f"{name}_{to}": getattr(text, to, None) for name, text in texts.items() for to in ("zh", "en")}


def _values(card: Card, pack: Pack, words: Words) -> Values:
    def said(vocabulary: Vocabulary, id: str | None) -> str | None:
        return words.of(vocabulary.names[id]) if id else None

    named = {"id": card.id, **_cells(name=card.name)}
    if isinstance(card, Project):
        needs = (f"{said(job_words(pack), need.job)} {need.tracks}/{need.goal}" for need in card.needs)
        return {
            **named,
            "category": said(category_words(pack), card.category),
            "initiator_points": card.initiator_points,
            "best_points": card.best_points,
            "needs": words.join(needs),
            **_cells(about=card.about, story=card.story, credit=card.credit),
            "link": card.link,
        }
    if isinstance(card, Job):
        return {**named, "id": said(JOB_WORDS, card.id), "count": card.count}
    return {
        **named,
        "count": card.count,
        "effect": words(f"pack.effect.{card.effect.kind}"),
        "amount": card.effect.amount or None,
        "category": said(category_words(pack), card.effect.category),
        "action": said(ACTION_WORDS, card.effect.action),
        "job": said(job_words(pack), card.effect.job),
    }


def about(pack: Pack, words: Words) -> list[str]:
    names = [category.name for category in pack.categories]
    categories = [words("pack.holds.categories", names=names)] if names else []
    return categories + [credit(edition, words) for edition in pack.edition]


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
    (PROJECT_SHEET, JOB_SHEET, FORCE_SHEET, EVENT_SHEET, CATEGORY_SHEET, EDITION_SHEET),
    read,
    write,
    reference,
    checks.faults,
    checks.counts,
    ("village.kit.credit.game", "village.kit.credit.licence"),
    Gallery(
        pictures.standard_art,
        pictures.give,
        pictures.chosen,
        pictures.of_row,
        pictures.with_images,
        pictures.count,
        attach,
    ),
    about,
)
