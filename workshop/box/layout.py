"""Which regions make up a game on a phone. Every move asks this for every seat, too often for Jinja."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from workshop.box.regions import Regions
from workshop.box.scene import TableScene, Viewer

Macros = Callable[[str], Any]  # the macros of one of the game's templates, by its name


class Layout(ABC):
    @abstractmethod
    def __init__(self, macros: Macros) -> None: ...

    @abstractmethod
    def table(self, scene: TableScene) -> Regions:
        """Returns the regions that the whole table shares. Every phone is sent them all, shown or not."""

    @abstractmethod
    def seat(self, scene: TableScene, viewer: Viewer) -> Regions:
        """Returns the region `GAME`, and any others that differ from seat to seat."""

    def headline(self, scene: TableScene, id: str) -> str | None:
        """Returns the full text of a headline that the regions gave only in brief."""
        return None
