"""An edited workbook keeps the pictures of the set that it came from."""

import io
import re
from contextlib import closing

import openpyxl
import pytest
from PIL import Image

from tests.clients import Facilitator
from tests.features.studio.editing import Editor
from tests.packs.photos import RED, encoded
from tests.packs.spreadsheets import VILLAGE, as_csv, project_rows, saved, with_cells
from workshop.catalog import BOXES
from workshop.features.cards.library import Library

PHOTO = encoded(Image.new("RGB", (40, 40), RED), "PNG")
FIRST, SECOND = (project.id for project in VILLAGE.projects[:2])


def upload(console, name, data, lesson=""):
    answer = console.post(f"/console/cards?lesson={lesson}", files={"file": (name, data)})
    assert answer.status_code == 303, answer.text
    return console.get(answer.headers["Location"]).text


def give_photo(console, card):
    editor = Editor(console)
    editor.give_photo(f"projects-{(FIRST, SECOND).index(card)}", PHOTO)
    editor.use()


def edited(workbook):
    book = openpyxl.load_workbook(io.BytesIO(workbook))
    (cell,) = (cell for row in book["Projects"] for cell in row if cell.value == VILLAGE.projects[5].name.en)
    cell.value = "Edited"
    return saved(book)


def newest(server):
    with server.stored() as lessons:
        library = Library(lessons.store, BOXES)
        cards = library.sets()[0]
        return cards, library.pack(cards)


@pytest.mark.parametrize("own_cards", [True, False])
def test_after_a_restart_the_next_lesson_gets_her_edit_with_her_pictures(server, own_cards):
    with closing(Facilitator(server)) as console:
        if own_cards:
            upload(console, "ours.csv", as_csv(with_cells(project_rows(), name_en="Our garden")))
        give_photo(console, FIRST)
        workbook = console.get("/console/cards/village.xlsx").content
    before, had = newest(server)
    server.restart()
    with closing(Facilitator(server)) as console:
        assert f"an edit of your set “{before.name}”" in upload(
            console, "village-cards (1).xlsx", edited(workbook)
        )
        cards, pack = newest(server)
        assert pack.projects[5].name.en == "Edited" and pack.pictures == had.pictures != ()
        assert re.search(rf'value="{cards.id}"\s+selected', console.get("/console/new").text)


def test_pictures_come_from_the_set_that_is_most_like_the_file_and_from_no_stranger(server):
    garden, radio = (
        with_cells(project_rows(), 4, id=name, name_zh=name, name_en=name) for name in ("garden", "radio")
    )
    with closing(Facilitator(server)) as console:
        for rows, card in ((garden, FIRST), (radio, SECOND)):
            console.post("/console/cards/village/standard")
            assert "an edit of" not in upload(console, f"{card}.csv", as_csv(rows))
            give_photo(console, card)
        for lesson, name in (("", "Edited"), (console.create(), "Edited again")):
            upload(console, "new.csv", as_csv(with_cells(garden, 7, name_en=name)), lesson)
            assert [picture.id for picture in newest(server)[1].pictures] == [FIRST]
        upload(console, "other.csv", as_csv(with_cells(project_rows(), 9, name_en="Other")), console.create())
        assert newest(server)[1].pictures == ()
