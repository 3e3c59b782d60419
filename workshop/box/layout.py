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
        """Every phone at the table is sent all of these, whether it shows them or not."""

    @abstractmethod
    def seat(self, scene: TableScene, viewer: Viewer) -> Regions:
        """The region `GAME`, and any others that differ from seat to seat."""

    def headline(self, scene: TableScene, id: str) -> str | None:
        """One that the regions gave only in brief."""
        return None
