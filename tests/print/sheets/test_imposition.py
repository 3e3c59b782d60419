import pytest
from pytest import approx

from tests.print.reading import (
    MM,
    clear_margin,
    face,
    numbered_deck,
    pdf_of,
    picture,
    pieces,
    size_of,
    text_of,
)
from workshop.box.kit import PAGE, POKER_CARD, TOKEN, Cutouts, Document, Pages, Piece, Size
from workshop.rules.refusal import Refused

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
TITLE = "village.kit.part.tokens"
LYING_CARD = Size(88, 63)  # nine fit only if they are turned


def by_number(found, side):
    return {
        int(piece.text.split(".")[0].removeprefix(side)): piece
        for piece in found
        if piece.text.startswith(side)
    }


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
@pytest.mark.parametrize(("paper", "size"), [("a4", POKER_CARD), ("letter", POKER_CARD), ("a4", LYING_CARD)])
def test_each_back_is_behind_its_own_front_on_full_and_part_filled_sheets(tmp_path, backs, paper, size):
    pdf = pdf_of(tmp_path, numbered_deck(13, size), backs=backs, paper=paper)
    width, height = PAPERS[paper]
    assert len(pdf) == 4
    for sheet, count in enumerate((9, 4)):
        fronts = by_number(pieces(pdf[2 * sheet], size), "front")
        behind = by_number(pieces(pdf[2 * sheet + 1], size), "back")
        assert len(fronts) == count
        assert fronts.keys() == behind.keys()
        for number, front in fronts.items():
            back = behind[number]
            # Seen through the paper, the back's page is mirrored about the edge that it was turned on.
            if backs == "long-edge":
                through, up = (width - back.x, back.y), (-back.up[0], back.up[1])
            else:
                through, up = (back.x, height - back.y), (back.up[0], -back.up[1])
            assert through == approx((front.x, front.y), abs=0.05)
            assert up == front.up


def test_folding_lays_each_back_on_its_front(tmp_path):
    pdf = pdf_of(tmp_path, numbered_deck(5), backs="fold")
    assert len(pdf) == 2
    for page, count in zip(pdf, (4, 1), strict=True):
        found = pieces(page, POKER_CARD)
        fronts, backs = by_number(found, "front"), by_number(found, "back")
        assert len(fronts) == len(backs) == count
        for number, front in fronts.items():
            back = backs[number]
            assert (210 - back.x, back.y) == approx((front.x, front.y), abs=0.05)
            assert (-back.up[0], back.up[1]) == front.up


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_the_offset_moves_only_the_backs_and_the_calibration_scales_alike(tmp_path, backs):
    def centres(**offset):
        deck = numbered_deck(1)
        pdf = pdf_of(tmp_path, deck, about=[TITLE], parts=("deck", "calibration"), backs=backs, **offset)
        sizes = [Size(170, 240)] * 2 + [POKER_CARD] * 2
        return [pieces(page, size)[0] for page, size in zip(pdf, sizes, strict=True)]

    plain, moved = centres(), centres(offset_x=1.5, offset_y=-2)
    shifts = [length for a, b in zip(plain, moved, strict=True) for length in (b.x - a.x, a.y - b.y)]
    assert shifts == approx([0, 0, 1.5, -2] * 2, abs=0.01)
    assert all((side.x, side.y) == approx((105, 148.5), abs=0.01) for side in plain[:2])
    assert moved[1].up == (0, 1)
    assert "X1.5mm,Y-2mm" in moved[1].text


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    "options",
    [{}, {"bleed": 3}, {"backs": "fold", "bleed": 2}, {"backs": "short-edge", "offset_x": -5, "offset_y": 5}],
    ids=str,
)
def test_nothing_comes_within_5_mm_of_the_edge(tmp_path, paper, options):
    card = numbered_deck(1)
    deck = type(card)("deck", TITLE, POKER_CARD, [Piece(card.pieces[0].front, card.pieces[0].back, 9)])
    tokens = Cutouts("tokens", TITLE, TOKEN, [Piece(face("t"), copies=240)])
    boards = [
        Pages(f"p{n}", TITLE, size, [Piece(face("p"))])
        for n, size in enumerate((PAGE, Size(PAGE.height, PAGE.width)))
    ]
    for page in pdf_of(tmp_path, deck, tokens, *boards, paper=paper, lang="both", **options):
        assert size_of(page) == approx(PAPERS[paper], abs=0.01)
        assert clear_margin(page) >= 4.99


@pytest.mark.parametrize("paper", PAPERS)
def test_a_sheet_has_nine_cards_a_true_ruler_and_marks_that_outlast_the_margins(tmp_path, paper):
    (page,) = pdf_of(tmp_path, numbered_deck(9), paper=paper)
    cards = pieces(page, POKER_CARD)
    assert len(cards) == 9
    assert "Not10cm?" in text_of(page)
    assert "OpenCultureFoundation" in text_of(page)
    image = picture(page, 10).convert("L")

    def black(x, y):
        x, y = round(x * 10), round((PAPERS[paper][1] - y) * 10)
        return image.crop((x - 1, y - 1, x + 2, y + 2)).getextrema()[0] < 60

    for card in cards:
        left, top = card.x - 31.5, card.y + 44
        assert black(left + 1, top)
        assert black(left, top - 1)
        assert not black(left + 10, top)
    assert black(min(card.x for card in cards) - 31.5, max(card.y for card in cards) + 44 + 2.2)

    edge = image.crop((0, image.height - 54, 1150, image.height - 52))
    if paper == "letter":
        edge = image.crop((52, 0, 54, 1470))
    left, top, right, bottom = edge.point(lambda level: 255 * (level < 200)).getbbox()
    assert max(right - left, bottom - top) / 10 == approx(100.1, abs=0.2)


def test_a_bleed_surrounds_a_card_of_the_same_size(tmp_path):
    (page,) = pdf_of(tmp_path, numbered_deck(2), bleed=3)
    first, second = pieces(page, (69, 94))
    assert second.x - first.x == approx(first.width, abs=0.01)
    assert len(pieces(page, POKER_CARD)) == 0


def test_one_card_a_page_has_a_trim_box_and_each_back_after_its_front(tmp_path):
    pdf = pdf_of(tmp_path, numbered_deck(2), one_per_page=True, bleed=3, backs="long-edge")
    assert [text_of(page) for page in pdf] == ["front0.", "back0.", "front1.", "back1."]
    for page in pdf:
        assert size_of(page) == approx((69, 94), abs=0.01)
        assert [length / MM for length in page.get_trimbox()] == approx([3, 3, 66, 91], abs=0.01)
    assert picture(pdf[0]).getpixel((1, 1)) == (0xFF, 0xC8, 0x3D)


@pytest.mark.parametrize("size", [POKER_CARD, LYING_CARD])
def test_each_table_has_its_number_on_its_fronts_and_never_on_a_back(tmp_path, size):
    pdf = pdf_of(tmp_path, numbered_deck(2, size), tables=3, backs="long-edge")
    texts = [sorted(piece.text for piece in pieces(page, size)) for page in pdf]
    assert texts[0::2] == [[f"front0.{table}", f"front1.{table}"] for table in (1, 2, 3)]
    assert texts[1::2] == [["back0.", "back1."]] * 3


def test_in_a_two_sided_job_everything_begins_on_a_new_sheet(tmp_path):
    tokens = Cutouts("tokens", TITLE, TOKEN, [Piece(face("t"))])
    book = Document("book", TITLE, [face("book")], pages=1)
    pdf = pdf_of(tmp_path, tokens, book, backs="long-edge", tables=2)
    assert [bool(text_of(page)) for page in pdf] == [True, False] * 4
    assert text_of(pdf[4]) == text_of(pdf[6]) == "book.1"


def test_a_piece_too_large_for_the_paper_is_refused_and_not_scaled(tmp_path):
    with pytest.raises(Refused, match=r"print\.too_large"):
        pdf_of(tmp_path, numbered_deck(1, Size(200, 280)))
