"""Editing cards in the console, from the first change to the lesson that deals them."""

import io
import json
from html import unescape

import pytest
from PIL import Image

from tests.features.studio.editing import Editor
from tests.packs.photos import RED, encoded
from tests.packs.spreadsheets import VILLAGE
from tests.web.in_class import done, laptop_in, reason
from workshop.catalog import BOXES
from workshop.features.cards.library import Library
from workshop.features.studio import changes, faces, sheets
from workshop.games.expedition.bots import study as expedition_study
from workshop.games.village.bots import study as village_study
from workshop.packs.files import read_file
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer
from workshop.rules.text import Text
from workshop.rules.village.cards import Effect, Need
from workshop.storage import tables

FIRST, SECOND = "projects-0", "projects-1"


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop:
        yield laptop


def saved(laptop, editor):
    library = Library(laptop.store, BOXES)
    return library.pack(library.find(editor.id))


def rows(laptop, editor, part="projects"):
    return laptop.store.card_draft(editor.id).sheets[part]


def upload(editor, colour=RED):
    photo = io.BytesIO(encoded(Image.new("RGB", (40, 40), colour), "PNG"))
    return done(editor.client.post(f"{editor.url}/images", data={"file": (photo, "a.png")})).text


@pytest.mark.parametrize("box", BOXES.values(), ids=BOXES)
def test_every_sheet_of_every_game_opens_and_reads_back_unchanged(laptop, box):
    for pack in (box.standard_pack(), *box.editions().values()):
        reading = sheets.read(box, sheets.draft_of(box, pack), pack, {})
        assert (reading.pack, reading.problems, reading.notes) == (pack, [], [])
    editor = Editor(laptop.teacher, box.name)
    assert laptop.teacher.get(editor.url).status_code == 200
    for layout in box.workbook().layouts:
        shown = editor.ask(part=layout.part)
        assert shown["part"] == layout.part
        assert ('data-do="add"' in shown["desk"]) != layout.fixed
        if shown["card"]:
            assert len(shown["faces"]) >= 3 and "data-column" in shown["desk"]


@pytest.mark.parametrize(("game", "compact"), [("village", False), ("village", True), ("scoreboard", False)])
def test_the_live_face_is_the_kits_own(game, compact):
    box, options = BOXES[game], Options(lang="both")
    pack = box.standard_pack()
    kit = (box.kit().compact if compact else box.kit().make)(pack, KitRenderer(options))
    printed = {(p.front.html, part.size) for part in kit.parts[:3] for p in part.pieces}
    live = {
        (sample.face.html, sample.size)
        for part in box.workbook().counts(pack)
        for index in range(len(getattr(pack, part)))
        if (sample := faces.sample(box, pack, part, index, "both", "compact" if compact else "full"))
    }
    assert live == printed


def test_edited_cards_reach_the_library_the_lesson_its_game_and_a_workbook(laptop):
    laptop.lesson(table_size=3)
    editor = Editor(laptop.teacher, lesson=laptop.room.code)
    card = editor.add("projects", name_zh="<b>紙傘</b>", category="gov", needs="writer 2/5; lawyer 1/3")
    shown = editor.ask(card=card)
    assert all("&lt;b&gt;紙傘" in face["html"] for face in shown["faces"]) and "<b>紙傘" not in shown["desk"]
    editor.set("events-0", effect="ban", action="recruit")
    editor.do("remove", SECOND)
    assert saved(laptop, editor) == VILLAGE and "changes not yet used" in laptop.teacher.read(
        "/console/print"
    )

    editor.use()
    pack = laptop.room.packs["village"]
    assert pack == saved(laptop, editor) and not laptop.store.unfinished_drafts()
    assert pack.projects[:-1] == (VILLAGE.projects[0], *VILLAGE.projects[2:])
    own = pack.projects[-1]
    assert (own.name, own.category) == (Text("<b>紙傘</b>", "<b>紙傘</b>"), "gov")
    assert own.needs == (Need("writer", 2, 5), Need("lawyer", 1, 3))
    assert pack.events[0].effect == Effect("ban", action="recruit")
    workbook = laptop.teacher.get(f"/console/cards/village.xlsx{editor.query}").data
    assert read_file(BOXES, workbook, "cards.xlsx").pack == pack

    laptop.seat("Ann", "Bo", "Cy")
    laptop.do("stage", stage="play")
    state = laptop.match().state
    assert own.id in (*state.projects.cards, *(id for player in state.players for id in player.projects))
    editor.set(card, name_en="Umbrellas")
    assert "for your next lesson" in editor.ask("/use")["notice"]
    assert laptop.room.packs["village"] == pack and saved(laptop, editor).projects[-1].name.en == "Umbrellas"


def test_an_edition_is_made_from_the_example_with_its_names_on_the_live_faces(laptop):
    (example,) = BOXES["village"].editions().values()
    editor = Editor(laptop.teacher, set=-1)
    assert not editor.set("edition-0", licence="cc-by")["notice"] and saved(laptop, editor) == example
    cover = editor.set("edition-0", name_en="Meinong", author_en="Ms Lin")["faces"][1]["html"]
    assert "Meinong" in cover and "Ms Lin" in cover
    photo = upload(editor)
    face = editor.set("categories-0", name_en="Crafts", picture=photo)["faces"][1]["html"]
    assert "Crafts" in face and photo in face
    editor.set("jobs-0", name_en="Farmer, 2/3", picture=photo)
    assert all(
        text in editor.shows(FIRST) for text in ("Crafts", "Farmer, 2/3", f"{editor.url}/images/{photo}")
    )
    assert "not added" in editor.do("remove", "categories-0")["notice"]
    editor.set("jobs-0", name_en="Farmer")
    editor.use()
    pack = saved(laptop, editor)
    assert (pack.edition[0].licence, pack.categories[0].name.en) == ("cc-by", "Crafts")
    assert pack.picture["category:data"].image == pack.picture[pack.jobs[0].id].image != b""
    assert pack.projects == example.projects


def test_a_name_changed_in_one_language_serves_both_and_the_title_names_the_set(laptop):
    editor = Editor(laptop.teacher)
    assert 'data-choose="" aria-pressed="true"' in (shown := editor.shows("edition-0"))
    assert "but not to make money" in shown
    editor.set("jobs-0", name_zh="農友")
    assert rows(laptop, editor, "jobs")[0].cells["name_en"] == ""
    editor.set("jobs-1", name_zh="志工")
    editor.set("jobs-1", name_zh=VILLAGE.jobs[1].name.zh)
    assert editor.set("edition-0", name_zh="美濃小鎮")["name"] == "美濃小鎮"
    editor.use()
    assert [job.name for job in saved(laptop, editor).jobs[:2]] == [
        Text("農友", "農友"),
        VILLAGE.jobs[1].name,
    ]
    assert Library(laptop.store, BOXES).find(editor.id).name == "美濃小鎮"
    laptop.lesson(**{"cards.village": editor.id})
    assert "美濃小鎮" in laptop.projector()
    laptop.do("stage", stage="teach")
    assert "美濃小鎮" in laptop.projector()


def test_only_looking_at_cards_adds_no_set(laptop):
    before = Library(laptop.store, BOXES).offered()
    for fields in ({"set": -1}, {}):
        assert Editor(laptop.teacher, **fields).id == Editor(laptop.teacher, **fields).id
    assert Library(laptop.store, BOXES).offered() == before


def test_undo_and_redo_cover_every_kind_of_change_and_outlast_a_restart(laptop):
    editor = Editor(laptop.teacher, "expedition")
    states = [sheets.draft_of(BOXES["expedition"], saved(laptop, editor)).sheets["missions"]]
    for act in (
        lambda: editor.do("add", part="missions"),
        lambda: editor.do("copy", "missions-2"),
        lambda: [editor.do("set", "missions-1", column="name_en", value=v, burst="b") for v in ("M", "Mo")],
        lambda: editor.do("earlier", "missions-1"),
        lambda: editor.do("remove", "missions-0"),
    ):
        act()
        assert rows(laptop, editor, "missions") not in states
        states.append(rows(laptop, editor, "missions"))
    laptop.restart()
    for direction, expected in (("undo", [*states[-2::-1], states[0]]), ("redo", [*states[1:], states[-1]])):
        for state in expected:
            editor.do(direction)
            assert rows(laptop, editor, "missions") == state


def test_missions_are_numbered_by_their_place(laptop):
    editor = Editor(laptop.teacher, "expedition")
    standard = saved(laptop, editor).missions
    editor.do("remove", "missions-0")
    editor.do("later", "missions-1")
    editor.set("missions-1", tasks="3", marks=">; >>; last", rules="delay 4; solo")
    editor.use()
    first, second, *rest = saved(laptop, editor).missions
    assert (first.number, first.name, rest[-1].number) == (1, standard[2].name, len(standard) - 1)
    assert (second.number, second.marks, second.rules) == (2, (">", ">>", "last"), ("delay:4", "solo"))


def test_a_half_finished_card_is_kept_and_stops_only_using_the_cards(laptop):
    editor = Editor(laptop.teacher)
    card = editor.add("projects", about_en="Half a thought", needs="writer 1/7", best_points="")
    event = editor.add("events", name_en="Storm", effect="ban")
    assert editor.ask(card=event)["faces"] == []
    laptop.restart()
    assert Editor(laptop.teacher).id == editor.id
    shown = editor.shows(card)
    assert all(text in shown for text in ("Half a thought", "can't be reached", "whole number", "Storm"))
    for path in ("/use", "/try"):
        refused = editor.ask(path)
        assert refused["card"] == card and "need fixing" in refused["notice"]
    assert saved(laptop, editor) == VILLAGE
    assert Editor(laptop.teacher, standard=1).id != editor.id


def test_a_text_that_will_not_print_is_refused_as_in_a_workbook(laptop):
    editor = Editor(laptop.teacher)
    editor.set(SECOND, name_zh="長" * 60)
    assert editor.ask("/fit", card=SECOND)["faults"][0][0] == "name"
    refused = editor.ask("/use", card=FIRST)
    assert refused["card"] == SECOND and "it has 60 characters, and about 39 fit" in refused["desk"]
    assert saved(laptop, editor) == VILLAGE


def test_a_stale_tab_loses_nobodys_work(laptop):
    editor, name = Editor(laptop.teacher), VILLAGE.projects[0].name.en
    editor.set(FIRST, name_en="Newer", best_points="9")
    stale = editor.do("set", FIRST, column="name_en", value=f"{name}!", was=name)
    assert "another tab" in stale["notice"] and rows(laptop, editor)[0].cells["best_points"] == "9"
    editor.do("undo")
    assert rows(laptop, editor)[0].cells["name_en"] == "Newer"
    editor.do("remove", FIRST)
    assert "It is back" in editor.set(FIRST, about_en="Typed late")["notice"]
    assert rows(laptop, editor)[0].cells.items() >= {"name_en": "Newer", "about_en": "Typed late"}.items()


def test_a_change_that_is_sent_twice_counts_once_and_a_refused_one_stops_no_other(laptop, monkeypatch):
    editor = Editor(laptop.teacher)
    batch = [
        {"id": "a", "do": "remove", "card": "jobs-0"},
        {"id": "b", "do": "set", "card": FIRST, "column": "id", "value": "x"},
        {"id": "c", "do": "copy", "card": FIRST},
    ]
    assert [editor.ask(changes=json.dumps(batch))["card"] for _ in range(2)] == ["c", "c"]
    editor.use()
    pack = saved(laptop, editor)
    assert pack.jobs == VILLAGE.jobs and pack.projects[2:] == VILLAGE.projects[1:]
    assert pack.picture["card_c"].standard == pack.projects[0].id == VILLAGE.projects[0].id
    monkeypatch.setattr(changes, "MAX_CARDS", 10)
    assert "10 cards at most" in editor.do("add", part="events")["notice"]
    for bad in ("{", "[1]", "[" * 5000, '[{"id": "../", "do": "add"}]'):
        assert reason(laptop.teacher.post(editor.url, data={"changes": bad})) == "form.invalid"


def test_a_photo_can_be_undone_back_after_use_and_goes_with_its_set(laptop):
    editor = Editor(laptop.teacher)
    address = f"{editor.url}/images/{(name := upload(editor))}"
    assert address in editor.set(FIRST, picture=name)["faces"][0]["html"]
    editor.use()
    assert BOXES["village"].images(saved(laptop, editor)) == {name: laptop.teacher.get(address).data}
    editor.set(FIRST, picture="")
    editor.use()
    assert saved(laptop, editor) == VILLAGE
    unused = upload(editor, "blue")
    editor.do("undo")
    editor.use()
    assert list(BOXES["village"].images(saved(laptop, editor))) == [name]
    assert unused not in laptop.store.draft_images(editor.id)
    assert all(tables.rows_of(laptop.store, tables.LIBRARY, editor.id).values())  # so backups have them
    done(laptop.teacher.post(f"/console/library/{editor.id}/delete"))
    assert not any(tables.rows_of(laptop.store, tables.LIBRARY, editor.id).values())
    assert reason(laptop.teacher.get(address)) == "library.gone"


def test_bots_name_the_projects_that_never_start_or_close_and_judge_the_period(laptop, monkeypatch):
    monkeypatch.setattr(village_study, "TRIAL_GAMES", 8)
    editor = Editor(laptop.teacher)
    editor.add("projects", name_en="Moon base", needs="lawyer 10/60", initiator_points="0", best_points="0")
    editor.set("jobs-6", count="1")
    editor.add("projects", name_en="Lonely", needs=f"{VILLAGE.jobs[6].id} 10/60", initiator_points="0")
    report = unescape(editor.ask("/try")["report"])
    assert "short of the goal of 12" in report and "played 8 games" in report
    assert "2 projects were dealt but never started: Moon base, Lonely." in report

    monkeypatch.setattr(village_study, "TRIAL_GAMES", 2)
    for index in range(len(VILLAGE.projects)):
        editor.set(f"projects-{index}", needs="engineer 10/60", initiator_points="99")
    report = unescape(editor.ask("/try")["report"])
    assert "most tables close no project" in report and "started but never closed" in report

    laptop.lesson(ending="goal")
    report = Editor(laptop.teacher, lesson=laptop.room.code, standard=1).ask("/try")["report"]
    assert "does not fit your period: it takes about" in report


def test_bots_try_her_own_missions(laptop, monkeypatch):
    monkeypatch.setattr(expedition_study, "TRIAL_TRIES", 1)
    editor = Editor(laptop.teacher, "expedition")
    editor.set("missions-0", name_en="Easy", tasks="1", marks="1", rules="silence")
    report = editor.ask("/try")["report"]
    assert "Mission 1, Easy: won in 1 of 1 try" in report and "A mission fits your period" in report
    monkeypatch.setattr(expedition_study, "TRIAL_SECONDS", 0)
    assert "no time to try these missions: 1." in editor.ask("/try")["report"]
