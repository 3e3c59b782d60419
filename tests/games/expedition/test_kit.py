import re
from collections import Counter

import pypdfium2
import pytest

from workshop.catalog import BOXES
from workshop.games.expedition import BOX
from workshop.games.expedition.rulebook import rulebook_facts
from workshop.language import LANGUAGES, WORDS
from workshop.print.job import outline, print_kit
from workshop.print.options import Options
from workshop.rules.expedition.cards import CARDS, TASK_CARDS
from workshop.rules.expedition.facts import MissionWon, TaskTaken, WrongPlace
from workshop.rules.expedition.missions import Mission, Pack
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.templating import environment, icon_files

PACK = BOX.standard_pack()


def pages(folder, pack=PACK, **options):
    """Each page's text, without the spaces and line breaks that layout adds."""
    printed = print_kit(BOXES["expedition"], pack, Options(**options), folder / "kit.pdf", lambda done: None)
    with pypdfium2.PdfDocument(printed.path) as pdf:
        return [squeezed(page.get_textpage().get_text_range()) for page in pdf]


def squeezed(text):
    return "".join(text.split())


def own_pack(name, story="", **mission):
    return Pack((Mission(1, Text(name, name), Text(story, story), **{"tasks": 1, **mission}),))


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    return pages(tmp_path_factory.mktemp("kit"), lang="both", paper="letter", backs="long-edge")


def part(kit, title):
    """The fronts of a part's sheets, whose captions count them."""
    return "".join(page for page in kit if re.search(rf"{squeezed(title)}\W\d/\d", page))


def test_every_playing_card_is_printed_once(kit):
    found = re.findall(r"(Blue|Green|Yellow|Purple|Rocket)(\d)", part(kit, "Playing cards"))
    assert sorted(suit[0] + number for suit, number in found) == sorted(CARDS)


def test_every_task_card_is_printed_once(kit):
    found = re.findall(r"(\d)\D\D任務(Blue|Green|Yellow|Purple)Task", part(kit, "Task cards"))
    assert sorted(suit[0] + number for number, suit in found) == sorted(TASK_CARDS)


def test_every_card_has_its_decks_back(kit):
    backs = [page for page in kit if re.fullmatch("(星際探險隊StarExpedition|任務Task)+", page)]
    assert Counter(re.findall("StarExpedition|Task", "".join(backs))) == {"StarExpedition": 40, "Task": 36}


def test_every_mark_has_a_token_and_every_player_an_aid(kit):
    assert "12345Ω" + ">" * (1 + 2 + 3 + 4) in part(kit, "Marks and tokens")
    aids = part(kit, "Player aids")
    assert [aids.count(squeezed(words("expedition.aid.title"))) for words in WORDS.values()] == [3, 3]


def test_the_cover_lists_the_parts_and_gives_both_credits(kit):
    cover = next(page for page in kit if "Credits" in page)
    for wanted in ("Playing cards", "Task cards", "Logbook", "eric0324/slack-gamebuddy", "Thomas Sing"):
        assert squeezed(wanted) in cover


@pytest.mark.parametrize("words", WORDS.values(), ids=LANGUAGES)
def test_the_logbook_has_every_mission_once_with_its_story_and_tasks(kit, words):
    text = "".join(kit)
    for mission in PACK.missions:
        tasks = words("expedition.tasks", n=mission.tasks)
        marks = "".join(mission.marks).replace("last", "Ω")
        row = f"{mission.number}{words.of(mission.name)}{words.of(mission.story)}{tasks}{marks}"
        assert text.count(squeezed(row)) == 1


def test_the_outline_counts_the_sheets_that_are_printed(kit):
    options = Options(lang="both", paper="letter", backs="long-edge")
    assert outline(BOXES["expedition"], PACK, options).sheets * 2 == len(kit)


def test_a_teachers_mission_prints_as_typed(tmp_path):
    pack = own_pack("<b>Tea</b> & {cake}", tasks=12, marks=("2",), rules=("delay:5",))
    (page,) = pages(tmp_path, pack, lang="en", parts=("logbook",))
    assert squeezed("1 <b>Tea</b> & {cake} 12 tasks 2 Delay until trick 5") in page
    assert "Solo" not in page


def test_a_character_with_no_glyph_stops_the_job_and_names_its_mission(tmp_path):
    with pytest.raises(Refused) as caught:
        pages(tmp_path, own_pack("Tea", "Off we go \ue000"), lang="en", parts=("logbook",))
    assert "story of mission 1" in WORDS["en"].refusal(caught.value)


def test_the_engine_gives_each_example_the_ending_that_its_words_promise():
    facts = rulebook_facts(PACK)
    examples = facts.examples
    assert (examples["colour"].trick.winner, examples["rocket"].trick.winner) == (1, 2)
    assert examples["done"].ending == examples["together"].ending == MissionWon(1)
    assert examples["taken"].ending.slip == TaskTaken("B3", owner=1, winner=2)
    assert examples["early"].ending.slip == WrongPlace("G7", 1, "2")
    assert list(facts.signals.values()) == ["lowest", None, "highest", "only", None]


def rulebook(pack, language):
    macros = environment(language, "icons").get_template("expedition/rulebook.html").module
    return str(macros.rulebook(BOX.wording(pack, WORDS[language]), rulebook_facts(pack)))


def test_the_rulebooks_lists_come_from_the_pack():
    assert "(Missions 17, 30.)" in rulebook(PACK, "en")
    own = rulebook(own_pack("Tea", rules=("silence",)), "en")
    assert "(Mission 1.)" in own
    assert not [name for name in ("Hand-over", "Static", "Last of all") if name in own]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rulebook_suits_a_screen_and_has_all_its_pictures(language):
    html = rulebook(PACK, language)
    assert "style" not in html
    pictures = set(re.findall(r'src="icons/([^"]+)"', html))
    assert pictures
    assert [picture for picture in pictures if picture not in icon_files()] == []
