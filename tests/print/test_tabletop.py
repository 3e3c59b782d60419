from io import BytesIO
from zipfile import ZipFile

from PIL import Image

from tests.print.reading import face, printed
from workshop.box.kit import POKER_CARD, TOKEN, Cutouts, Deck, Piece

SUN, SKY, LEAF, WHITE = (0xFF, 0xC8, 0x3D), (0x55, 0xB4, 0xF5), (0x43, 0xC4, 0x82), (255, 255, 255)


def test_a_deck_becomes_sheets_of_at_most_10_by_7_with_the_back_in_the_last_place(tmp_path):
    back = face("back", ground="sky")
    cards = [Piece(face("a"), back, 68), Piece(face("b", ground="leaf"), back, 4)]
    deck = Deck("deck", "village.kit.part.events", POKER_CARD, cards)
    tokens = Cutouts("tokens", "village.kit.part.tokens", TOKEN, [Piece(face("t"), copies=7)])
    result = printed(tmp_path / "kit.zip", deck, tokens, format="png")
    archive = ZipFile(BytesIO(result.path.read_bytes()))

    def places(name, columns, rows):
        sheet = Image.open(archive.open(name))
        assert max(sheet.size) <= 4096
        assert sheet.width % columns == sheet.height % rows == 0
        width, height = sheet.width // columns, sheet.height // rows
        assert abs(width / height - 63 / 88) < 0.005
        return [
            sheet.getpixel((x * width + 200, y * height + 300)) for y in range(rows) for x in range(columns)
        ]

    assert places("deck-1-faces.png", 10, 7) == [SUN] * 68 + [LEAF, SKY]
    assert places("deck-2-faces.png", 4, 2) == [LEAF] * 3 + [WHITE] * 4 + [SKY]
    assert places("deck-1-back.png", 1, 1) == [SKY]
    notes = archive.read("README.txt").decode()
    assert "deck-1-faces.png: Face; Width 10, Height 7, Number 69" in notes
    assert "tokens-1.png: 7 copies" in notes
    assert "Open Culture Foundation" in notes
    assert result.pages == len(archive.namelist()) - 1 == 5
    assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
