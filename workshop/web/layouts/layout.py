"""A game on a phone, in two parts: what the whole table sees alike, and what is a seat's own."""

from abc import ABC, abstractmethod
from functools import partial

from workshop.language import Language
from workshop.web.pages import macros
from workshop.web.regions import GAME, Drawing, Regions, regions_of
from workshop.web.scenes import TableScene, You

_decision = '<input type="hidden" name="decision" value="{}">'.format


class Layout(ABC):
    _latest: tuple[TableScene, Drawing] | None = None

    @abstractmethod
    def table(self, scene: TableScene) -> Regions:
        """Every phone at the table is sent all of these, whether it shows them or not."""

    @abstractmethod
    def seat(self, scene: TableScene, you: You) -> Regions:
        """The region `GAME`, and any others that differ from seat to seat."""

    def headline(self, scene: TableScene, id: str) -> str | None:
        """One that the regions gave only in brief."""
        return None

    def drawings(self, scene: TableScene, you: You) -> tuple[Drawing, Drawing]:
        # A table's phones wake one after another.
        if self._latest is None or self._latest[0] is not scene:
            self._latest = scene, Drawing({"decision": (_decision, scene.decision)} | self.table(scene))
        return self._latest[1], Drawing(self.seat(scene, you))


class Scorekeeper(Layout):
    """A paper table's entries are few, so the template that the console shows makes its own regions."""

    def __init__(self, language: Language, game: str) -> None:
        self._screen = macros(language, game, "paper").screen

    def table(self, scene: TableScene) -> Regions:
        return {}

    def seat(self, scene: TableScene, you: You) -> Regions:
        return regions_of(GAME, partial(self._screen, scene, you))
