"""The lesson form's choice of cards: `standard`, `lesson` for those of a lesson, or a set's id."""

from collections.abc import Mapping
from typing import Any, Literal

from flask import request

from workshop.features.cards.own_cards import library
from workshop.rules.refusal import Refused
from workshop.web import edits, visitor
from workshop.web.services import services

Choice = Literal["standard", "lesson"] | int


def of(packs: Mapping[str, Any], otherwise: Choice = "lesson") -> dict[str, Choice]:
    """Returns the form's choice for each game's pack.

    What the form shows for these packs. `otherwise` is for one that the library lacks.
    """
    choices: dict[str, Choice] = {}
    for game, box in services().boxes.items():
        if game not in packs or packs[game] == box.standard_pack():
            choices[game] = "standard"
        else:
            held = library().holding(game, packs[game])
            choices[game] = held.id if held else otherwise
    return choices


def chosen(present: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the packs that the form asks for. Where it says nothing, or `lesson`, the present ones."""
    packs = dict(present)
    for game, box in services().boxes.items():
        choice = request.form.get(f"cards.{game}", "lesson")
        if present.get(game) and choice == edits.drawn().get(f"cards.{game}"):
            continue
        if choice == "standard":
            packs[game] = box.standard_pack()
        elif choice != "lesson":
            cards = library().find(visitor.field(f"cards.{game}", int))
            if cards.game != game:
                raise Refused("library.gone")
            packs[game] = library().pack(cards)
    return packs
