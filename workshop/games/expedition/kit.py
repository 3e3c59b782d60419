"""Star Expedition's kit."""

from math import ceil

from workshop.box.kit import (
    POKER_CARD,
    TOKEN,
    Cutouts,
    Deck,
    Document,
    FaceMaker,
    Kit,
    KitFormat,
    Piece,
    Sample,
    Size,
)
from workshop.games.expedition.rulebook import rulebook_facts
from workshop.games.expedition.screens import stretches
from workshop.games.expedition.wording import ExpeditionWording
from workshop.language import translations
from workshop.rules.expedition.cards import CARDS, COMMANDER_CARD, SUITS, TASK_CARDS
from workshop.rules.expedition.marks import MARKS
from workshop.rules.expedition.missions import SEATS, Pack

TASK_CARD = Size(31, 42)  # all 36 fit one sheet
AID = Size(94, 84)
_LOGBOOK_LINE = Size(180, 12)
_ROWS_A_PAGE = 19
_GROUND = dict(zip(SUITS, ("sky", "leaf", "sun", "plum", "coral"), strict=True))
_KIT = "expedition/kit.html:"


def kit(pack: Pack, renderer: FaceMaker) -> Kit:
    wordings = [ExpeditionWording(pack, words) for words in renderer.words]
    return Kit(
        title="expedition.name",
        credit="expedition.kit.credit",
        stylesheets=["expedition/cards.css", "expedition/kit.css", "rulebook.css", "expedition/rulebook.css"],
        parts=[
            _cards(renderer),
            _tasks(renderer),
            _tokens(renderer),
            _aids(renderer, wordings),
            _logbook(pack, renderer, wordings),
            _rulebook(pack, renderer, wordings),
        ],
        about=["expedition.credits"],
        art="voyage",
    )


def _cards(renderer: FaceMaker) -> Deck:
    back = renderer.face("card-back", _KIT + "card_back", renderer, ground="night")
    pieces = []
    for card in CARDS:
        macro = "commander_card" if card == COMMANDER_CARD else "card"
        pieces.append(Piece(renderer.face(card, _KIT + macro, card, renderer, ground=_GROUND[card[0]]), back))
    return Deck("cards", "expedition.kit.cards", POKER_CARD, pieces)


def _tasks(renderer: FaceMaker) -> Deck:
    back = renderer.face("task-back", _KIT + "task_back", renderer, ground="dusk")
    pieces = []
    for card in TASK_CARDS:
        suit = translations()[f"expedition.suit.{card[0]}"]
        front = renderer.face(f"task-{card}", _KIT + "task", card, suit, renderer, ground=_GROUND[card[0]])
        pieces.append(Piece(front, back))
    return Deck("tasks", "expedition.kit.tasks", TASK_CARD, pieces)


def _tokens(renderer: FaceMaker) -> Cutouts:
    marks = [Piece(renderer.face(f"mark-{mark}", _KIT + "mark", mark)) for mark in MARKS]
    tokens = [
        Piece(renderer.face(icon, _KIT + "token", icon), copies=copies)
        for icon, copies in (("signal", SEATS[-1]), ("commander", 1), ("rule-sideline", 1))
    ]
    return Cutouts("tokens", "expedition.kit.tokens", TOKEN, marks + tokens)


def _aids(renderer: FaceMaker, wordings: list[ExpeditionWording]) -> Cutouts:
    """Makes a reference card for each player, shared out among the kit's languages."""
    faces = [
        renderer.face("aid", _KIT + "aid", w, ground="mist", language=w.words.language) for w in wordings
    ]
    copies = ceil(SEATS[-1] / len(faces))
    return Cutouts("aids", "expedition.kit.aids", AID, [Piece(face, copies=copies) for face in faces])


def _logbook(pack: Pack, renderer: FaceMaker, wordings: list[ExpeditionWording]) -> Document:
    facts, voyage = rulebook_facts(pack), stretches(pack)
    texts = [
        renderer.face("logbook", _KIT + "logbook", w, facts, voyage, language=w.words.language)
        for w in wordings
    ]
    pages = ceil((len(pack.missions) + len(voyage) + len(facts.rules)) / _ROWS_A_PAGE)
    return Document("logbook", "expedition.logbook.title", texts, pages)


def _rulebook(pack: Pack, renderer: FaceMaker, wordings: list[ExpeditionWording]) -> Document:
    macro, facts = "expedition/rulebook.html:rulebook", rulebook_facts(pack)
    texts = [renderer.face("rulebook", macro, w, facts, language=w.words.language) for w in wordings]
    return Document("rulebook", "expedition.kit.rulebook", texts, pages=3)


def sample(pack: Pack, renderer: FaceMaker, part: str, index: int, compact: bool) -> Sample:
    """Returns a mission's line of the logbook, since a mission has no card."""
    wordings = [ExpeditionWording(pack, words) for words in renderer.words]
    face = renderer.face("logbook", _KIT + "logbook_line", pack.missions[index], wordings)
    return Sample(face, _LOGBOOK_LINE, flows=True)


KIT = KitFormat(kit, sample)
