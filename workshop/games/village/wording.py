"""The Village in words. A card's text comes from its effect, so paper and phone cannot disagree."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from workshop.games.village.pack import standard_pack
from workshop.games.village.renaming import renaming
from workshop.games.village.stories import Story, story_of
from workshop.language import WORDS, Words
from workshop.rules.game import Fact
from workshop.rules.refusal import Refused
from workshop.rules.village import facts
from workshop.rules.village.cards import VOCABULARY, Category, Effect, Event, Force, Level, Pack, Project
from workshop.rules.village.state import Trade

_FOR_A_ROUND = {"wild_first_card", "extra_recruits", "ban"} | {
    kind for kind, usage in VOCABULARY.items() if "tree" in usage.on
}


class Wording:
    def __init__(self, pack: Pack, words: Words) -> None:
        self.pack = pack
        self.words = words.renamed(renaming(pack))

    def name(self, card: str) -> str:
        """Returns any card's name, or a job's. A standard one that names a category follows the edition."""
        found = self.pack.card[card]
        name = self.words.of(found.name)
        if self.pack.categories and isinstance(found, Event) and (category := found.effect.category):
            usual = standard_pack().card.get(card)
            if usual and name == self.words.of(usual.name):
                standard = WORDS[self.words.language](f"village.category.{category}")
                return name.replace(standard, self.category(category))
        return name

    def text(self, card: str) -> str:
        """Says what a project is, or what an event or a force does. A job card has no text."""
        match self.pack.card[card]:
            case Project(about=about):
                return self.words.of(about)
            case Event(effect=effect) if effect.kind in _FOR_A_ROUND:
                return self.words("village.effect.this_round", effect=self.effect(effect))
            case Force(effect=Effect(kind="initiator_bonus", amount=amount)):
                return self.words("village.effect.under_project", n=amount)
            case Event(effect=effect) | Force(effect=effect):
                return self.effect(effect)
        return ""

    def chosen_art(self, card: str) -> str | None:
        """Returns the icon's name, if the teacher gave this card a picture."""
        if card not in self.pack.picture:
            return None
        from workshop.games.village.pictures import chosen_art  # finding the games loads none of `packs`

        return chosen_art(self.pack, card)

    def story(self, project: str) -> Story | None:
        """Returns a project's story. A teacher's own has none unless she gave it a story or a link."""
        return story_of(self.pack.project[project], self.words)

    def gist(self, event: str) -> str:
        """Says what an event does, in a few words."""
        return self._effect(self.pack.event[event].effect, "village.gist", "village.gist.ban")

    def effect(self, effect: Effect) -> str:
        return self._effect(effect, "village.effect", "village.ban")

    def _effect(self, effect: Effect, effects: str, bans: str) -> str:
        if effect.kind == "ban":
            return self.words(f"{bans}.{effect.action}")
        project = self.words("village.all_projects")
        if effect.category:
            project = self.words("village.category_projects", category=self.category(effect.category))
        job = self.name(effect.job) if effect.job else ""
        return self.words(f"{effects}.{effect.kind}", n=effect.amount, project=project, job=job)

    def category(self, category: Category) -> str:
        return self.words(f"village.category.{category}")

    def category_icon(self, category: Category) -> str:
        """Returns a category's name among the icons.

        A card's comes from `picture` or `art`, in cards.html.
        """
        return category

    def level(self, level: Level) -> str:
        """Returns a tree level's name. `effect(level.effect)` is what it gives."""
        if level.category is None:
            return self.words("village.any_level", level=level.level)
        return self.words("village.level", category=self.category(level.category), level=level.level)

    def share(self, share: facts.Share) -> str:
        """Says why a seat scored what it did: "tokens 7, initiator 4"."""
        return self.words.join(f"{self.words(f'village.share.{cause}')} {n}" for cause, n in share.parts)

    def fact(self, fact: Fact, names: Sequence[str]) -> str:
        key, details = fact.__struct_config__.tag, asdict(fact)
        match fact:
            case facts.Started() | facts.Recruited() if fact.card != fact.job:
                key = f"{key}_wild"
            case facts.TokenMoved():
                key = "dropped" if fact.by < 0 else "raised_own" if fact.owner == fact.seat else "raised"
            case facts.ForcePlayed() if fact.project is not None:
                key = "force_on_project"
            case facts.ForcePlayed() if fact.to is not None:
                key = "force_on_seat"
            case facts.EventRevealed():
                details["text"] = self.text(fact.event)
            case facts.TurnEnded(drawn=0):
                key = "turn_ended_no_draw"
            case facts.ProjectClosed():
                details["shares"] = self._shares(fact.shares, names)
            case facts.TreeGrew():
                details["text"] = self.words("village.fact.between").join(map(self.effect, fact.unlocked))
            case facts.StepsLapsed():
                key = f"lapsed.{fact.step}"
            case facts.GameEnded() if not any(fact.scores):
                key = "game_ended_unscored"
            case facts.GameEnded():
                details |= {"seats": fact.winners, "n": len(fact.winners), "score": max(fact.scores)}
        return self._say(f"village.fact.{key}", details, names).strip()

    def trade(self, trade: Trade, names: Sequence[str]) -> list[str]:
        """Says what went and what came, as told to the hand's owner."""
        sides = (("went", trade.went, trade.to), ("came", trade.came, trade.giver))
        return [
            self._say(
                f"village.trade.{side}{'' if seat is None else '_seat'}",
                {"cards": cards, "seat": seat},
                names,
            )
            for side, cards, seat in sides
            if cards
        ] or [self.words("village.trade.nothing")]

    def refusal(self, refused: Refused, names: Sequence[str]) -> str:
        if refused.reason.startswith("village."):
            return self._say(refused.reason, refused.details, names)
        return self.words.refusal(refused)

    def _shares(self, shares: Sequence[facts.Share], names: Sequence[str]) -> str:
        return self.words("village.fact.between_shares").join(
            self._say("village.fact.share", {"seat": seat, "n": share.total, "why": self.share(share)}, names)
            for seat, share in enumerate(shares)
            if share.total
        )

    def _say(self, key: str, details: Mapping[str, Any], names: Sequence[str]) -> str:
        return self.words(key, **{field: self._named(field, it, names) for field, it in details.items()})

    def _named(self, field: str, value: Any, names: Sequence[str]) -> object:
        """Words one detail, going by its field's name.

        A detail's name says what it is. A refused move may name a card that doesn't exist.
        """
        match field:
            case _ if value is None:
                return ""
            case "card" | "project" | "job" | "event" if value in self.pack.card:
                return self.name(value)
            case "seat" | "to" | "owner" | "initiator":
                return names[value] if value < len(names) else self.words("common.seat", n=value + 1)
            case "seats":
                return [self._named("seat", seat, names) for seat in value]
            case "cards":
                return [self.name(card) + (f" ×{n}" if n > 1 else "") for card, n in Counter(value).items()]
            case "category":
                return self.category(value)
        return value
