"""The Village on ten sheets a table: the full kit's parts, drawn smaller and on white.

Every size divides the 196 by 257 mm that A4 and Letter share, so no sheet has waste between its pieces.
"""

from collections.abc import Callable
from dataclasses import replace

from workshop.box.kit import Cutouts, Deck, Document, Extras, Face, FaceMaker, Kit, Piece, Sample, Size
from workshop.games.village import making
from workshop.games.village.rulebook import rulebook_facts
from workshop.games.village.wording import Wording
from workshop.rules.village import cards
from workshop.rules.village.cards import Card, Pack, Project

PROJECT_CARD = Size(48, 64)  # 16 a sheet
CARD = Size(39, 51)  # 25 a sheet
TOKEN = Size(12, 12)
MAT = Size(128, 96)  # 4 a sheet
AID = Size(96, 59)
_TREE, _SCORE = Size(192, 134), Size(192, 116)
_MAT_ROWS, _MAT_ROW = 6, 12.5
_ACTION_POINTS = cards.ACTION_POINTS + 2  # cards and events give more
_PLAYERS = max(cards.SEATS)
_MACROS = "village/compact.html:"


def compact_kit(full_kit: Callable[[Pack, FaceMaker], Kit], pack: Pack, renderer: FaceMaker) -> Kit:
    """Builds the compact kit from the full one, which says which cards there are and how many mats."""
    full = full_kit(pack, renderer)
    parts = {part.name: part for part in full.parts if isinstance(part, Cutouts)}
    (book,) = (part for part in full.parts if isinstance(part, Document))
    wordings = [Wording(pack, words) for words in renderer.words]

    def face(macro: str, *arguments: object) -> Face:
        return renderer.face(macro, _MACROS + macro, *arguments)

    def deck(name: str, kind: str, size: Size) -> Deck:
        back = renderer.face(f"{kind}-back", _MACROS + "back", kind, renderer)
        pieces = [
            Piece(compact_card(piece.front.id, renderer, wordings).face, back, piece.copies)
            for piece in parts[name].pieces
        ]
        return Deck(name, parts[name].title, size, pieces)

    def cutouts(name: str, size: Size, *pieces: Piece) -> Cutouts:
        return Cutouts(name, parts[name].title, size, pieces)

    mats = parts["mats"].count
    rows = max(_MAT_ROWS, *(sum(need.tracks for need in project.needs) for project in pack.projects))
    mat_size = Size(MAT.width, MAT.height + (rows - _MAT_ROWS) * _MAT_ROW)
    aids = [
        Piece(
            renderer.face("aid", _MACROS + "aid", cards, language=language), copies=_PLAYERS // len(wordings)
        )
        for language in renderer.languages
    ]
    rulebooks = [
        renderer.face(
            "rulebook",
            _MACROS + "rulebook",
            w,
            rulebook_facts,
            language=w.words.language,
            private=is_private(*pack.projects),
        )
        for w in wordings
    ]
    projects = deck("projects", "project", PROJECT_CARD)
    return replace(
        full,
        art="logo",
        stylesheets=[*full.stylesheets, "village/compact.css"],
        parts=[
            projects,
            deck("resources", "resource", CARD),
            deck("events", "event", CARD),
            cutouts("mats", mat_size, Piece(face("mat", renderer, rows, cards), copies=mats)),
            cutouts("tree", _TREE, Piece(face("tree", renderer, wordings, cards))),
            cutouts("score", _SCORE, Piece(face("score", renderer))),
            cutouts("tokens", TOKEN, *_tokens(renderer, flags=mats)),
            cutouts("aids", AID, *aids),
            replace(book, texts=rulebooks),
            blank_cards(pack, renderer, PROJECT_CARD, projects.pieces[0].back),
        ],
    )


def compact_card(id: str, renderer: FaceMaker, wordings: list[Wording]) -> Sample:
    size = PROJECT_CARD if id in wordings[0].pack.project else CARD
    private = is_private(wordings[0].pack.card[id])
    return Sample(renderer.face(id, _MACROS + "card", id, wordings, private=private), size)


def is_private(*cards: Card) -> bool:
    """A card that names its makers may be a student's work, so what shows it stays out of the cache."""
    return any(isinstance(card, Project) and card.credit for card in cards)


def blank_cards(pack: Pack, renderer: FaceMaker, size: Size, back: Face | None) -> Extras:
    """Three of each size of project, for a table that makes its own on paper."""
    arguments = renderer, cards.CATEGORIES, size == PROJECT_CARD
    pieces = [
        Piece(renderer.face(f"blank-{name}", "village/blank.html:card", name, project, *arguments), back, 3)
        for name, project in making.blanks(pack).items()
    ]
    return Extras("blanks", "village.kit.part.blanks", size, pieces)


def _tokens(renderer: FaceMaker, flags: int) -> list[Piece]:
    """Returns the tokens to print. The flags belong to nobody: a mat has a space for each player's shape."""

    def token(copies: int, *icons: str) -> Piece:
        return Piece(renderer.face("-".join(icons), _MACROS + "token", *icons), copies=copies)

    seats = [f"seat-{number}" for number in range(_PLAYERS)]
    return [
        *(piece for seat in seats for piece in (token(cards.TOKENS, seat), token(1, "trophy", seat))),
        token(flags, "initiator"),
        *(token(1, category) for category in cards.CATEGORIES),
        token(1, "crown"),
        token(_ACTION_POINTS, "action"),
    ]
