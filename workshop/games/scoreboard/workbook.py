"""A teacher's events as the rows of a spreadsheet."""

from collections.abc import Iterator, Mapping

from workshop.box.columns import NAME, SheetFormat, bilingual
from workshop.box.faults import Fault
from workshop.box.workbook import CardRow, Values, WorkbookFormat
from workshop.language import Words
from workshop.packs.checks import MAX_CARDS, Place, too_many
from workshop.rules.scoreboard.cards import Event, Pack

_ABOUT = bilingual("about", "scoreboard.workbook.about", 60, ("說明", "text"), ("內容", "what happens"))
_EVENTS = SheetFormat("events", "pack.sheet.events", "scoreboard.workbook.events", (*NAME, *_ABOUT))


def _read(sheets: Mapping[str, list[CardRow]], before: Pack) -> Pack:
    return Pack(tuple(Event(row.text("name"), row.text("about")) for row in sheets["events"]))


def _write(pack: Pack, words: Words) -> dict[str, list[Values]]:
    return {
        "events": [
            {
                "name_zh": one.name.zh,
                "name_en": one.name.en,
                "about_zh": one.about.zh,
                "about_en": one.about.en,
            }
            for one in pack.events
        ]
    }


def _faults(pack: Pack) -> Iterator[Fault]:
    yield from too_many(len(pack.events))
    if not pack.events:
        yield Fault("scoreboard.workbook.no_events", part="events")
    for index, event in enumerate(pack.events[:MAX_CARDS]):
        yield from Place("events", index).name(event.name)
        yield from Place("events", index).text("about", event.about)


def _counts(pack: Pack) -> dict[str, int]:
    return {"events": len(pack.events)}


WORKBOOK = WorkbookFormat((_EVENTS,), _read, _write, None, _faults, _counts, ("scoreboard.kit.credit",))
