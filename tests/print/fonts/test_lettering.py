"""Characters that the kit's font lacks, in a PDF and in the browser's page."""

from types import SimpleNamespace

import pypdfium2
import pytest
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import escape
from msgspec.structs import replace
from PIL import ImageChops, ImageFilter
from pytest import approx

from tests.print.laptops import DEBIAN, block_font, growing, laptop, painted_red, red, red_bitmap
from tests.print.reading import face, picture, printed, text_of
from workshop.box.kit import Deck, Piece, Size
from workshop.catalog import BOXES
from workshop.games.village.pack import standard_pack
from workshop.language import WORDS
from workshop.print.fonts import emoji, font_files
from workshop.print.fonts.lettering import lacking, plain, stretches, with_boxes
from workshop.print.fonts.typesetting import rewritten, typeset
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

NAMES = ("张伟", "김민준", "Łukasz", "Kʉnʉ", "𠊎", "Gio̍k-hô͘")
RARE = "𪜶"  # Taiwanese for "they", which Debian's fonts lack


@pytest.fixture
def debian(tmp_path):
    with laptop(tmp_path / "home", DEBIAN) as folder:
        yield folder


@pytest.fixture
def bare(tmp_path):
    with laptop(tmp_path / "home") as folder:
        yield folder


def deck(*htmls):
    style = "padding: 3mm; font-size: 10mm; font-weight: 700"
    faces = [face(f"c{n}", f'<div style="{style}">{html}</div>', "white") for n, html in enumerate(htmls)]
    return Deck("deck", "village.kit.part.events", Size(90, 30), list(map(Piece, faces)))


@pytest.fixture
def as_pdf(tmp_path):
    def pages(*htmls, **options):
        path = printed(tmp_path / "kit.pdf", deck(*htmls), one_per_page=True, **options).path
        return list(pypdfium2.PdfDocument(path.read_bytes()))

    return pages


@pytest.fixture
def as_page(tmp_path, chromium):
    page, complaints = chromium.new_page(), []
    page.on("console", lambda message: complaints.append(message.text))

    def pages(*htmls, **options):
        path = printed(tmp_path / "kit.html", deck(*htmls), one_per_page=True, format="html", **options).path
        page.goto(path.as_uri())
        page.wait_for_selector("body.ready", state="attached")
        return list(pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)))

    yield pages
    page.close()
    assert complaints == []


@pytest.fixture(params=["as_pdf", "as_page"])
def either(request):
    return request.getfixturevalue(request.param)


def ink(page):
    """At 8 pixels to the mm, cropped."""
    image = picture(page, 8).convert("L").point(lambda level: 255 * (level < 160))
    return image.crop(image.getbbox())


def alike(one, other):
    """Whether each has its ink within a quarter of a mm of the other's."""
    one, other = ink(one), ink(other)
    if one.size != approx(other.size, abs=4):
        return False
    other = other.resize(one.size).point(lambda level: 255 * (level > 127))
    near = ImageFilter.MaxFilter(5)
    return not any(ImageChops.subtract(a, b.filter(near)).getbbox() for a, b in ((one, other), (other, one)))


def colours(page):
    """How much redder than blue the page is at most, and how dark it gets."""
    image = picture(page)
    return ImageChops.subtract(*image.split()[::2]).getextrema()[1], image.convert("L").getextrema()[0]


def label(text):
    place = 'x="0" y="12" font-size="10" font-weight="700" text-anchor="start" fill="#22243a"'
    return f'<svg width="80mm" height="20mm" viewBox="0 0 80 20"><text {place}>{text}</text></svg>'


def test_names_keep_every_character_and_look_the_same_in_a_pdf_and_in_a_browser(debian, as_pdf, as_page):
    ours, theirs = as_pdf(*NAMES), as_page(*NAMES)
    assert [text_of(page) for page in ours] == [text_of(page) for page in theirs] == list(NAMES)
    assert [name for name, *pages in zip(NAMES, ours, theirs, strict=True) if not alike(*pages)] == []
    assert not alike(*as_pdf("Gio̍k-hô͘", "Gio̍k-hô"))


def test_a_charts_label_is_drawn_as_other_text_is(debian, as_pdf):
    names = ("张伟 김민준", "Gio̍k-hô͘", "محمد علي")
    pages = as_pdf(*names, *map(label, names), label("🦊"))
    assert [name for n, name in enumerate(names) if not alike(pages[n], pages[n + 3])] == []
    assert colours(pages[-1])[0] > 150


def test_an_emoji_is_in_colour_unless_the_job_is_grey(debian, either):
    fox, sequence = either("🦊", "👩🏽‍🚀🇹🇼")
    assert colours(fox)[0] > 150
    assert ink(sequence).width == approx(2 * 80, abs=10)
    redness, darkest = colours(*either("🦊", greyscale=True))
    assert redness < 5 and darkest < 100


def test_a_variable_font_and_windows_kind_of_emoji_travel_with_the_job(bare, either):
    block_font(bare / "Thin.TTF", RARE, growing, width=200)
    block_font(bare / "Layers.ttf", "🦊", red)
    bold, regular, fox = either(RARE, f'<span style="font-weight: 400">{RARE}</span>', "🦊")
    assert text_of(bold) == RARE
    assert (ink(bold).size, ink(regular).size) == (approx((64, 64), abs=2), approx((40, 64), abs=2))
    assert colours(fox)[0] == 255 and ink(fox).size == approx((80, 80), abs=2)


@pytest.mark.parametrize("kind", [red, painted_red, red_bitmap])
def test_each_systems_kind_of_emoji_fills_its_picture(bare, kind):
    block_font(bare / "Emoji.ttf", "🦊", kind)
    image = emoji.picture("🦊")
    assert {image.getpixel((at, at)) for at in (8, image.width - 8)} == {(255, 0, 0, 255)}


def test_a_word_keeps_to_one_font_and_the_rest_to_the_kits(debian):
    found = [(text, drawn.bold.path.name) for text, drawn in stretches("Ann Łukasz、王张")]
    assert found == [
        ("Ann ", "NotoSansTC-Bold.ttf"),
        ("Łukasz", "DejaVuSans-Bold.ttf"),
        ("、王", "NotoSansTC-Bold.ttf"),
        ("张", "NotoSansCJK-Bold.ttc"),
    ]


def test_without_fonts_every_loss_is_named_and_shown(bare):
    assert [with_boxes(name) for name in (*NAMES, "小明🦊")] == [
        *("□□", "□□□", "□ukasz", "K□n□", "□", "Gi□k-h□", "小明□")
    ]
    assert lacking("Gio̍k-hô͘") == ["o̍", "ô͘"]
    assert lacking("Jose\u0301 ⚽ 葛\U000e0100\u200b") == []


def restricted(builder):
    builder.font["OS/2"].fsType = 2


def last_resort(builder):
    builder.font["head"].flags |= 1 << 14


def test_fonts_that_would_print_wrongly_or_may_not_be_embedded_are_passed_over(bare):
    block_font(bare / "Restricted.ttf", "ก", restricted)
    block_font(bare / "LastResort.ttf", "ข", last_resort)
    block_font(bare / "Blank.ttf", "ค🦊", width=0)
    apple = DefaultTable("morx")
    apple.data = bytes(8)
    block_font(bare / "Apple.ttf", f"ง{RARE}", lambda builder: builder.font.__setitem__("morx", apple))
    block_font(bare / "Good.ttf", "จ\ue000")
    (bare / "Cut.ttf").write_bytes((bare / "Good.ttf").read_bytes()[:200])
    (bare / "Empty.otf").touch()
    (bare / "Folder.ttc").mkdir()
    (bare / "Gone.ttf").symlink_to(bare / "nowhere")
    assert with_boxes(f"กขค🦊ง\ue000จ{RARE}") == f"□□□□□□จ{RARE}"


def test_windows_own_folder_is_searched(bare, tmp_path, monkeypatch):
    (tmp_path / "視窗" / "Fonts").mkdir(parents=True)
    block_font(tmp_path / "視窗" / "Fonts" / "mingliub.ttf", RARE)
    monkeypatch.setenv("WINDIR", str(tmp_path / "視窗"))
    monkeypatch.setattr(font_files, "sys", SimpleNamespace(platform="win32"))
    assert lacking(f"{RARE}张") == ["张"]


def test_a_teachers_cards_borrow_too_and_preflight_still_stops_what_would_print_wrongly(debian, tmp_path):
    def card(name):
        pack = standard_pack()
        pack = replace(pack, projects=(replace(pack.projects[0], name=Text(name, "")),))
        options = Options(parts=("projects",))
        path = print_kit(BOXES["village"], pack, options, tmp_path / "kit.pdf", lambda done: None).path
        return pypdfium2.PdfDocument(path.read_bytes())[0]

    assert "𠊎講Hak-kâ-fa̍" in text_of(card("𠊎講 Hak-kâ-fa̍ 🦊"))
    for name, fault in (
        ("🦊" * 50, "ogp, name: the text does not fit"),
        (RARE, f"ogp, name: no font on this computer has {RARE} (U+2A736)"),
    ):
        with pytest.raises(Refused) as caught:
            card(name)
        assert fault in WORDS["en"].refusal(caught.value)


def test_the_same_job_gives_the_same_bytes(debian, tmp_path):
    one, other = (printed(tmp_path / name, deck("张 Ł 🦊")).path.read_bytes() for name in ("a.pdf", "b.pdf"))
    assert one == other


@given(st.text("<>&\"'a;Ł张\u0338\u0301\u200d\ue000 🦊", max_size=8))
def test_a_name_never_becomes_markup(name):
    html = typeset(rewritten(f'<p title="{escape(name)}">{escape(name)}</p>', with_boxes))
    assert html.startswith(f'<p title="{escape(name)}">') and html.endswith("</p>")
    tags = [tag.split(">")[0].split()[0].strip("/") for tag in html.split("<")[1:]]
    assert set(tags) <= {"p", "kit-text", "kit-letters", "kit-emoji", "img"}
    assert html.count("<") == html.count(">")


def test_ordinary_names_open_no_font_of_the_laptops(bare):
    assert plain("陳怡君 Amy, José") and lacking("陳怡君") == []
    assert font_files.installed.cache_info().misses == 0
