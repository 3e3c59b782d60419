"""Preparing once: copies, remembered settings, the library of cards, and the first page."""

import re
import sqlite3
from contextlib import closing
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from tests.lesson import rooms
from tests.storage.folders import back_up, restore
from tests.web.in_process import laptop
from workshop.catalog import BOXES
from workshop.features.cards.library import Library
from workshop.lesson import rehearsal, stages
from workshop.lesson.lessons import Lessons
from workshop.model import questions
from workshop.model.classes import SchoolClass
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.storage.copies.backups import Backups
from workshop.storage.deletions import Deletion
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.web.console.timetable import by_class

STANDARD = BOXES["village"].standard_pack()


def own(name):
    first, *rest = STANDARD.projects
    return replace(STANDARD, projects=(replace(first, name=Text(zh=name, en=name)), *rest))


class Form(HTMLParser):
    """The lesson form's fields, as a browser would send them untouched."""

    def __init__(self, browser, url):
        super().__init__()
        self.browser, self.fields, self.html = browser, {}, browser.get(url).text
        self.feed(self.html[self.html.index('<form class="panel stack settings"') :])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.action = given["action"]
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = given["value"]
        elif tag == "input" and (given.get("type") not in ("radio", "checkbox") or "checked" in given):
            self.fields[given["name"]] = given.get("value", "")

    def send(self, **changes):
        return self.browser.post(self.action, data=self.fields | changes)

    def create(self, lessons, **changes):
        response = self.send(**changes)
        assert response.status_code == 303, response.text
        return lessons.room(response.location[-6:])


@pytest.fixture
def teacher(tmp_path):
    with laptop(tmp_path) as opened:
        yield opened


def add_classes(store, *names):
    with store.saving():
        return [store.add_class(SchoolClass(0, name)).id for name in names]


def test_running_again_copies_what_was_prepared_for_the_next_class(teacher):
    lessons, browser = teacher
    first, second = add_classes(lessons.store, "701", "702")
    source = Form(browser, f"/console/new?class={first}").create(lessons, name="Week 1", hints="true")
    source.use_pack("village", own("Pond"))
    with source.changing() as lesson:
        lesson.questionnaire.questions = questions.of(lesson)[:2]
    rooms.lesson(lessons, name="Something else")

    form = Form(browser, f"/console/new?from={source.code}")
    copy = form.create(lessons)
    assert copy.lesson.settings == replace(source.lesson.settings, school_class=second)
    assert (copy.packs, copy.lesson.questionnaire.questions) == (
        source.packs,
        source.lesson.questionnaire.questions,
    )
    assert copy.lesson.seed != source.lesson.seed
    assert form.create(lessons, game="expedition").lesson.questionnaire.questions is None

    tab = re.search(r'href="/console/new(\?[^"]*length=90)"', form.html)[1].replace("&amp;", "&")
    longer = Form(browser, f"/console/new{tab}").create(lessons)
    assert (longer.lesson.settings.plan.play_minutes, longer.packs) == (55, source.packs)
    assert browser.get("/console/new?from=000000").status_code == 404


def test_a_new_lesson_remembers_the_last_but_no_rehearsal_and_a_length_still_decides(teacher):
    lessons, browser = teacher
    changes = {"name": "Monday", "hide_scores": "true", "minutes.play": 26, "table_size": 6}
    last = Form(browser, "/console/new").create(lessons, **changes).lesson.settings
    rehearsal.rehearse(lessons, "en")
    assert Form(browser, "/console/new").create(lessons).lesson.settings == replace(last, name="Game lesson")

    for length, play, size, together in ((120, 70, 4, False), (45, 31, 5, True)):
        settings = Form(browser, f"/console/new?length={length}").create(lessons).lesson.settings
        assert (settings.plan.play_minutes, settings.table_size, settings.hide_scores) == (play, size, True)
        assert (settings.options["village"]["turns"] == "together") == together


def test_the_library_outlasts_a_restart_and_the_form_offers_it(tmp_path):
    with laptop(tmp_path) as (lessons, _):
        library = Library(lessons.store, BOXES)
        for pack in (own("Lake"), own("Lake"), STANDARD, own("Hill")):
            library.keep("village", pack, "<Ours>")
    with laptop(tmp_path) as (lessons, browser):
        library = Library(lessons.store, BOXES)
        hill, lake = library.sets()
        assert (hill.name, lake.name) == ("<Ours> 2", "<Ours>")
        form = Form(browser, "/console/new")
        assert "&lt;Ours&gt; 2" in form.html
        room = form.create(lessons, **{"cards.village": lake.id})
        assert room.packs["village"] == own("Lake")
        assert Form(browser, "/console/new").fields["cards.village"] == str(lake.id)
        assert "no longer in the library" in form.send(**{"cards.expedition": lake.id}).text

        settings = Form(browser, f"/console/lesson/{room.code}/settings")
        assert settings.send(**{"cards.village": hill.id, "name": " "}).status_code == 400
        assert room.packs["village"] == own("Lake")
        settings.send(**{"cards.village": hill.id})
        assert room.packs["village"] == own("Hill")

        assert (
            "already called"
            in browser.post(f"/console/library/{hill.id}/rename", data={"name": lake.name}).text
        )
        browser.post(f"/console/library/{lake.id}/rename", data={"name": "校園"})
        shop = browser.post(f"/console/library/{lake.id}/use", follow_redirects=True).text
        assert 'value="校園"' in shop and "In use" in shop
        browser.post(f"/console/library/{hill.id}/delete")
        assert [each.name for each in library.sets()] == ["校園"]
        assert Form(browser, f"/console/lesson/{room.code}/settings").create(lessons).packs["village"] == own(
            "Hill"
        )


def test_a_restoration_brings_the_library_back_without_what_was_deleted(tmp_path):
    with sole_use(tmp_path) as store:
        library = Library(store, BOXES)
        back_up(tmp_path)
        for name in ("Spoilt", "Deleted"):
            library.keep("village", own(name), name)
        back_up(tmp_path)
        Lessons(store, BOXES).erase(Deletion("library", library.sets()[0].id))
        assert len(Backups(tmp_path).good()) == 2
        library.keep("village", own("Later"), "Later")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE library SET pack = substr(pack, 9) WHERE name = 'Spoilt'")
    with pytest.raises(Refused):
        back_up(tmp_path)
    restore(tmp_path)
    with sole_use(tmp_path) as store:
        library = Library(store, BOXES)
        assert [library.pack(each) for each in library.sets()] == [own("Later"), own("Spoilt")]


def test_the_first_page_gives_each_class_its_next_step_and_folds_older_lessons(teacher):
    lessons, browser = teacher
    ahead, behind, new = add_classes(lessons.store, "701", "702", "<703>")
    taught = (("Week 1", ahead), ("Week 2", ahead), ("Week 3", ahead), ("Week 1", behind))
    first, second, third, copied = (rooms.lesson(lessons, name=name, school_class=id) for name, id in taught)
    for room in (first, copied):
        stages.set_status(room, "ended")
    rooms.lesson(lessons, name="Club")
    groups = by_class(lessons.store.lessons(), lessons.store.classes())
    assert [len(group.lessons) for group in groups] == [3, 1, 0, 1]

    lessons.rooms.clear()
    html = browser.get("/console").text
    assert re.findall(r'class="button next" href="([^"]*)"', html) == [
        f"/console/lesson/{second.code}",
        f"/console/new?class={behind}&amp;from={second.code}",
        f"/console/new?class={new}&amp;from={third.code}",
    ]
    assert "1 earlier lesson" in html and "&lt;703&gt;" in html
    assert not lessons.rooms  # listing them opens none
