"""The events, as a deck of cards."""

from workshop.box.kit import POKER_CARD, Deck, FaceMaker, Kit, KitFormat, Piece, TextBox
from workshop.print.fonts.font_files import BOLD, REGULAR
from workshop.rules.scoreboard.cards import Pack


def kit(pack: Pack, renderer: FaceMaker) -> Kit:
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
