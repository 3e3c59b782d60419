"""An edition in the console, and its names on every screen and page of a lesson."""

import io
import re
from html import unescape

import openpyxl
import pytest
from msgspec.structs import replace

from tests.features.own_plans import plans
from tests.features.studio.editing import Editor
from tests.features.tutorial.test_tutorial import Learner
from tests.packs.editions import AUTHOR, CATEGORIES, JOBS, TITLE, renamed, unzipped, zipped
from tests.packs.spreadsheets import VILLAGE
from tests.web.in_class import Here, done, laptop_in, reason
from tests.web.test_preparing import Form
from workshop.catalog import BOXES
from workshop.features.cards.library import Library
from workshop.features.cards.own_cards import CardsInUse
from workshop.features.handouts import export_routes
from workshop.language import WORDS, translations
from workshop.packs.files import write_edition
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer

BOX = BOXES["village"]
STANDARD = [
    translations()["village.name"],
    *(translations()[f"village.category.{id}"] for id in CATEGORIES),
    *(card.name for card in VILLAGE.card.values()),
]
STANDARD_NAME = re.compile(
    "|".join(
        ["星手村", "開源", "starter village", *(re.escape(name.zh) for name in STANDARD)]
        + [rf"\b{re.escape(name.en)}s?(?!\w)" for name in STANDARD]
    ),
    re.IGNORECASE,
)
STANDARD_ICON = re.compile(rf"/(?:alien-)?(?:{'|'.join([*JOBS, *CATEGORIES])})\.svg")
BASED_ON = re.compile(r"(?i)based on Open StarTer Village|改編自[^。]{0,50}?開源星手村")


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop:
        laptop.services.practice_workers = Here()
        yield laptop


def upload(laptop, data, query=""):
    return laptop.teacher.post(f"/console/cards{query}", data={"file": (io.BytesIO(data), "ours.zip")})


def library(laptop):
    return Library(laptop.store, BOXES)


def left_in(html):
    """The standard names that a reader could meet, each with its surroundings, and the standard icons."""
    html = re.sub(r"(?s)<style.*?</style>", "", html)
    labels = re.findall(r'(?:alt|title|aria-label|data-confirm|data-flash|data-words)="([^"]*)"', html)
    text = BASED_ON.sub("", unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *labels])))
    text = re.sub(r'"(?:job|card)":(?:"\w+"|\[[^]]*])', "", " ".join(text.split()))  # ids, for scripts
    found = {text[max(0, each.start() - 30) : each.end() + 30] for each in STANDARD_NAME.finditer(text)}
    return found | set(STANDARD_ICON.findall(html))


def test_the_search_finds_standard_names_and_icons():
    assert len(left_in('<p>two engineers</p><img alt="開放資料" src="/icons/alien-lawyer.svg">')) >= 2
    assert not left_in('<p class="engineer">Based on Open StarTer Village</p>')


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_with_everything_renamed_no_standard_name_is_left_in_a_lesson(laptop, language, tmp_path):
    shown, words = [], WORDS[language]
    laptop.teacher.set_cookie("language", language)
    done(upload(laptop, write_edition(BOX, renamed(), language)))
    [cards] = library(laptop).sets()
    settings = {"language": language, "plan_id": "period", "options.village.end_after": 2}
    laptop.lesson(**settings, **{"cards.village": cards.id})
    devices = laptop.seat("Ann", "Bo", "Cy")
    ann = devices["Ann"]

    def look(*more):
        pages = (laptop.console, f"/projector/{laptop.code}")
        shown.extend([ann.get(ann.page).text, *(laptop.teacher.get(url).text for url in pages)])
        shown.extend(done(ann.get(url)).text for url in more)

    look(f"/rules/{laptop.code}/village")
    ann.do("tutorial/begin", kind="tutorial")
    learner = Learner(laptop, ann)
    shown.append(learner.move(do="settle").text)  # not what the prompt asks for
    for prompt in BOX.tutorial().prompts:
        learner.follow(until=prompt.name)
        shown.append(ann.get(learner.url).text)
    taught = unescape("".join(shown[-len(BOX.tutorial().prompts) :]))
    learner.follow()
    ann.do("tutorial/begin", kind="practice")
    shown.append(ann.get(learner.url).text)

    while laptop.room.lesson.clock.stage != "play":
        laptop.press_yellow()
        look()
    while not laptop.match().result.over:
        laptop.play(list(devices.values()), moves=40)
        look()
    look(*(f"{ann.page}/card/{card}" for card in renamed().card))
    for _ in range(12):
        if laptop.room.lesson.status == "ended":
            break
        laptop.press_yellow()
        look()
    look(f"{ann.page}/take-home")
    shown.append(laptop.teacher.get(f"{laptop.console}/exports").text)
    results = openpyxl.load_workbook(
        io.BytesIO(laptop.teacher.get(f"{laptop.console}/exports/results.xlsx").data)
    )
    shown.append(" ".join(str(cell) for sheet in results for row in sheet.values for cell in row))
    for handout in ("run_sheet", "take_home", "certificates", "report"):
        job = export_routes._handout(handout, laptop.room, 1)
        options = Options(lang=language, format="html")
        shown.append(job(options, tmp_path / "page.html", lambda done: None).path.read_text("utf-8"))
        assert words.of(TITLE) in unescape(shown[-1]), handout

    assert {each for html in shown for each in left_in(html)} == set()
    everything = unescape("".join(shown))
    assert all(words.of(name) in everything for name in (TITLE, AUTHOR, *JOBS.values(), *CATEGORIES.values()))
    assert words.of(JOBS["official"]) in taught and words("village.debrief.tree.title") in everything
    for address in set(re.findall(r"/icons/own-\w+\.webp", everything)):
        assert ann.get(address).mimetype == "image/webp"


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_none_is_left_on_the_rules_slides_or_at_a_paper_table(laptop, language):
    laptop.teacher.set_cookie("language", language)
    laptop.lesson(language=language, plan_id="long", mode="paper")
    laptop.room.use_pack("village", renamed())
    laptop.do("tables/1/names", names="Ann, Bo, Cy")
    shown = []
    while laptop.room.lesson.clock.stage != "play":
        laptop.press_yellow()
        shown += [laptop.teacher.get(url).text for url in (laptop.console, f"/projector/{laptop.code}")]
    shown.append(done(laptop.teacher.get(f"{laptop.console}/paper/1")).text)
    assert {each for html in shown for each in left_in(html)} == set()
    assert WORDS[language]("village.edition.kinds") in unescape("".join(shown))


@pytest.mark.parametrize("compact", [False, True])
def test_none_is_left_in_the_kit(tmp_path, compact):
    options = Options(lang="both", format="html", compact=compact, backs="long-edge")
    page = print_kit(BOX, renamed(), options, tmp_path / "kit.html", lambda done: None).path.read_text(
        "utf-8"
    )
    assert left_in(page) == set()
    assert "By Ms Lin · CC BY-NC-SA 4.0" in page and "Open Culture Foundation" in page
    # The page's icons are inlined, so their names are looked for in the faces.
    kit = (BOX.kit().compact if compact else BOX.kit().make)(
        renamed(), KitRenderer(options, BOX.renaming(renamed()))
    )
    faces = [
        face for part in kit.parts for face in getattr(part, "texts", None) or (p.front for p in part.pieces)
    ]
    assert STANDARD_ICON.findall("".join(face.html for face in faces)) == []


def test_a_standard_card_that_names_a_category_follows_it(tmp_path):
    pack = replace(VILLAGE, categories=renamed().categories)
    options = Options(lang="both", format="html")
    page = print_kit(BOX, pack, options, tmp_path / "kit.html", lambda done: None).path.read_text("utf-8")
    assert "數位政委：工藝" in page and not re.search("數位政委：開放|Minister: Open", page)


def test_another_lesson_keeps_the_standard_names(laptop):
    laptop.lesson(**{"cards.village": -1})
    ours = laptop.seat("Ann")["Ann"]
    assert "Our Better School" in ours.shows() and "StarTer" not in ours.shows()
    laptop.lesson(**{"cards.village": "standard"})
    assert "Open StarTer Village" in laptop.seat("Bo")["Bo"].shows()


def test_a_plan_that_names_a_concept_still_shows_it(laptop):
    laptop.lesson(plan_id="week-1", **{"cards.village": -1})
    laptop.seat("Ann", "Bo", "Cy")
    for _ in range(40):
        if laptop.room.lesson.step.show == ("open_source",):
            break
        laptop.press_yellow()
    assert "Open source gives you four freedoms" in laptop.projector()


def test_what_she_shares_comes_back_as_the_same_set_and_names_no_student(laptop):
    library(laptop).keep("village", renamed(), "Ours: 1/2")
    [cards] = library(laptop).sets()
    laptop.add_class(3)
    laptop.lesson(**{"cards.village": cards.id}).seat(1, 2, 3)
    shop = laptop.teacher.read(f"/console/print?lesson={laptop.code}")
    assert f"/console/cards/village.zip?lesson={laptop.code}" in shop and "but not to make money" in shop
    address = re.search(rf'action="(/console/library/{cards.id}/share[^"]*)"', shop)[1]
    shared = done(laptop.teacher.get(address))
    assert 'filename="Ours- 1-2.zip"' in shared.headers["Content-Disposition"]
    files = unzipped(shared.data)
    assert set(files) == {"village-cards.xlsx", *BOX.images(renamed())}
    assert not any(b"Ada" in part for part in unzipped(files["village-cards.xlsx"]).values())
    again = done(upload(laptop, shared.data))
    assert library(laptop).sets() == [cards]
    assert "You already have these cards" in laptop.teacher.read(again.location)
    assert laptop.device().get(address).status_code == 403


def test_the_example_is_offered_and_cannot_be_lost(laptop):
    assert re.search(r'<option value="-1"\s*>Our Better School', Form(laptop.teacher, "/console/new").html)
    done(laptop.teacher.post("/console/library/-1/use"))
    assert '"Our Better School" is by Workshop' in laptop.teacher.read("/console/print")
    room = Form(laptop.teacher, "/console/new").create(laptop.services.lessons)
    assert room.packs["village"] == BOX.editions()["school"] and library(laptop).sets() == []
    for action in ("delete", "rename"):
        assert (
            reason(laptop.teacher.post(f"/console/library/-1/{action}", data={"name": "x"})) == "library.gone"
        )
    editor = Editor(laptop.teacher, lesson=room.code)
    editor.set("projects-0", name_en="Mine")
    editor.use()
    assert [cards.name for cards in library(laptop).offered()] == ["Our Better School 2", "Our Better School"]


def test_her_plan_travels_with_the_cards_if_she_chooses_and_a_bad_one_changes_nothing(
    laptop, tmp_path_factory, monkeypatch
):
    editor = plans.Editor.of_a_copy(laptop, plan="week-3")
    editor.add_slides(deck=plans.pdf(plans.RED))
    editor.save({"pasted": "Free to share?\tYes\tNo\tA"})
    ours, share = editor.own, "/console/library/-1/share?plan="
    assert f'<option value="{ours.id}">With “{ours.name}”' in laptop.teacher.read("/console/print")
    assert list(unzipped(laptop.teacher.get(share).data)) == ["village-cards.xlsx"]
    files = unzipped(laptop.teacher.get(share + ours.id).data)

    with laptop_in(tmp_path_factory.mktemp("stranger"), monkeypatch) as other:
        assert reason(upload(other, zipped(files | {"plan.json": b"{"}))) == "own_plan.shared.damaged"
        assert (other.store.own_plans(), other.services.feature(CardsInUse).loose) == ([], {})
        page = other.teacher.read(done(upload(other, zipped(files | {"later.json": b"{}"}))).location)
        assert "These files are not used: later.json." in page and f"came with the plan “{ours.name}”" in page
        [theirs] = other.store.own_plans()
        assert [step.kind for step in theirs.plan.steps] == editor.kinds
        assert theirs.questions[-1].prompt.en == "Free to share?"
        assert [plans.seen(other.store.slide(name))[1] for name in theirs.slides] == [plans.RED]
        assert other.services.feature(CardsInUse).loose == {"village": BOX.editions()["school"]}
