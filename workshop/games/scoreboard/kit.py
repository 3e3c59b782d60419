"""The events, as a deck of cards."""

from workshop.box.kit import POKER_CARD, Deck, FaceMaker, Kit, KitFormat, Piece, Sample, TextBox
from workshop.print.fonts.font_files import BOLD, REGULAR
from workshop.rules.scoreboard.cards import Pack


def sample(pack: Pack, renderer: FaceMaker, part: str, index: int, compact: bool = False) -> Sample:
    event = pack.events[index]
    face = renderer.face(event.id, "scoreboard/kit.html:card", event, index + 1, renderer, ground="sky")
    return Sample(face, POKER_CARD)


def kit(pack: Pack, renderer: FaceMaker) -> Kit:
    back = renderer.face("event-back", "scoreboard/kit.html:back", renderer, ground="night")
    pieces = [Piece(sample(pack, renderer, "events", index).face, back) for index in range(len(pack.events))]
    deck = Deck("events", "pack.sheet.events", POKER_CARD, pieces)
    return Kit("scoreboard.name", "scoreboard.kit.credit", ["scoreboard/kit.css"], [deck])


# As in kit.css, and no more than the projector's band can show.
KIT = KitFormat(
    kit, sample, {("events", "name"): TextBox(12, 2, BOLD), ("events", "about"): TextBox(15, 6, REGULAR)}
)
