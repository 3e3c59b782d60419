"""The games that Workshop has. A new game is added here."""

from workshop.packs import expedition, village
from workshop.packs.box import AnyBox

BOXES: dict[str, AnyBox] = {box.name: box for box in (village.BOX, expedition.BOX)}
