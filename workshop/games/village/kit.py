"""Open StarTer Village's kit."""

from collections.abc import Iterable

from workshop.box.kit import (
    PAGE,
    POKER_CARD,
    TOKEN,
    Cutouts,
    Deck,
    Document,
    Face,
    FaceMaker,
    Kit,
    KitFormat,
    Pages,
    Piece,
    Sample,
    Size,
    TextBox,
)
from workshop.games.village.compact_kit import blank_cards, compact_card, compact_kit, is_private
from workshop.games.village.pack import categories_of
from workshop.games.village.rulebook import rulebook_facts
from workshop.games.village.wording import Wording
from workshop.print.fonts.font_files import BOLD, REGULAR
from workshop.rules.village import cards
from workshop.rules.village.cards import CATEGORIES, Card, Job, Pack, Project

# The frames' colours, as in cards.css.
_GROUNDS = {
    "data": "sky",
    "gov": "coral",
    "source": "leaf",
    "force": "plum",
    "event": "rose",
    "engineer": "sky",
    "designer": "rose",
    "writer": "sun",
    "marketer": "#3fd6d0",
    "lawyer": "plum",
    "official": "leaf",
    "advocate": "coral",
}
_MAT_WIDTH, _MAT_MARGINS, _MAT_ROW, _FEWEST_MAT_ROWS = 190, 21, 17.5, 6
_AID = Size(95, 85)
_SPARE_ACTION_POINTS = 2
_PLAYERS = max(cards.SEATS)
_NUMBERS = {
    "actions": cards.ACTION_POINTS,
    "start": cards.START_COST,
    "points": cards.CONTRIBUTE_POINTS,
    "projects": cards.PROJECT_HAND,
    "resources": cards.RESOURCE_HAND,
    "top": cards.TOP_POSITION,
}


def kit(pack: Pack, renderer: FaceMaker) -> Kit:
    wordings = [Wording(pack, words) for words in renderer.words]
    first, also = wordings[0], wordings[1] if len(wordings) > 1 else None

    def deck(name: str, kind: str, counted: Iterable[tuple[Card, int]]) -> Deck:
        back = renderer.face(f"{kind}-back", "village/cards.html:back", kind, first, also, ground="night")
        pieces = [Piece(_front(card, renderer, wordings), back, count) for card, count in counted if count]
        return Deck(name, f"village.kit.part.{name}", POKER_CARD, pieces)

    def board(name: str, *arguments: object) -> Pages:
        face = renderer.face(name, f"village/kit.html:{name}", renderer, *arguments)
        return Pages(name, f"village.kit.part.{name}", PAGE, [Piece(face)])

    aids = [
        Piece(renderer.face("aid", "village/kit.html:aid", _NUMBERS, language=language), copies=_PLAYERS)
        for language in renderer.languages
    ]
    # The rulebook's examples are played by the engine, which must wait until it is printed.
    rulebooks = [
        renderer.face(
            "rulebook",
            "village/kit.html:rulebook",
            wording,
            rulebook_facts,
            language=wording.words.language,
            private=is_private(*pack.projects),
        )
        for wording in wordings
    ]
    parts = [
        deck("projects", "project", ((card, 1) for card in pack.projects)),
        deck(
            "resources",
            "resource",
            [*((c, c.count) for c in pack.jobs), *((c, c.count) for c in pack.forces)],
        ),
        deck("events", "event", ((card, card.count) for card in pack.events)),
        _mats(pack, renderer),
        board("tree", wordings, CATEGORIES, cards.TOP_LEVEL),
        board("score"),
        _tokens(pack, renderer),
        Cutouts("aids", "village.kit.part.aids", _AID, aids),
    ]
    blanks = blank_cards(pack, renderer, POKER_CARD, parts[0].pieces[0].back)
    return Kit(
        title="village.name",
        credit="village.face.credit",
        stylesheets=["village/cards.css", "village/kit.css", "rulebook.css", "village/rulebook.css"],
        parts=[*parts, Document("rulebook", "village.kit.part.rulebook", rulebooks, pages=5), blanks],
        about=["village.kit.credit.game", "village.kit.credit.licence", "village.kit.credit.ours"],
        byline="village.edition.byline" if pack.edition else "",
    )


def _front(card: Card, renderer: FaceMaker, wordings: list[Wording]) -> Face:
    first, also = wordings[0], wordings[1] if len(wordings) > 1 else None
    return renderer.face(
        card.id,
        "village/cards.html:card",
        card.id,
        first,
        also,
        True,
        ground=_ground(card),
        private=is_private(card),
    )


def sample(pack: Pack, renderer: FaceMaker, part: str, index: int, compact: bool) -> Sample | None:
    """Returns one card as the kit prints it. A category is shown on one of its projects."""
    if part == "edition":
        return None
    if part == "categories":
        card = {each.category: each for each in reversed(pack.projects)}[categories_of(pack)[index].id]
    else:
        card = getattr(pack, part)[index]
    wordings = [Wording(pack, words) for words in renderer.words]
    if compact:
        return compact_card(card.id, renderer, wordings)
    return Sample(_front(card, renderer, wordings), POKER_CARD)


def _ground(card: Card) -> str:
    if isinstance(card, Job):
        return _GROUNDS[card.id]
    return _GROUNDS[card.category if isinstance(card, Project) else type(card).__name__.lower()]


def _most_projects(pack: Pack) -> int:
    """Counts the projects that the board can hold at once, with a full tree and the kindest event."""
    tree = sum(level.effect.amount for level in pack.tree if level.effect.kind == "board_room")
    events = [
        event.effect.amount for event in pack.events if event.count and event.effect.kind == "board_room"
    ]
    return cards.BOARD_ROOM + tree + max(events, default=0)


def _mats(pack: Pack, renderer: FaceMaker) -> Cutouts:
    """Makes the project mats, each with enough rows for any project."""
    rows = max([_FEWEST_MAT_ROWS, *(sum(need.tracks for need in project.needs) for project in pack.projects)])
    face = renderer.face("mat", "village/kit.html:mat", renderer, rows, cards.TOP_POSITION)
    size = Size(_MAT_WIDTH, _MAT_MARGINS + rows * _MAT_ROW)
    return Cutouts("mats", "village.kit.part.mats", size, [Piece(face, copies=_most_projects(pack))])


def _tokens(pack: Pack, renderer: FaceMaker) -> Cutouts:
    def token(copies: int, *icons: str) -> Piece:
        return Piece(renderer.face("-".join(icons), "village/kit.html:token", *icons), copies=copies)

    pieces = []
    for seat in (f"seat-{number}" for number in range(_PLAYERS)):
        # Each project that a player starts takes one of their tokens too.
        markers = min(cards.TOKENS, _most_projects(pack))
        pieces += [token(cards.TOKENS, seat), token(markers, "initiator", seat), token(1, "trophy", seat)]
    pieces += [token(1, category) for category in CATEGORIES]
    pieces += [token(1, "crown"), token(cards.ACTION_POINTS + _SPARE_ACTION_POINTS, "action")]
    return Cutouts("tokens", "village.kit.part.tokens", TOKEN, pieces)


_NAME = TextBox(13.3, 3, BOLD)
# As in cards.css.
_TEXT_BOXES = {
    ("projects", "name"): _NAME,
    ("projects", "about"): TextBox(22.05, 5, REGULAR),
    ("projects", "credit"): TextBox(29.4, 1, BOLD),
    ("jobs", "name"): TextBox(8.4, 1, BOLD, shared=10.7),  # among a project's needs
    ("forces", "name"): _NAME,
    ("events", "name"): _NAME,
    ("categories", "name"): TextBox(10, 1, BOLD, shared=15),
    ("categories", "about"): TextBox(36, 1, REGULAR),  # on a slide
    ("edition", "name"): TextBox(19.5, 1, BOLD),  # on a card's back
    ("edition", "author"): TextBox(24, 1, BOLD),  # on the cover, beside the licence
}
KIT = KitFormat(kit, sample, _TEXT_BOXES, compact=lambda pack, renderer: compact_kit(kit, pack, renderer))
