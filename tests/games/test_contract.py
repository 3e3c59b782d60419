"""What every game's box must meet. A new game is tested here without being named."""

import io
import pickle
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest
from openpyxl import load_workbook

from tests.lesson.rooms import lesson
from tests.screens import macros
from workshop.app.application import create_app
from workshop.catalog import BOXES
from workshop.exports.files import results_xlsx
from workshop.exports.rows import rows
from workshop.exports.snapshot import snapshot
from workshop.language import LANGUAGES, WORDS, translations
from workshop.lesson import stages
from workshop.lesson.players import joining, tables
from workshop.lesson.playing import play
from workshop.packs.files import check_pack, read_file, write_workbook
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.rules.game import AddSeat, Deal, Timeout
from workshop.storage.store import Store
from workshop.templating import CONTENT, TEMPLATES, icon_files
from workshop.web import cookies
from workshop.web.addresses import Network
from workshop.web.services import Services
from workshop.web.steps.kind import in_charge

every_box = pytest.mark.parametrize("box", BOXES.values(), ids=BOXES)
WAYS = [(game, mode) for game, box in BOXES.items() for mode in box.rules]
every_way = pytest.mark.parametrize(("game", "mode"), WAYS)


@every_box
def test_it_has_what_the_shared_screens_ask_for(box):
    campaign = box.rules_for(box.standard_pack()).levels
    keys = ["name", "about", "run_sheet.teach", "run_sheet.ceremony", "run_sheet.questions"]
    keys += ["run_sheet.paper"] if "paper" in box.rules else []
    keys += ["mission"] if campaign else ["crown", "winner_title", "certificate"]
    assert [key for key in keys if f"{box.name}.{key}" not in translations()] == []
    needed = {"room": ["tile", "glance", "options"], "slides": ["teaching", "debrief"]}
    needed |= {"paper": ["screen"]} if "paper" in box.rules else {}
    needed |= {"rulebook": ["rulebook"]} if box.rulebook else {}
    needed |= {"charts": ["sections"]} if box.debrief else {}
    needed |= {"review": ["review"]} if box.solver else {}
    for part, names in needed.items():
        assert all(hasattr(macros("en", box.name, part), name) for name in names), part
    assert (box.layout is not None) == ("phones" in box.rules)
    assert box.layout or not (box.bots or box.solver)
    assert (TEMPLATES / box.name).is_dir() and (CONTENT / box.name / "translations").is_dir()


@pytest.mark.parametrize("box", [box for box in BOXES.values() if box.feats], ids=lambda box: box.name)
def test_its_honours_are_worded(box):
    feats = box.feats.names
    keys = {f"{box.name}.honour.{feat}.{part}" for feat in feats for part in ("title", "deed")}
    assert keys == {key for key in translations() if key.startswith(f"{box.name}.honour.")}


@every_box
def test_a_worker_can_be_sent_it(box):
    assert pickle.loads(pickle.dumps(box)).standard_pack() == box.standard_pack()


def test_no_two_pictures_have_one_name():
    assert len(list(CONTENT.rglob("*.svg"))) == len(icon_files())


def test_finding_the_games_loads_none_of_their_heavy_parts():
    script = "import sys, workshop.catalog; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert re.findall(r"\S*\b(?<!box\.)(?:bots|print|web|packs|flask|jinja2|openpyxl)\b", loaded) == []


@every_box
@pytest.mark.parametrize("language", LANGUAGES)
def test_its_workbook_comes_back_to_it_even_beside_a_game_with_the_same_sheets(box, language):
    check_pack(box, box.standard_pack())
    data = write_workbook(box, box.standard_pack(), language)
    other = next(name for name in BOXES if name != box.name)
    rivals = {other: replace(box, name=other), box.name: box}
    for boxes in (BOXES, rivals):
        reading = read_file(boxes, data, "cards.xlsx")
        assert (reading.game, reading.pack, list(reading.notes)) == (box.name, box.standard_pack(), [])


@every_box
def test_a_workbook_that_names_no_game_is_known_by_its_columns(box):
    workbook, file = load_workbook(io.BytesIO(write_workbook(box, box.standard_pack(), "en"))), io.BytesIO()
    del workbook[WORDS["en"]("pack.guide.sheet")]
    workbook.save(file)
    assert read_file(BOXES, file.getvalue(), "cards.xlsx").game == box.name


@pytest.mark.parametrize("box", [box for box in BOXES.values() if box.kit], ids=lambda box: box.name)
def test_its_kit_is_drawn_in_both_languages(box, tmp_path):
    options = Options(lang="both", format="html")
    assert print_kit(box, box.standard_pack(), options, tmp_path / "kit.html", lambda done: None).pages > 0


@every_way
def test_its_states_are_stored_whole_and_its_facts_are_worded(game, mode):
    box = BOXES[game]
    rules = box.rules_for(box.standard_pack(), mode)
    for seats in rules.seats:
        setup = rules.set_up(Deal(seats, "a", "b", min(1, rules.levels)), rules.types.options())
        opening = rules.begin(setup)
        moves = [*rules.room_moves(opening.state), *rules.legal_moves(opening.state)[:3]]
        moves += [AddSeat()] if mode == "paper" and seats < rules.seats[-1] else []
        for outcome in (opening, *(rules.play(opening.state, move) for move in moves)):
            assert (
                msgspec.json.decode(msgspec.json.encode(outcome.state), type=rules.types.state)
                == outcome.state
            )
            assert hash(rules.view(outcome.state, 0)) is not None
            for words in WORDS.values():
                wording = box.wording(box.standard_pack(), words)
                assert all(wording.fact(fact, "ABCDEF") for fact in outcome.happened)
        assert msgspec.json.decode(msgspec.json.encode(setup), type=rules.types.setup) == setup


@every_way
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lesson_of_it_shows_every_screen_at_every_stage(tmp_path, game, mode, language):
    with closing(Store(tmp_path)) as store:
        services = Services(store, BOXES, Network("127.0.0.1", 1, None))
        room = lesson(services.lessons, game=game, mode=mode, language=language, table_size=3)
        player, *_ = (
            joining.by_name(room, name, cookies.digest(name), table=1) for name in ("Ann", "Bo", "Cy")
        )
        browser, console = create_app(services).test_client(), f"/console/lesson/{room.code}"
        browser.set_cookie("device", "Ann")
        browser.set_cookie("language", language)
        browser.get(f"/console/key/{services.console_key}")
        phone, projector = f"/play/{room.code}/{player.id}", f"/projector/{room.code}"
        shop = f"/console/print?lesson={room.code}"
        for stage in ("join", "teach", "play", "ceremony", "debrief"):
            stages.go(room, stage)
            play.call(room, tables.numbered(room, 1), Timeout())
            for url in (
                phone,
                projector,
                console,
                shop,
                *(f"{console}/{p}" for p in ("paper/1", "settings", "exports")),
            ):
                assert browser.get(url).status_code == 200, (stage, url)
            assert all(
                slide()
                for slide in in_charge(services.step_kinds, room).slides(room, services.pages[language])
            )
        assert set(re.findall(r'"/static/\w+/(\w+)/', browser.get(phone).text)) & set(BOXES) == {game}
        assert [row.player for row in rows(snapshot(room))] == ["Ann", "Bo", "Cy"]
        assert results_xlsx(snapshot(room), language).startswith(b"PK")
