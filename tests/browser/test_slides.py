"""Every slide is whole and readable, whatever the class did and whatever its cards."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.debrief import lessons as samples
from tests.debrief.lessons import PACKS, abandoned, mission_on_paper, village, village_on_paper, voyage
from tests.lesson import rooms
from tests.screens import macros
from tests.server import Server, running
from workshop.catalog import BOXES
from workshop.language import LANGUAGES
from workshop.lesson import stages
from workshop.lesson.players import people, tables
from workshop.lesson.playing import play
from workshop.model.settings import preset
from workshop.packs.files import check_pack
from workshop.rules.expedition import missions
from workshop.rules.expedition.facts import CAUSES
from workshop.rules.expedition.game import Options as CrewOptions
from workshop.rules.expedition.paper import Lost, Won
from workshop.rules.text import Text
from workshop.rules.village.cards import JOBS, Need
from workshop.rules.village.paper import Adjust, Close
from workshop.rules.village.setup import Options

FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8")
SCREENS = ((1024, 768, 18), (1920, 1080, 24))  # each with its smallest text
NEXT_SLIDE = "#next-step[value$=slide]"
WORDY = Text(zh="很長的名稱" * 40, en="A Very Wordy Name " * 20)


def page_through(console, projector, count):
    titles = set()
    for number in range(1, count + 1):
        if number > 1:
            expect(console.locator(".next-step")).to_contain_text(f"{number - 1} / {count}")
            console.locator(NEXT_SLIDE).click()
        expect(projector.locator(".slide-number")).to_have_text(f"{number} / {count}")
        for width, height, smallest in SCREENS:
            projector.set_viewport_size({"width": width, "height": height})
            assert projector.evaluate(FAULTS, {"smallest": smallest}) == [], (number, width)
        titles.add(projector.locator(".slide h2").inner_text())
    expect(console.locator(NEXT_SLIDE)).to_have_count(0)
    assert len(titles) == count


def paper_class(lessons, language):
    room = rooms.lesson(lessons, language=language, mode="paper", seating="choice")
    for number, game in enumerate(PACKS, 1):
        tables.set_game(room, room.lesson.tables[number], game, "paper")
        people.add_by_name(
            room, room.lesson.tables[number], [f"{name}{number}" for name in samples.NAMES[:4]]
        )
    stages.go(room, "teach")
    return room


def played_class(lessons, language):
    room = paper_class(lessons, language)
    stages.go(room, "play")
    rooms.pass_time(room, 5)
    play.make(room, room.lesson.tables[1], Close("mask_map", 0, (6, 3, 2, 1)))
    play.make(room, room.lesson.tables[2], Lost("task_taken"))
    stages.go(room, "debrief")
    return room


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for all these tests, with `codes` of a lesson being taught and one played, in each language."""
    data = tmp_path_factory.mktemp("slides") / "data"
    with Server(data).stored() as lessons:
        codes = {
            lang: (paper_class(lessons, lang).code, played_class(lessons, lang).code) for lang in LANGUAGES
        }
    with running(data) as server:
        server.codes = codes
        yield server


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_console_pages_through_every_slide(classroom, server, language):
    for code, count in zip(server.codes[language], (15, 15), strict=True):
        classroom.code = code
        page_through(classroom.console(), classroom.projector(), count)


def own_packs():
    """Cards at the limits of what a teacher's workbook may hold."""
    standard = PACKS["village"]
    widest = tuple(Need(job, 1 + (index < 3), 6 + 6 * (index < 3)) for index, job in enumerate(JOBS))
    for needs in (widest, (Need("engineer", 10, 60),), (Need("lawyer", 1, 1),)):
        changes = {"name": WORDY, "about": WORDY, "needs": needs, "initiator_points": 99, "best_points": 99}
        pack = replace(
            standard,
            projects=tuple(replace(project, **changes) for project in standard.projects),
            forces=tuple(replace(force, name=WORDY) for force in standard.forces)
            if needs[0].goal > 1
            else (),
            events=tuple(
                replace(event, name=WORDY) for event in standard.events[: 3 if needs is widest else None]
            ),
        )
        check_pack(BOXES["village"], pack)
        yield pack


def teaching(language):
    settings = preset("50", "7A", language)
    hardest = missions.Mission(
        1, WORDY, WORDY, 36, ("1", "2", ">", ">>", "last"), ("static", "delay:3", "assign", "sideline")
    )
    decks = [("village", pack, Options()) for pack in own_packs()]
    for count in (1, 3):
        pack = missions.Pack(tuple(replace(hardest, number=number + 1) for number in range(count)))
        decks.append(("expedition", pack, CrewOptions(same_deal=True)))
    for (game, pack, options), ending in zip(
        decks, ("either", "goal", "clock", "goal", "clock"), strict=True
    ):
        deck = macros(language, game, "slides")
        for slide in (*deck.teaching, *deck.on_paper):
            yield slide(pack, options, replace(settings, ending=ending, hide_scores=ending == "clock"))


def classes():
    six = samples.with_long_names(village(6))
    crew = [mission_on_paper(number, entry) for number in range(28, 41) for entry in (Lost(), Lost(), Won())]
    crew += [mission_on_paper(40, Lost())] * 12
    for count in (1, 2, 3, 4, 6, 8, 9, 12, 14):
        yield samples.lesson(*[[six, abandoned(village(3))]] * count, *[crew] * count, crew="歐陽" * 10)
    yield samples.lesson([village_on_paper(3)], [mission_on_paper(1, None)])
    yield samples.lesson([village(3, rounds=1)], [mission_on_paper(1, Won())], [abandoned(voyage(1)[0])])
    losses = [mission_on_paper(26, Lost(cause)) for cause in (*CAUSES, None) if cause != "out_of_order"]
    corrected = village_on_paper(6, Close("mask_map", 0, (12, 0, 0, 0, 0, 0)), Adjust(0, 200), Adjust(1, 200))
    yield samples.lesson([corrected], [*losses, mission_on_paper(3, Lost("out_of_order"))])
    pack = next(own_packs())
    for count in (1, 2, 3, 4, 7):
        closings = (Close(card.id, 0, (20, 20, 20), confirmed=True) for card in pack.projects[:count])
        yield samples.lesson([village_on_paper(3, *closings, pack=pack)], packs={"village": pack})


def debriefs(language):
    for results in classes():
        for game in dict.fromkeys(table.game for table in results.tables):
            for slide in macros(language, game, "slides").debrief:
                yield slide(results)


@pytest.mark.parametrize("language", LANGUAGES)
def test_slides_hold_with_own_cards_long_names_and_any_number_of_tables(classroom, language):
    classroom.code = classroom.server.codes[language][0]
    projector = classroom.projector()
    found = faults_of(projector, (*teaching(language), *debriefs(language)), may_shorten=True)
    found += faults_of(projector, every_standard_card(language), may_shorten=False)
    assert not found, "\n".join(found)


def every_standard_card(language):
    projects, show = PACKS["village"].projects, macros(language, "village", "slides").debrief_projects
    wordiest = sorted(projects, key=lambda card: -len(card.about.en if language == "en" else card.about.zh))
    chosen = [projects[start : start + 6] for start in range(0, len(projects), 6)]
    for cards in (*chosen, *(wordiest[:count] for count in (1, 2, 3, 4))):
        closings = (Close(card.id, 0, (5, 5, 5), confirmed=True) for card in cards)
        yield show(samples.lesson([village_on_paper(3, *closings)]))


@pytest.mark.parametrize("tables", [1, 2, 3, 8, 12])
def test_charts_keep_like_names_whole(tables):
    names = ("Christopher L", "Christopher W", "歐陽怡君")
    results = samples.lesson(*[[replace(village(3), names=names)]] * tables)
    for slide in macros("en", "village", "slides").debrief[:2]:
        assert [slide(results).count(f">{name}<") for name in names] == [tables] * 3


def faults_of(projector, slides, may_shorten):
    slides, found = list(dict.fromkeys(map(str, slides))), []
    for width, height, smallest in SCREENS:
        projector.set_viewport_size({"width": width, "height": height})
        found += projector.evaluate(
            f"""async ([slides, limits]) => {{
              const faults = {FAULTS}
              const found = [];
              for (const [number, html] of slides.entries()) {{
                document.querySelector(".slide").innerHTML = html;
                for (const fault of await faults(limits)) found.push([number, innerWidth, fault].join(" "));
              }}
              return found;
            }}""",
            [slides, {"smallest": smallest, "mayShorten": may_shorten}],
        )
    return found
