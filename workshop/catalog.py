"""Finds the games. Only the command line opens this, and it hands the boxes down."""

from importlib import import_module
from pkgutil import iter_modules

from workshop import games
from workshop.box import AnyBox, Boxes

_found: list[AnyBox] = [
    import_module(f"{games.__name__}.{module.name}").BOX
    for module in iter_modules(games.__path__)
    if module.ispkg
]
BOXES: Boxes = {box.name: box for box in sorted(_found, key=lambda box: (box.order, box.name))}
