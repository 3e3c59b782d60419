"""The plans that come with Workshop, from content/plans.toml."""

import tomllib
from functools import cache
from typing import Any

from msgspec import Struct, convert

from workshop.language import translations
from workshop.model.plan import Plan, Step
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.templating import CONTENT


class Offer(Struct, frozen=True):
    """A plan, with what a new lesson of it starts from. One without a game is a plain lesson of any game."""

    plan: Plan
    lengths: tuple[int, ...]  # the first is the plan's own
    settings: dict[str, Any]
    game: str | None = None
    title: Text | None = None
    picture: str = ""

    def at(self, length: int) -> Plan:
        """Returns the plan at this length, with play taking up the difference."""
        return self.plan.with_play(self.plan.play_minutes + length - self.plan.minutes)


class Unit(Struct, frozen=True):
    """Plans that print as one teaching plan 教案."""

    plans: tuple[str, ...]
    course: bool = False  # whether each class is offered its next one
    curriculum: bool = False  # whether it cites one


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((CONTENT / "plans.toml").read_text(encoding="utf-8"))


def _step(fields: dict[str, Any], wording: str) -> Step:
    key = f"{wording}.{fields.get('words')}"
    title, do, say, see = (translations().get(f"{key}.{part}") for part in ("title", "do", "say", "see"))
    return Step(fields["kind"], fields["minutes"], tuple(fields.get("show", ())), title, do, say, see)


def _offer(id: str, fields: dict[str, Any]) -> Offer:
    wording = fields.get("wording", "")
    return Offer(
        Plan(tuple(_step(step, wording) for step in fields["steps"]), id, fields["least_play"]),
        tuple(fields["lengths"]),
        _file()["settings"][fields["settings"]],
        fields.get("game"),
        translations().get(f"{wording}.title"),
        fields.get("picture", ""),
    )


@cache
def offers() -> dict[str, Offer]:
    return {id: _offer(id, fields) for id, fields in _file()["plans"].items()}


def find(id: str) -> Offer:
    if id not in offers():
        raise Refused("plan.no_such")
    return offers()[id]


def plain_by_length() -> dict[int, Offer]:
    """Returns the plain plans by their length, shortest first."""
    found = {length: offer for offer in offers().values() if not offer.game for length in offer.lengths}
    return dict(sorted(found.items()))


@cache
def units() -> dict[str, Unit]:
    return convert(_file()["units"], dict[str, Unit])


def course() -> list[str]:
    """Returns the ids of the weeks that a class goes through."""
    return [id for unit in units().values() if unit.course for id in unit.plans]
