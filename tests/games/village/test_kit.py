import pickle
import re
from collections import Counter
from xml.etree import ElementTree

import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageStat

from tests.print.reading import MM, clear_margin, picture, pieces, squeezed, text_of
from workshop.box.kit import POKER_CARD, TOKEN
from workshop.catalog import BOXES
from workshop.games.village import Wording, standard_pack
from workshop.games.village import kit as village
from workshop.language import WORDS
from workshop.print.assets import Assets
from workshop.print.job import outline, print_kit
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.rules.village.cards import JOBS, Need
from workshop.templating import environment, icon_files

PACK = standard_pack()
BOTH = Options(lang="both")
WORDINGS = [Wording(PACK, words) for words in WORDS.values()]


def make(path, pack, **options):
    return pypdfium2.PdfDocument(
        print_kit(BOXES["village"], pack, Options(**options), path, lambda done: None).path.read_bytes()
    )


def with_project(**changes):
    return replace(PACK, projects=(replace(PACK.projects[0], **changes),))


def macros(wording):
    return environment(wording.words.language, "/icons").get_template("village/cards.html").module


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    """The complete kit in both languages, whose cards are the fullest."""
    steps = []
    printed = print_kit(
        BOXES["village"], PACK, BOTH, tmp_path_factory.mktemp("kit") / "kit.pdf", steps.append
    )
    assert steps == sorted(steps)
    assert (steps[0], steps[-1]) == (0, 1)
    assert len(set(steps)) > 20
    pdf = pypdfium2.PdfDocument(printed.path.read_bytes())
    assert printed.pages == len(pdf)
    return pdf


def pages_of(kit, title):
    return [page for page in kit if squeezed(f"{title} ·") in text_of(page)]


def test_the_complete_kit(kit):
    """One test, so that a parallel run makes the kit only once."""
    cards = [card.text for page in kit for card in pieces(page, POKER_CARD)]
    assert len(cards) == 120
    wanted = Counter([*PACK.project, *PACK.resource_deck, *PACK.event_deck])
    for id, count in wanted.items():
        name = squeezed("".join(dict.fromkeys(wording.name(id) for wording in WORDINGS)))
        texts = [squeezed(wording.text(id)) for wording in WORDINGS]
        assert (
            sum(card.startswith(name) and all(text in card for text in texts) for card in cards) == count
        ), id
    assert all("開放文化基金會" in card for card in cards)

    mats = [mat for page in pages_of(kit, "Project mats") for mat in pieces(page, (190, 126))]
    assert len(mats) == 8
    assert max(sum(need.tracks for need in project.needs) for project in PACK.projects) == 6
    assert all(mat.text.count("123456") == 6 for mat in mats)
    (tokens,) = pages_of(kit, "Tokens and markers")
    assert len(pieces(tokens, TOKEN)) == 6 * (10 + 8 + 1) + 3 + 1 + 5
    (score,) = pages_of(kit, "Score track")
    assert "".join(map(str, range(120))) in text_of(score)
    (tree,) = pages_of(kit, "Ecosystem tree")
    assert all(squeezed(w.effect(level.effect)) in text_of(tree) for w in WORDINGS for level in PACK.tree)

    for cover, selling in ((kit[0], "販售"), (kit[1], "Selling")):
        assert all(
            words in text_of(cover) for words in ("OpenCultureFoundation", "CCBY4.0", "CCBY-NC4.0", selling)
        )
    assert all(clear_margin(page, 2) >= 4.5 for page in kit)
    assert abs(outline(BOXES["village"], PACK, BOTH).sheets - len(kit)) <= 2


@pytest.mark.parametrize("tracks", [6, 10])
def test_a_mat_has_a_row_of_16_mm_cells_for_every_track_of_the_largest_project(tmp_path, tracks):
    pack = with_project(needs=(Need("engineer", tracks - 1, 20), Need("writer", 1, 2)))
    page = make(tmp_path / "kit.pdf", pack, parts=("mats",), lang="en")[0]
    image = picture(page, 10).convert("L")
    text = page.get_textpage()
    threes = [index for index in range(text.count_chars()) if text.get_text_range(index, 1) == "3"]
    assert len(threes) == tracks * (2 if tracks == 6 else 1)
    left, _, _, top = text.get_charbox(threes[0])
    x, y = round(left / MM * 10) - 10, image.height - round(top / MM * 10) - 10

    def reach(dx, dy):
        return next(step for step in range(200) if image.getpixel((x + dx * step, y + dy * step)) < 140)

    assert reach(-1, 0) + reach(1, 0) >= 160
    assert reach(0, -1) + reach(0, 1) >= 160


def test_a_project_with_every_job_and_the_largest_numbers_fits_its_card(tmp_path):
    needs = tuple(Need(job, 4 if job == "advocate" else 1, 24) for job in JOBS)
    pack = with_project(needs=needs, initiator_points=99, best_points=99)
    for lang in ("en", "both"):
        (card,) = pieces(make(tmp_path / "kit.pdf", pack, parts=("projects",), lang=lang)[0], POKER_CARD)
        assert "ⒷⒸⒹⒺ" in card.text
        assert "Ⓙ" in card.text


def test_markup_in_a_name_prints_as_typed(tmp_path):
    name, about = "<b>{{ 1 }}</b>&amp;堃喆", '<img src="icon:/x.svg"> fill="#f00" O\'Brien'
    pack = with_project(id="a<b", name=Text(name, name), about=Text(about, about))
    page = make(tmp_path / "kit.pdf", pack, parts=("projects",), greyscale=True)[0]
    assert squeezed(name) in text_of(page)
    assert squeezed(about) in text_of(page)


@pytest.mark.parametrize(
    ("change", "english", "chinese"),
    [
        ({"name": Text("很長" * 25, "")}, "ogp, name: the text does not fit", "ogp，名稱：文字放不下"),
        ({"name": Text("W" * 90, "")}, "ogp, name: the text does not fit", "ogp，名稱：文字放不下"),
        ({"about": Text("很長" * 70, "")}, "ogp, about: the text does not fit", "ogp，簡介：文字放不下"),
        (
            {"name": Text("造字\ue000", "")},
            "ogp, name: no font on this computer has (U+E000)",
            "ogp，名稱：這台電腦的字型都沒有 (U+E000)",
        ),
        (
            {"about": Text("a\x07", "")},
            "ogp, about: no font on this computer has (U+0007)",
            "ogp，簡介：這台",
        ),
    ],
)
def test_preflight_names_the_card_and_the_field_and_keeps_the_old_file(tmp_path, change, english, chinese):
    path = tmp_path / "kit.pdf"
    path.write_bytes(b"last week's kit")
    with pytest.raises(Refused) as caught:
        make(path, with_project(**change), parts=("projects",))
    refused = pickle.loads(pickle.dumps(caught.value))  # as it comes back from the console's worker
    assert english in WORDS["en"].refusal(refused)
    assert chinese in WORDS["zh-Hant"].refusal(refused)
    assert refused.details["n"] == 1
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [
        ("kit.pdf", b"last week's kit")
    ]


def test_a_jobs_name_that_would_run_into_the_next_row_is_refused(tmp_path):
    jobs = tuple(
        replace(job, name=Text("很長" * 6, "")) if job.id == "marketer" else job for job in PACK.jobs
    )
    with pytest.raises(Refused) as caught:
        make(tmp_path / "kit.pdf", replace(with_project(), jobs=jobs), parts=("projects",))
    assert "ogp, needs: the text does not fit" in WORDS["en"].refusal(caught.value)


def test_greyscale_has_no_colour_and_takes_far_less_ink(tmp_path):
    def pages(greyscale):
        options = {"parts": ("cover", "projects"), "backs": "fold", "greyscale": greyscale}
        return [picture(page, 2) for page in make(tmp_path / "kit.pdf", with_project(), **options)]

    for colour, grey in zip(pages(False), pages(True), strict=True):
        red, green, blue = grey.split()
        assert (
            ImageChops.difference(red, green).getbbox() is ImageChops.difference(red, blue).getbbox() is None
        )
        inks = [255 - ImageStat.Stat(image.convert("L")).mean[0] for image in (grey, colour)]
        assert inks[0] < inks[1] / 2


def test_the_outline_counts_sheets_without_drawing_anything(monkeypatch):
    monkeypatch.setattr(village, "rulebook_facts", None)
    found = outline(BOXES["village"], PACK, Options(parts=("cards", "mats"), tables=3, backs="long-edge"))
    assert {part.name: part.sheets for part in found.parts if part.chosen} == {
        "projects": 12,
        "resources": 24,
        "events": 6,
        "mats": 12,
    }
    assert found.sheets == 54
    assert all(WORDS["en"](part.title) for part in found.parts)


def test_a_card_with_a_count_of_none_is_left_out():
    pack = replace(PACK, jobs=tuple(replace(job, count=0) for job in PACK.jobs))
    assert village.kit(pack, KitRenderer(Options())).parts[1].count == 12


@pytest.mark.parametrize("wording", WORDINGS)
def test_every_card_has_its_own_picture_and_suits_a_screens_policy(wording):
    cards = environment(wording.words.language, "/icons").get_template("village/cards.html").module
    for id in PACK.card:
        assert f"{cards.picture(id, wording)}.svg" in icon_files()
        assert cards.picture(id, wording) not in ("force", "event")
        assert "style" not in cards.card(id, wording) + cards.small(id, wording)


def test_every_project_and_job_shows_a_drawing_of_its_own_that_can_turn_grey():
    wording = WORDINGS[0]
    cards = macros(wording)
    drawings = set()
    for id in (*PACK.project, *PACK.job):
        name = f"alien-{id}" if id in PACK.job else f"project-{id}"
        assert cards.art(id, wording) == name
        for face in (cards.card(id, wording, WORDINGS[1]), cards.small(id, wording)):
            assert f"/icons/{name}.svg" in face
        svg = icon_files()[f"{name}.svg"].read_text(encoding="utf-8")
        drawings.add(svg)
        assert len(svg) < 2600, id
        assert ElementTree.fromstring(svg).get("viewBox") == ("0 0 96 96" if id in PACK.job else "0 0 96 72")
        assert set(re.findall(r"<(\w+)", svg)) <= {"svg", "g", "path", "circle", "ellipse", "rect"}, id
        assert not re.search(r'style|(fill|stroke)="(?!#|none)', svg), id
    assert len(drawings) == 37


def test_a_teachers_own_project_takes_its_categorys_picture():
    wording = Wording(with_project(id="garden"), WORDS["en"])
    assert macros(wording).art("garden", wording) == "gov"


@pytest.mark.parametrize(("rows", "letters"), [(4, 105), (6, 63), (6, 105), (7, 105)])
def test_a_projects_picture_leaves_room_for_its_text(tmp_path, rows, letters):
    about = Text("字" * letters, "字" * letters)
    pack = with_project(needs=tuple(Need(job, 1, 2) for job in JOBS[:rows]), about=about)
    wording = Wording(pack, WORDS["en"])
    assert "project-ogp.svg" in macros(wording).card("ogp", wording)
    (card,) = pieces(make(tmp_path / "kit.pdf", pack, parts=("projects",))[0], POKER_CARD)
    assert about.zh in card.text


def test_each_job_has_its_own_colour_which_its_bleed_matches():
    assets = Assets(["village/cards.css"], greyscale=False)
    frames = dict(re.findall(r"\.vc-(\w+),.*--job-colour: (#\w+)", assets.css))
    fronts = [piece.front for piece in village.kit(PACK, KitRenderer(Options())).parts[1].pieces]
    assert frames == {front.id: assets.ground(front) for front in fronts if front.id in JOBS}
    assert len(set(frames.values())) == len(JOBS)
