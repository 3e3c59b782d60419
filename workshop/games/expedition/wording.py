"""Star Expedition in words: its cards, briefings, facts and refusals."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from workshop.language import Words
from workshop.rules.expedition import facts
from workshop.rules.expedition.cards import CARDS
from workshop.rules.expedition.marks import ARROWS, LAST, PLACES
from workshop.rules.expedition.missions import Mission, Pack, has_hand_over
from workshop.rules.game import Fact
from workshop.rules.refusal import Refused

_ORDINALS = 10  # those that the translations spell out


class Note(Struct, frozen=True):
    """One point of a briefing. It is pictured by its `marks`, or else by its `icon`."""

    title: str
    text: str
    icon: str | None = None
    marks: tuple[str, ...] = ()


class ExpeditionWording:
    def __init__(self, pack: Pack, words: Words) -> None:
        self.pack = pack
        self.words = words

    def suit(self, suit: str) -> str:
        return self.words(f"expedition.suit.{suit}")

    def card(self, card: str) -> str:
        return self.words("expedition.card", suit=self.suit(card[0]), n=card[1])

    def kind(self, kind: str | None) -> str:
        return self.words(f"expedition.kind.{kind or 'hidden'}")

    def place(self, place: int | str) -> str:
        """Words a place among the tasks, or a mark that names one."""
        if place == LAST or int(place) <= _ORDINALS:
            return self.words(f"expedition.place.{place}")
        return self.words("expedition.place.later", n=place)

    def mark(self, mark: str) -> str:
        if mark in ARROWS:
            return self.words("expedition.mark.arrows" if mark != ARROWS[0] else "expedition.mark.arrow")
        return self.words("expedition.mark.place", place=self.place(mark))

    def rule(self, rule: str) -> Note:
        """Words a mission's rule. A bare `delay` is worded for any trick, as a rulebook needs."""
        name, _, trick = rule.partition(":")
        key = "expedition.rule.delay_until" if trick else f"expedition.rule.{name}"
        return Note(self.words(f"{key}.name", n=trick), self.words(f"{key}.text", n=trick), f"rule-{name}")

    def briefing(self, mission: Mission, seats: int) -> list[Note]:
        """Lists all that is special about this mission for a crew of this size."""
        notes = [*self.mark_notes(mission.marks), *map(self.rule, mission.rules)]
        if has_hand_over(mission.number, mission.rules, seats):
            notes.append(self.rule("hand_over"))
        if len(CARDS) % seats:
            notes.append(self.rule("spare_card"))
        return notes

    def mark_notes(self, marks: Sequence[str]) -> list[Note]:
        families = {"places": PLACES, "arrows": ARROWS, "last": (LAST,)}
        notes = []
        for name, family in families.items():
            if used := tuple(mark for mark in family if mark in marks):
                key = f"expedition.marks.{name}"
                places = [self.place(mark) for mark in used if mark in PLACES]
                text = self.words(f"{key}.text", places=places)
                notes.append(Note(self.words(f"{key}.name"), text, marks=used))
        return notes

    def cause(self, cause: str | None) -> str:
        """Words any `Result.cause` briefly, for a button or a chart."""
        return self.words(f"expedition.cause.{cause or 'unknown'}")

    def loss(self, lost: facts.MissionLost, names: Sequence[str]) -> str:
        """Says exactly why the mission was lost, as far as the table has told."""
        if lost.slip is None:
            return self.words("expedition.slip.unknown", cause=self.cause(lost.cause))
        return self.say(f"expedition.slip.{lost.slip.__struct_config__.tag}", names, **asdict(lost.slip))

    def fact(self, fact: Fact, names: Sequence[str]) -> str:
        key, details = f"expedition.fact.{fact.__struct_config__.tag}", asdict(fact)
        match fact:
            case facts.MissionLost():
                return self.words(key, mission=fact.mission, why=self.loss(fact, names))
            case facts.MissionBegan() | facts.MissionWon():
                details["name"] = self.pack.mission(fact.mission).name
            case facts.Answered():
                key += ".yes" if fact.yes else ".no"
            case facts.Signalled():
                key += f".{fact.kind or 'hidden'}"
                details["suit"] = fact.card[0]
        return self.say(key, names, **details)

    def refusal(self, refused: Refused, names: Sequence[str]) -> str:
        if refused.reason.startswith("expedition."):
            return self.say(refused.reason, names, **refused.details)
        return self.words.refusal(refused)

    def say(self, key: str, names: Sequence[str], /, **details: object) -> str:
        """Fills a translation whose blanks, going by their names, hold seats, cards, suits or places."""
        return self.words(
            key, **{blank: self._named(blank, value, names) for blank, value in details.items()}
        )

    def _named(self, blank: str, value: Any, names: Sequence[str]) -> object:
        match blank:
            case "seat" | "to" | "owner" | "winner":
                return names[value]
            case "card" | "other":
                return self.card(value)
            case "seats" | "cards":
                return [self._named(blank[:-1], item, names) for item in value]
            case "suit":
                return self.suit(value)
            case "place" | "mark":
                return self.place(value)
        return value
