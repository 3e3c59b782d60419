"""The events, as a deck of cards."""

from workshop.print.fonts.font_files import BOLD, REGULAR
from workshop.print.fonts.text_room import TextBox
from workshop.print.kit import POKER_CARD, Deck, Kit, KitFormat, Piece
from workshop.print.renderer import KitRenderer
from workshop.rules.scoreboard.cards import Pack


def kit(pack: Pack, renderer: KitRenderer) -> Kit:
    back = renderer.face("event-back", "scoreboard/kit.html:back", renderer, ground="night")
    pieces = [
        Piece(
            renderer.face(event.id, "scoreboard/kit.html:card", event, number, renderer, ground="sky"), back
        )
        for number, event in enumerate(pack.events, 1)
    ]
    deck = Deck("events", "pack.sheet.events", POKER_CARD, pieces)
    return Kit("scoreboard.name", "scoreboard.kit.credit", ["scoreboard/kit.css"], [deck])


# As in kit.css, and no more than the projector's band can show.
KIT = KitFormat(kit, {("events", "name"): TextBox(12, 2, BOLD), ("events", "about"): TextBox(15, 6, REGULAR)})
