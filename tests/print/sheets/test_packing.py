from itertools import combinations

import pytest
from pytest import approx

from tests.print.reading import clear_margin, face, numbered_deck, pdf_of, pieces, size_of, text_of
from workshop.box.kit import PAGE, POKER_CARD, TOKEN, Cutouts, Deck, Pages, Piece, Size
from workshop.print.options import Options
from workshop.print.sheets.imposition import count_sheets

SMALL = Size(31, 42)
CARDS = numbered_deck(11)
TASKS = Deck("tasks", "expedition.kit.tasks", SMALL, [Piece(face("a"), face("b"), 3)])
TOKENS = Cutouts("tokens", "village.kit.part.tokens", TOKEN, [Piece(face("t"), copies=20)])
PARTS = [CARDS, Pages("board", "village.kit.part.tree", PAGE, [Piece(face("board"))]), TASKS, TOKENS]


def span(piece):
    return piece.y - piece.height / 2, piece.y + piece.height / 2


@pytest.mark.parametrize(
    "options",
    [
        {"backs": "long-edge", "offset_x": -5, "offset_y": 5},
        {"backs": "short-edge", "paper": "letter"},
        {"backs": "long-edge", "bleed": 1},
    ],
    ids=str,
)
def test_parts_share_a_sheet_in_bands_with_each_back_behind_its_front(tmp_path, options):
    pdf = pdf_of(tmp_path, *PARTS, tables=2, **options)
    assert len(pdf) == 2 * count_sheets(PARTS, Options(tables=2, **options)) == 2 * 2 * 3
    sizes = [[length + 2 * options.get("bleed", 0) for length in size] for size in (POKER_CARD, SMALL)]
    for table, number in ((1, 2), (2, 8)):
        front, back = pdf[number], pdf[number + 1]
        bands = [pieces(front, size) for size in (*sizes, TOKEN)]
        assert [len(band) for band in bands[1:]] == [3, 20]
        assert all(piece.text.endswith(f".{table}") for band in bands for piece in band)
        for upper, lower in combinations(bands, 2):
            assert min(span(piece)[0] for piece in upper) > max(span(piece)[1] for piece in lower) + 6
        assert all(title in text_of(front) for title in ("Eventcards·2/2", "Taskcards·1/1", "markers·1/1"))

        width, height = size_of(back)
        for size, band in zip(sizes, bands, strict=False):
            for piece, behind in zip(band, pieces(back, size), strict=True):
                x, y = behind.x - options.get("offset_x", 0), behind.y + options.get("offset_y", 0)
                through = (width - x, y) if options["backs"] == "long-edge" else (x, height - y)
                assert through == approx((piece.x, piece.y), abs=0.05)
        assert min(clear_margin(front), clear_margin(back)) >= 4.99


def test_a_folded_sheet_is_shared_only_by_pieces_with_backs(tmp_path):
    folded, flat = pdf_of(tmp_path, numbered_deck(1), TOKENS, TASKS, backs="fold")
    assert [len(pieces(folded, size)) for size in (POKER_CARD, SMALL, TOKEN)] == [2, 6, 0]
    assert len(pieces(flat, TOKEN)) == 20


def test_cards_for_a_print_shop_share_nothing(tmp_path):
    pdf = pdf_of(tmp_path, TASKS, TOKENS, one_per_page=True)
    assert [round(size_of(page)[0]) for page in pdf] == [31, 31, 31, 210]
    assert count_sheets([TASKS, TOKENS], Options(one_per_page=True)) == 4
