"""A class proposes, reviews and remixes cards, and plays with those that the teacher merges."""

import json
from base64 import b64encode
from io import BytesIO
from itertools import combinations, product

import msgspec
import pytest

from tests.features.class_deck.making import IDEA, at_the_step, begin, merge, propose
from tests.features.studio.editing import Editor
from tests.storage.folders import back_up
from tests.web.in_class import done, laptop_in, reason
from workshop.box.kit import Cutouts
from workshop.box.making import SIZES, Idea, Made
from workshop.catalog import BOXES
from workshop.exports.snapshot import snapshot
from workshop.exports.students import students
from workshop.features.cards.library import Library
from workshop.features.class_deck import ideas
from workshop.features.studio import fit
from workshop.games.village import making
from workshop.games.village.pack import standard_pack
from workshop.lesson import class_cards
from workshop.packs.checks import Place
from workshop.print.engines.pango import has_pango
from workshop.print.job import kit_of, outline
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer
from workshop.rules.record import replay
from workshop.rules.village.cards import JOBS, Pack
from workshop.rules.village.facts import ProjectClosed
from workshop.rules.village.setup import Setup

VILLAGE = BOXES["village"]


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop:
        laptop.add_class(6, in_groups_of=3)
        yield laptop


def shelved(laptop):
    library = Library(laptop.store, BOXES)
    [cards] = library.sets()
    return cards, library.pack(cards)


def test_every_size_and_set_of_jobs_has_numbers_that_a_standard_project_of_its_points_has():
    pack = standard_pack()
    for size, count in product(SIZES, making.JOB_COUNTS):
        for jobs in combinations(JOBS, count):
            card = making.project(pack, Made("x", Idea(jobs=jobs, size=size)))
            points = card.initiator_points, card.best_points
            goals = [
                each.goal for each in pack.projects if (each.initiator_points, each.best_points) == points
            ]
            assert min(goals) <= card.goal <= max(goals)
            assert sum(need.tracks for need in card.needs) == 6
            assert all(need.tracks <= pack.job[need.job].count for need in card.needs)


@pytest.mark.skipif(not has_pango(), reason="needs Pango")
@pytest.mark.parametrize("word", ["傘", "WWm wide "])
def test_the_fullest_card_that_is_let_through_prints_in_both_sizes(word):
    def longest(field):
        texts = ((word * 150)[:n].strip() for n in range(ideas.LONGEST[field], 0, -1))
        return next(text for text in texts if not list(ideas.too_long(making.MAKING, Idea(**{field: text}))))

    idea = Idea(longest("name"), longest("about"), "gov", JOBS[:4], "large")
    pack = making.add(standard_pack(), [Made("x", idea, class_cards.credit([word * 60], [word * 60]))])
    assert fit.check(VILLAGE, pack, Place("projects", 0), sound=True) == ([], [])


def test_a_draft_is_kept_through_a_restart_and_is_sent_only_when_it_makes_a_card(laptop):
    ada = at_the_step(laptop, 1)[1]
    card = begin(ada)
    assert begin(ada) is card
    url = f"{ada.page}/deck/cards/{card.id}"
    for wrong, why in (
        ({"name": " "}, "name"),
        ({"name": "傘" * 17}, "long_name"),
        ({"name": "\U000f0001"}, "glyph"),
        ({"category": "x"}, "category"),
        ({"jobs": list(JOBS[:2])}, "jobs"),
        ({"about": "傘" * 65}, "long_about"),
    ):
        assert reason(ada.post(url, data=IDEA | {"name": "<b>Map", "send": ""} | wrong)) == f"deck.no.{why}"
    assert reason(ada.ask(f"deck/cards/{card.id}/picture", file=(BytesIO(b"x"), "a.png")))
    laptop.restart()
    page = ada.get(ada.page).text
    assert 'value="&lt;b&gt;Map"' in page and "<b>Map" not in page
    assert "Cut about 1 letter." in page


def test_a_card_reaches_only_its_author_its_reviewer_and_the_uncovered_desk_until_it_is_merged(laptop):
    devices = at_the_step(laptop, 1, 2, 3, 4)
    for device in devices.values():
        device.keep_open()
    card = propose(devices[1], "Secret map", "red")
    image = card.idea.picture

    def who_sees():
        pages = {n: device.shows() for n, device in devices.items()}
        pages |= {"projector": laptop.projector(), "console": laptop.shows(), "desk": laptop.shows("/deck")}
        fetch = {n for n, d in devices.items() if d.get(f"{d.page}/deck/pictures/{image}").status_code == 200}
        seen = {where for where, page in pages.items() if "Secret map" in page or image in page}
        assert fetch == seen & set(devices)
        return seen

    assert who_sees() == {1}
    assert reason(devices[4].ask("deck/review")) == "deck.no.nothing_to_review"  # she is at another table
    devices[2].do("deck/review")
    assert reason(devices[3].ask("deck/review")) == "deck.no.nothing_to_review"
    assert who_sees() == {1, 2}
    assert devices[3].get(f"/icons/{image}").status_code == 404
    assert "Secret map" in laptop.shows("/deck?show")
    merge(laptop, card)  # though its review was never finished
    assert who_sees() == {1, 2, 3, 4, "projector", "desk"}
    assert devices[3].get(f"/icons/{image}").status_code == 200
    assert "By A○a L○n" in laptop.projector() and "Ada" not in laptop.projector()
    assert image.encode() in msgspec.json.encode(laptop.room.lesson)
    assert b64encode(laptop.room.images[image]) not in msgspec.json.encode(laptop.room.lesson)
    laptop.host()
    assert "Secret map" not in laptop.projector() and image not in laptop.projector()


@pytest.mark.parametrize(("take", "name"), [("true", "Rain map"), ("false", "Map")])
def test_an_author_takes_or_leaves_a_suggestion_and_the_teacher_merges_only_what_she_saw(laptop, take, name):
    devices = at_the_step(laptop, 1, 4)  # nobody is at her table, so another reviews it
    card = propose(devices[1], "Map")
    seen = card.version
    devices[4].do("deck/review")
    url = f"{devices[4].page}/deck/cards/{card.id}/review"
    assert reason(devices[4].post(url, data=IDEA | {"name": "Map"})) == "deck.no.no_change"
    done(devices[4].post(url, data=IDEA | {"name": "Rain map"}))
    assert "Rain map" in devices[1].shows()
    devices[1].do(f"deck/cards/{card.id}/suggestion", take=take)
    stale = laptop.ask(f"deck/cards/{card.id}/merge", version=seen)
    assert reason(stale) == ("deck.no.changed" if take == "true" else None)
    assert merge(laptop, card).idea.name == name
    assert [laptop.marks(n)["Cards reviewed"] for n in (1, 4)] == ["0", "1"]
    assert [laptop.marks(n)["Cards merged"] for n in (1, 4)] == ["1", "0"]
    assert [laptop.gradebook()[n]["Taking part 20%"] for n in (1, 4)] == ["80", ""]
    merge(laptop, propose(devices[4], "Bins"))
    assert laptop.gradebook()[4]["Taking part 20%"] == "100"


def test_a_card_is_sent_back_with_a_reason_or_edited(laptop):
    ada = at_the_step(laptop, 1)[1]
    card = propose(ada, "Map", "red")
    laptop.do(f"deck/cards/{card.id}/back", version=card.version, reason="picture")
    assert "Use another picture" in ada.shows()
    assert reason(laptop.ask(f"deck/cards/{card.id}/merge", version=card.version)) == "deck.no.changed"
    done(ada.post(f"{ada.page}/deck/cards/{card.id}", data=IDEA | {"name": "Map", "send": ""}))
    assert 'value="Map"' in laptop.shows(f"/deck/cards/{card.id}")
    fields = IDEA | {"name": "Town map", "size": "large", "version": card.version}
    laptop.do(f"deck/cards/{card.id}/no-picture", version=card.version)
    done(laptop.teacher.post(f"{laptop.console}/deck/cards/{card.id}", data=fields))
    project = laptop.room.packs["village"].project[laptop.room.made[0].id]
    assert (project.name.en, project.goal, laptop.store.card_pictures(laptop.code)) == ("Town map", 33, {})


def test_a_device_that_changes_hands_shows_no_earlier_work(laptop):
    devices = at_the_step(laptop, 1, 2)
    propose(devices[1], "Hers alone")
    ada, cleo = devices[1].player, devices[1].join(3, another=True)
    assert all("Hers alone" not in devices[1].shows(each) for each in (ada, cleo))
    assert "You have sent 1 card" in devices[1].shows(ada)
    assert merge(laptop, propose(devices[1], "Ours")).credit.en == "By A○a L○n, C○o L○n"

    propose(devices[2], "Before the break")
    laptop.do("roll-call")
    (tablet := laptop.device()).join(2)
    laptop.press_yellow()
    assert "Before the break" not in tablet.go_on().shows()
    assert "Before the break" in laptop.shows("/deck?show")
    laptop.do(f"players/{tablet.player.id}/remove")
    assert "Before the break" not in laptop.shows("/deck?show")


def test_a_typed_name_is_on_a_card_only_once_the_teacher_has_read_it(laptop):
    at_the_step(laptop, school_class=None)
    guest = laptop.seat("Rude")["Rude"]
    assert merge(laptop, propose(guest, "Map")).credit.en == "By a classmate"
    laptop.do("names", names_seen=laptop.room.lesson.last_id)
    assert laptop.room.made[0].credit.en == "By Rude"


def test_a_short_game_deals_the_cards_and_names_their_makers_and_its_record_outlasts_later_merges(laptop):
    options = {"options.village.turns": "together", "options.village.end_after": 1}
    devices = at_the_step(laptop, 1, 2, 3, shown_names="full", **options)
    first = merge(laptop, propose(devices[1], "Map", "red"))
    assert reason(devices[2].ask("deck/begin", remix="none")) == "deck.no.changed"
    remix = merge(laptop, propose(devices[2], "Map two", remix=first.id))
    assert (remix.credit.en, remix.image) == ("By Ben Lin, after Ada Lin", first.image)
    for n in range(4):
        merge(laptop, propose(devices[1 + n % 2], f"More {n}"))
    late = propose(devices[3], "Late", together="on")
    laptop.do("stage", stage="play")
    assert reason(devices[1].ask("deck/begin")) == "deck.no.closed"
    dealt = {id for player in laptop.match().state.players for id in player.projects}
    assert dealt == {each.id for each in laptop.room.made}
    card = laptop.room.lesson.deck.merged[0]
    assert reason(laptop.ask(f"deck/cards/{card.id}/back", version=card.version, reason="unclear"))

    while not (closed := [fact for fact in laptop.match().happened() if isinstance(fact, ProjectClosed)]):
        laptop.play(devices.values(), moves=1)
    assert laptop.room.packs["village"].project[closed[0].project].credit.en in laptop.projector()
    laptop.do("tables/1/stop")
    assert merge(laptop, late).credit.en == "By Cleo Lin, Ada Lin, Ben Lin"
    laptop.restart()
    [text] = snapshot(laptop.room).records.values()
    record = json.loads(text)
    pack = msgspec.convert(record["pack"], Pack)
    again = replay(VILLAGE.rules_for(pack), msgspec.convert(record, Setup), record["moves"])
    assert (again.refused, again.state, b"Lin" in text.replace(b"Linux", b"")) == (
        None,
        laptop.match().state,
        False,
    )
    assert (len(pack.projects), list(VILLAGE.workbook().faults(pack))) == (36, [])

    laptop.do("pause", paused="false")
    laptop.at_table(1, begin="")
    assert laptop.room.made[-1].id in laptop.match().setup.top.projects[:7]
    laptop.do("stage", stage="debrief")
    assert all(word in laptop.projector() for word in ("Proposal", "Fork", "Attribution", "CC BY 4.0"))
    assert "Map two" in devices[2].shows(path="/take-home")
    assert [len(each.cards) for each in students(laptop.room)] == [4, 4, 1]


def test_the_deck_goes_to_the_library_under_the_voted_licence_and_another_class_builds_on_it(laptop):
    devices = at_the_step(laptop, 1, 2, 3)
    merge(laptop, propose(devices[1], "Map", "red"))
    for n, choice in ((1, "cc0"), (2, "cc0"), (2, "cc-by-sa"), (3, "cc-by-sa")):
        devices[n].do("deck/vote", licence=choice)
    assert laptop.press_yellow() == "Choose the licence"
    assert "our licence is CC BY-SA 4.0" in laptop.projector()
    laptop.do("deck/library")
    merge(laptop, propose(devices[2], "Bins"))
    assert "print" in laptop.do("deck/library", print="").location
    cards, pack = shelved(laptop)
    made = [card for card in pack.projects if card.credit]
    assert (cards.name, pack.edition[0].author.en, pack.edition[0].licence) == (
        "801's deck",
        "801",
        "cc-by-sa",
    )
    assert ([card.credit.en for card in made], len(pack.projects)) == (["By 801"] * 2, 30)
    assert list(VILLAGE.workbook().faults(pack)) == []
    for compact in (False, True):
        parts = kit_of(VILLAGE, pack, KitRenderer(Options(compact=compact))).parts
        faces = [
            f for p in parts for f in ([e.front for e in p.pieces] if isinstance(p, Cutouts) else p.texts)
        ]
        assert {face.id for face in faces if face.private} == {"rulebook", *(card.id for card in made)}

    guest = at_the_step(laptop, "Zoe", school_class=None, name="802", **{"cards.village": cards.id})["Zoe"]
    assert reason(guest.ask("deck/vote", licence="cc0")) == "deck.no.licence"
    laptop.do("names", names_seen=laptop.room.lesson.last_id)
    remix = merge(laptop, propose(guest, "Map two", remix=made[0].id))
    assert (remix.credit.en, remix.image) == ("By Zoe, after 801", pack.picture[made[0].id].image)


@pytest.mark.parametrize("lesson_goes_first", [False, True])
def test_deleting_a_student_erases_her_name_and_pictures_from_every_copy(laptop, lesson_goes_first):
    devices = at_the_step(laptop, 1, 2, shown_names="full")
    hers, his = (merge(laptop, propose(devices[n], f"Map {n}", c)) for n, c in ((1, "red"), (2, "blue")))
    merge(laptop, propose(devices[2], "Remix", remix=hers.id))
    card = propose(devices[1], "Unmerged", "green")
    unmerged, first = laptop.room.images[card.idea.picture], laptop.code
    laptop.do("deck/library", print="")
    Editor(laptop.teacher)
    if lesson_goes_first:
        laptop.do("delete")
    other = laptop.lesson(school_class=None, **{"cards.village": shelved(laptop)[0].id}).room
    back_up(laptop.folder)
    done(laptop.teacher.post("/console/classes/1/students/1/delete"))

    files = [file for file in laptop.folder.rglob("*") if file.is_file() and "sqlite" in file.name]
    stored = b"".join(file.read_bytes() for file in files)
    assert sum(b64encode(his.image) in file.read_bytes() for file in files) >= 2
    for gone in (
        hers.image,
        b64encode(hers.image),
        b"Ada Lin",
        *([] if lesson_goes_first else [unmerged, b"Unmerged"]),
    ):
        assert gone not in stored
    for pack in (shelved(laptop)[1], other.packs["village"]):
        assert list(VILLAGE.images(pack).values()) == [his.image]
    assert Library(laptop.store, BOXES).holding("village", shelved(laptop)[1])
    assert devices[2].get(f"/icons/{hers.idea.picture}").status_code == 404
    if not lesson_goes_first:
        credits = [each.credit.en for each in laptop.turn_to(first).room.made]
        assert credits == ["By a classmate", "By Ben Lin", "By Ben Lin"]


def test_blank_cards_are_a_part_that_the_complete_kit_leaves_out():
    for compact in (False, True):
        [blanks] = [
            e for e in outline(VILLAGE, standard_pack(), Options(compact=compact)).parts if e.name == "blanks"
        ]
        assert (blanks.chosen, blanks.sheets) == (False, 1)


def test_she_can_add_the_step_to_a_plan_of_her_own(laptop):
    url = laptop.teacher.post("/console/my-plans", data={"game": "village", "length": 45}).location
    done(laptop.teacher.post(url, data={"name": "Mine", "period": 57, "do": "add make_cards"}))
    assert "Make cards" in laptop.teacher.read(url)
    ada = laptop.lesson(plan_id=url.rsplit("/", 1)[1]).seat(1)[1]
    laptop.do("stage", stage="teach", step=1)
    assert "Make my card" in ada.shows()
