"""What a campaign must meet, so that a crew can play it from its first mission to its last."""

from collections.abc import Iterator

from workshop.box.faults import Fault
from workshop.language import translations
from workshop.packs.checks import MAX_CARDS, Place, too_many
from workshop.rules.expedition import missions
from workshop.rules.expedition.missions import Pack

NUMBERS = range(1, MAX_CARDS + 1)


def counts(pack: Pack) -> dict[str, int]:
    return {"missions": len(pack.missions)}


def faults(pack: Pack) -> Iterator[Fault]:
    yield from too_many(len(pack.missions))
    if not pack.missions:
        yield Fault("pack.expedition.no_missions", part="missions")
    last = 0
    for index, mission in enumerate(pack.missions[:MAX_CARDS]):
        at = Place("missions", index)
        yield from at.within("number", mission.number, NUMBERS)
        if mission.number in NUMBERS:
            if mission.number == last:
                yield at.fault("number", "pack.expedition.repeated_number")
            elif mission.number != last + 1:
                yield at.fault("number", "pack.expedition.gap", n=last + 1)
            last = mission.number
        yield from at.name(mission.name)
        yield from at.text("story", mission.story)
        for field, refused in missions.faults(mission):
            details = refused.details
            if refused.reason == "expedition.fault.unknown_rule":  # as a workbook names them
                names = [translations()[f"expedition.rule.{rule}.name"] for rule in missions.RULES]
                details = {**details, "known": names}
            yield at.fault(field, refused.reason, **details)
