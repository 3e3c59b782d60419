"""Everything that comes in one game's box."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from workshop.language import Words
from workshop.rules.game import AnyGame, Fact
from workshop.rules.refusal import Refused

PackT = TypeVar("PackT")
Mode = Literal["phones", "paper"]


class Wording(Protocol):
    """A pack's cards, and what happens with them, in one language. `names` are the players', by seat."""

    def fact(self, fact: Fact, names: Sequence[str]) -> str: ...

    def refusal(self, refused: Refused, names: Sequence[str]) -> str:
        """Words any refusal, naming the cards and seats in this game's own."""


@dataclass(frozen=True)
class Box(Generic[PackT]):
    """`name` is also the game's folder in templates/ and content/, and its translations' prefix."""

    name: str
    pack_type: type[PackT]
    standard_pack: Callable[[], PackT]
    rules: dict[Mode, Callable[[PackT], AnyGame]]
    wording: Callable[[PackT, Words], Wording]


AnyBox = Box[Any]
