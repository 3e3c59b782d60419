"""The Village in words. A card's text comes from its effect, so paper and phone cannot disagree."""

from collections.abc import Sequence

from workshop.language import Words
from workshop.rules.game import Fact
from workshop.rules.refusal import Refused
from workshop.rules.village.cards import VOCABULARY, Category, Effect, Event, Force, Level, Pack, Project

_FOR_A_ROUND = {"wild_first_card", "extra_recruits", "ban"} | {
    kind for kind, usage in VOCABULARY.items() if "tree" in usage.on
}


class Wording:
    def __init__(self, pack: Pack, words: Words) -> None:
        self.pack = pack
        self.words = words

    def name(self, card: str) -> str:
        """Any card's name, or a job's."""
        return self.words.of(self.pack.card[card].name)

    def text(self, card: str) -> str:
        """What a project is, or what an event or a force does. A job card has no text."""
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

    def effect(self, effect: Effect) -> str:
        if effect.kind == "ban":
            return self.words(f"village.ban.{effect.action}")
        project = self.words("village.all_projects")
        if effect.category:
            project = self.words("village.category_projects", category=self.category(effect.category))
        job = self.name(effect.job) if effect.job else ""
        return self.words(f"village.effect.{effect.kind}", n=effect.amount, project=project, job=job)

    def category(self, category: Category) -> str:
        return self.words(f"village.category.{category}")

    def level(self, level: Level) -> str:
        """A tree level's name. `effect(level.effect)` is what it gives."""
        if level.category is None:
            return self.words("village.any_level", level=level.level)
        return self.words("village.level", category=self.category(level.category), level=level.level)

    def fact(self, fact: Fact, names: Sequence[str]) -> str:
        raise NotImplementedError

    def refusal(self, refused: Refused, names: Sequence[str]) -> str:
        return self.words.refusal(refused)
