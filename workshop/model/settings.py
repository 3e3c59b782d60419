"""What the facilitator chooses for a lesson."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from workshop.box import Mode
from workshop.ids import ClassId
from workshop.language import Language
from workshop.model import shipped
from workshop.model.plan import Plan, plain
from workshop.rules.game import AnyGame
from workshop.rules.refusal import Refused

USUAL_PRESET = "45"
USUAL_GAME = "village"
ADULTS_MINUTES = 120


class Settings(Struct, frozen=True, kw_only=True):
    name: str
    language: Language
    plan: Plan = plain({})
    ending: Literal["clock", "goal", "either"] = "either"
    at_zero: Literal["finish", "stop"] = "finish"
    seating: Literal["automatic", "choice"] = "automatic"
    table_size: Annotated[int, Meta(ge=3, le=6)] = 4
    game: str  # for new tables, as `mode` is
    mode: Mode = "phones"
    hide_scores: bool = False
    hints: bool = False
    fair_deals: bool = False
    device_sounds: bool = False
    on_a_call: bool = False  # nobody sees a projector, so devices show what it would
    school_class: Annotated[ClassId, Meta(ge=1, le=10**9)] | None = None
    # Both only for a class.
    groups: Literal["fixed", "shuffled", "none"] = "fixed"
    shown_names: Literal["full", "masked", "nickname"] = "masked"
    # Both by game. A timer of 0 is switched off.
    options: dict[str, dict[str, Any]] = {}
    timers: dict[str, dict[str, Annotated[int, Meta(ge=0, le=3600)]]] = {}

    @property
    def seats_automatically(self) -> bool:
        """Whether the app chooses players' tables. It cannot on paper, where they sit where they are."""
        return self.seating == "automatic" and self.mode == "phones"

    @property
    def is_at_school(self) -> bool:
        """Whether the players are taken to be children: anything shorter than the adults' two hours."""
        return self.school_class is not None or self.plan.minutes < ADULTS_MINUTES

    def check_table_size(self, rules: AnyGame) -> None:
        if self.table_size not in rules.seats:
            raise Refused("stages.table_size", fewest=rules.seats[0], most=rules.seats[-1])

    def timers_for(self, game: str, rules: AnyGame) -> dict[str, int]:
        return {name: self.timers.get(game, {}).get(name, usual) for name, usual in rules.timers.items()}

    def options_for(self, game: str, rules: AnyGame) -> Any:
        try:
            return msgspec.convert(self.options.get(game, {}), rules.types.options, strict=False)
        except msgspec.ValidationError as error:
            raise Refused("form.invalid", cause=str(error)) from error


def preset_names() -> list[str]:
    return [str(length) for length in shipped.plain_by_length()]


def preset(length: str, name: str, language: Language) -> Settings:
    """Returns the settings for a plain lesson of this many minutes."""
    offer = shipped.plain_by_length()[int(length)]
    fields = {**offer.settings, "name": name, "language": language, "game": USUAL_GAME}
    return replace(msgspec.convert(fields, Settings), plan=offer.at(int(length)))
