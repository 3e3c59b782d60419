"""The tree, and the terms of play that it and the round's event set."""

from functools import lru_cache

from msgspec import Struct

from workshop.rules.village import cards
from workshop.rules.village.cards import Action, Category, Effect, Level


class Tree(Struct, frozen=True):
    data: int = 0
    gov: int = 0
    source: int = 0

    @property
    def levels(self) -> dict[Category, int]:
        return {"data": self.data, "gov": self.gov, "source": self.source}

    def has(self, level: Level) -> bool:
        return level.level <= (self.levels[level.category] if level.category else max(self.levels.values()))


class Terms(Struct, frozen=True, cache_hash=True):
    """The rules' numbers with every standing effect counted in. `levels` are the tree's that hold."""

    levels: tuple[Level, ...]
    start_cost: int
    contribute_points: int
    board_room: int
    project_hand: int
    resource_hand: int
    extra_recruits: int
    head_starts: tuple[Effect, ...]
    wild_start: bool
    wild_first_card: bool
    show_event: bool
    banned: Action | None

    def first_position(self, card: str, goal: int) -> int:
        """Returns where the token of a project started with this job card begins."""
        ahead = max((effect.amount for effect in self.head_starts if effect.job == card), default=1)
        return min(ahead, goal, cards.TOP_POSITION)


@lru_cache(maxsize=4096)
def terms_of(all_levels: tuple[Level, ...], tree: Tree, event: Effect | None) -> Terms:
    levels = tuple(level for level in all_levels if tree.has(level))
    effects = [level.effect for level in levels] + ([event] if event else [])
    kinds = {effect.kind for effect in effects}

    def total(kind: str) -> int:
        return sum(effect.amount for effect in effects if effect.kind == kind)

    return Terms(
        levels=levels,
        start_cost=max(0, cards.START_COST - total("start_discount")),
        contribute_points=cards.CONTRIBUTE_POINTS + total("extra_points"),
        board_room=cards.BOARD_ROOM + total("board_room"),
        project_hand=cards.PROJECT_HAND + total("project_hand"),
        resource_hand=cards.RESOURCE_HAND + total("resource_hand"),
        extra_recruits=total("extra_recruits"),
        head_starts=tuple(effect for effect in effects if effect.kind == "head_start"),
        wild_start="wild_start" in kinds,
        wild_first_card="wild_first_card" in kinds,
        show_event="show_event" in kinds,
        banned=next((effect.action for effect in effects if effect.kind == "ban"), None),
    )
