from collections import Counter
from math import hypot

import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageStat

from tests.print.reading import clear_margin, picture, pieces, squeezed, text_of
from workshop.catalog import BOXES
from workshop.games.village import Wording, standard_pack
from workshop.games.village.compact_kit import AID, CARD, MAT, PROJECT_CARD, TOKEN
from workshop.language import WORDS
from workshop.print.job import outline, print_kit
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.rules.village.cards import JOBS, Need

BOX, PACK = BOXES["village"], standard_pack()
TABLE = ("cards", "mats", "tree", "score", "tokens", "aids")
WORDINGS = [Wording(PACK, words) for words in WORDS.values()]


def written(path, pack=PACK, **options):
    return print_kit(BOX, pack, Options(**{"compact": True, **options}), path, lambda done: None).path


def make(folder, pack=PACK, **options):
    return pypdfium2.PdfDocument(written(folder / "kit.pdf", pack, **options).read_bytes())


def with_project(**changes):
    return replace(PACK, projects=(replace(PACK.projects[0], **changes),))


def type_sizes(page):
    """Each character's size on paper, in points."""
    text, matrix = page.get_textpage(), pypdfium2.raw.FS_MATRIX()
    for index in range(text.count_chars()):
        if text.get_text_range(index, 1).strip():
            assert pypdfium2.raw.FPDFText_GetMatrix(text, index, matrix)
            yield pypdfium2.raw.FPDFText_GetFontSize(text, index) * hypot(matrix.c, matrix.d)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("lang", ["zh-Hant", "en", "both"])
def test_a_table_takes_ten_sheets(paper, lang):
    options = Options(compact=True, parts=TABLE, paper=paper, lang=lang, tables=3)
    assert outline(BOX, PACK, options).sheets == 30


def test_the_kit_is_complete_and_no_type_is_under_7_pt(tmp_path):
    """In both languages, whose cards are the fullest, and with the tables' numbers."""
    pdf = make(tmp_path, lang="both", paper="letter", tables=2)
    covers_and_table, rulebooks = list(pdf)[:12], list(pdf)[22:]
    table = covers_and_table[2:]
    assert text_of(rulebooks[0]).startswith("精簡版")
    assert 7 <= min(size for page in covers_and_table + rulebooks for size in type_sizes(page)) < 7.2
    assert all(clear_margin(page, 2) >= 4.5 for page in table)

    def found(size):
        return [piece.text for page in table for piece in pieces(page, size)]

    cards = found(PROJECT_CARD) + found(CARD)
    assert len(cards) == 120
    for id, count in Counter([*PACK.project, *PACK.resource_deck, *PACK.event_deck]).items():
        words = "".join(dict.fromkeys(w.name(id) for w in WORDINGS))
        wanted = f"Job{words}" if id in PACK.job else words + "".join(w.text(id) for w in WORDINGS)
        assert sum(squeezed(wanted) in card for card in cards) == count, id
    assert "MarketerAB12法務LawyerC6文字工作者WriterD6議題工作者AdvocateEF128發起者Initiator4最佳" in cards[0]
    assert [mat.count("123456") for mat in found(MAT)] == [6] * 8
    assert (len(found(TOKEN)), len(found(AID))) == (6 * (10 + 1) + 8 + 3 + 1 + 5, 6)
    board = text_of(table[8])
    assert "".join(map(str, range(120))) in board
    assert all(squeezed(w.effect(level.effect)) in board for w in WORDINGS for level in PACK.tree)


@pytest.mark.parametrize("lang", ["zh-Hant", "en", "both"])
def test_the_page_for_a_browser_passes_its_own_preflight(tmp_path, chromium, lang):
    with chromium.new_page() as page:
        page.goto(written(tmp_path / "kit.html", format="html", lang=lang, parts=TABLE).as_uri())
        page.wait_for_selector("body.ready, body.stopped", state="attached")
        assert page.locator("#faults > p").all_text_contents()[1:] == []
        assert (page.locator(".sheet").count(), page.locator(".vm-card").count()) == (10, 120)


def test_a_card_takes_far_less_ink_than_a_full_size_one_and_greyscale_has_no_colour(tmp_path):
    pack = replace(PACK, projects=PACK.projects[:6])
    full, compact, grey = (
        picture(make(tmp_path, pack, parts=("projects",), **options)[0], 2)
        for options in ({"compact": False}, {}, {"greyscale": True})
    )
    inks = [255 - ImageStat.Stat(image.convert("L")).mean[0] for image in (full, compact)]
    assert inks[1] < inks[0] / 3
    assert ImageChops.difference(*grey.split()[::2]).getbbox() is None


def test_a_teachers_largest_project_prints_as_typed_and_has_a_mat(tmp_path):
    needs = tuple(Need(job, 4 if job == "advocate" else 1, 24) for job in JOBS)
    name, about = Text("<b>池塘</b>", "Pond & co"), Text("照顧池塘。", "Mind the pond.")
    pack = with_project(id="own", name=name, about=about, needs=needs, initiator_points=99, best_points=99)
    pdf = make(tmp_path, pack, parts=("projects", "mats"), lang="both", backs="long-edge")
    assert all(words in text_of(pdf[0]) for words in ("<b>池塘</b>Pond&co", "BCDE24", "J24"))
    assert sum(text_of(page).count("J123456") for page in pdf) == 8


@pytest.mark.parametrize("field", ["name", "about"])
def test_a_text_with_no_room_is_refused_with_its_card_and_field(tmp_path, field):
    with pytest.raises(Refused) as caught:
        make(tmp_path, with_project(**{field: Text("很長" * 70, "")}), parts=("projects",))
    refusal = WORDS["en"].refusal(caught.value)
    assert f"ogp, {field}: the text does not fit" in refusal
    assert "The full-size kit has more room" in refusal
