"""Every slide is whole and readable, whatever the class did and whatever its cards."""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.cut_off import faults_at, resize, size_of
from tests.browser.full_rooms import full_room, serving
from tests.debrief import lessons as samples
from tests.debrief.lessons import PACKS, abandoned, mission_on_paper, village, village_on_paper, voyage
from tests.lesson import rooms
from tests.screens import macros
from workshop.catalog import BOXES
from workshop.features.questions import asking
from workshop.language import LANGUAGES
from workshop.lesson import stages
from workshop.lesson.players import people, tables
from workshop.lesson.playing import play
from workshop.model.questionnaire import LONGEST_ANSWER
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
UPRIGHT_PHONE = ((320, 4000, 10),)  # the narrowest, as long as its page may scroll
NEXT_SLIDE = "#next-step[value$=slide]"
ON_SHOW = """[document.querySelector(".slide h2").innerText, document.querySelector(".slide").innerHTML]"""
WORDY = Text(zh="很長的名稱" * 40, en="A Very Wordy Name " * 20)


def page_through(console, projector, count):
    console.get_by_role("button", name="Resume").dispatch_event("click")
    titles, slides = set(), []
    for number in range(1, count + 1):
        if number > 1:
            expect(console.locator(".next-step")).to_contain_text(f"{number - 1} / {count}")
            console.locator(NEXT_SLIDE).dispatch_event("click")
        expect(projector.locator(".slide-number")).to_have_text(f"{number} / {count}")
        title, slide = projector.evaluate(ON_SHOW)
        titles.add(title)
        slides.append(slide)
    expect(console.locator(NEXT_SLIDE)).to_have_count(0)
    assert len(set(slides)) == count and all(titles)
    assert faults_of(projector, slides, may_shorten=False) == []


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


def on_a_call(lessons, language):
    room = full_room(lessons, ["village paper"], samples.NAMES, language=language, on_a_call=True)
    stages.go(room, "debrief")
    play.stop(room, room.lesson.table(1))
    return room


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    def make(lessons):
        kinds = paper_class, played_class, on_a_call
        return {(kind, language): kind(lessons, language) for kind in kinds for language in LANGUAGES}

    with serving(chromium, tmp_path_factory, make) as school:
        yield school


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_console_pages_through_every_slide(school, language):
    for kind, count in (paper_class, 15), (played_class, 15):
        school.turn_to((kind, language))
        resize(school.screen, SCREENS[0][:2])
        page_through(school.console(), school.projector(), count)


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


@cache
def debriefs(language):
    return [
        slide(results)
        for results in classes()
        for game in dict.fromkeys(table.game for table in results.tables)
        for slide in macros(language, game, "slides").debrief
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_slides_hold_with_own_cards_long_names_and_any_number_of_tables(school, language):
    projector = school.turn_to((paper_class, language)).projector()
    found = faults_of(projector, (*teaching(language), *debriefs(language)), may_shorten=True)
    found += faults_of(projector, every_standard_card(language), may_shorten=False)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_a_call_charts_and_answers_fit_an_upright_phone(school, language):
    frame = school.resume((on_a_call, language)).phone_at(1, path="/projector")
    settings = preset("50", "7A", language)
    taught = [
        slide(school.stored.packs[game], school.stored.options(game), settings)
        for game in BOXES
        for slide in macros(language, game, "slides").teaching
    ]
    found = faults_of(frame, (*debriefs(language), *taught), may_shorten=True, screens=UPRIGHT_PHONE)

    school.facilitator.do("questions/ask")
    asked = asking.askable(school.room.lesson)
    school.client(1).ask("answer", question=asked[-1].id, text="長" * LONGEST_ANSWER)
    ((written,),) = school.room.lesson.questionnaire.answers.values()
    school.facilitator.do(f"questions/answers/{written.id}", approved="true")
    for number, question in enumerate(asked, 1):
        school.facilitator.do("questions/show", question=question.id)
        expect(frame.locator(".poll-heading p")).to_contain_text(f"{number} / {len(asked)}")
        found += faults_at(frame, (320, 440), smallest=12)
    expect(frame.locator(".wall blockquote")).to_have_text("長" * LONGEST_ANSWER)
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


def faults_of(projector, slides, may_shorten, screens=SCREENS):
    slides, found = list(dict.fromkeys(map(str, slides))), []
    for width, height, smallest in sorted(screens, key=lambda each: each[:2] != size_of(projector)):
        resize(projector, (width, height))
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
