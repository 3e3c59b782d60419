import base64
import json
import re
from functools import cache
from io import BytesIO

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from tests.packs.photos import phone_photo
from tests.packs.spreadsheets import as_csv, pack_of, project_rows, reasons
from workshop.catalog import BOXES
from workshop.games.village import pictures
from workshop.games.village.pack import standard_pack
from workshop.games.village.workbook_columns import PICTURE_WORDS
from workshop.packs import files, images
from workshop.packs.records import read_record
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.rules.village.cards import Picture
from workshop.templating import TEMPLATES, icon_files

BOX = BOXES["village"]
HEADER, FIRST, *_ = project_rows()
ID = FIRST[0]


@cache
def image():
    return images.prepare(phone_photo())


def with_columns(**cells):
    """The standard projects, with these further cells in the first one's row."""
    header, first, *rest = project_rows()
    return [[*header, *cells], [*first, *cells.values()], *([*row, *[""] * len(cells)] for row in rest)]


def upload(rows, before):
    return files.read_file(BOXES, as_csv(rows), "ours.csv", {"village": before})


def record(pack):
    fields = {"format": 1, "game": "village", "seats": 3, "seed": "s", "moves": [], "pack": pack}
    return msgspec.json.encode(fields)


def test_every_standard_picture_exists_and_answers_to_both_its_names():
    assert len(PICTURE_WORDS.names) == 67
    for id, name in PICTURE_WORDS.names.items():
        assert PICTURE_WORDS.find(name.zh) == PICTURE_WORDS.find(name.en) == id
        assert f"{pictures.standard_art()[id]}.svg" in icon_files()


def test_no_template_takes_a_cards_picture_for_an_svg():
    suffixed = re.compile(r"cards\.(art|picture)\([^}]*}}\.svg")
    assert [file.name for file in TEMPLATES.rglob("*.html") if suffixed.search(file.read_text("utf-8"))] == []


def test_a_pack_without_pictures_or_stories_has_no_fields_for_them():
    fields = msgspec.to_builtins(pack_of(as_csv(with_columns(picture="", story="", link=""))))
    assert list(fields) == ["projects", "jobs", "forces", "events", "tree"]
    assert {tuple(card)[-2:] for card in fields["projects"]} == {("needs", "about")}


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_the_new_columns_are_read_and_written_back(language):
    pack = pack_of(as_csv(with_columns(圖片="口罩地圖", 故事="我們做的。", URL="https://a.example/")))
    project = pack.project[ID]
    assert (project.story, project.link) == (Text("我們做的。", "我們做的。"), "https://a.example/")
    assert pack.pictures == (Picture(ID, "mask_map"),)
    pack = pictures.give(pictures.give(pack, "shark", "osm", b""), "grant", "outage", b"")
    assert pack_of(files.write_workbook(BOX, pack, language)) == pack
    assert upload(project_rows(), pack).pack == pack


def test_a_teachers_own_columns_with_like_headings_stop_nothing():
    reading = upload(with_columns(Picture="IMG_1.jpg", History="x", Links="y", Link="ask Lin"), None)
    assert reading.pack.pictures == ()
    assert sorted(note.reason.removeprefix("pack.note.") for note in reading.notes) == [
        *("column", "column", "link", "picture_file")
    ]
    assert reasons(as_csv(with_columns(story="x" * 1001))) == ["pack.cell.too_long"]


def test_an_image_outlasts_later_uploads_until_its_card_goes():
    before = pictures.give(upload(project_rows(), None).pack, ID, "", image())
    kept = upload(with_columns(picture="Firefox"), before)
    assert (kept.pack, [note.reason for note in kept.notes]) == (before, ["pack.note.image_kept"])
    rows = project_rows()
    rows[1][0] = "another_id"
    assert upload(rows, before).pack.pictures == (Picture("another_id", image=image()),)
    del rows[1]
    assert upload(rows, before).pack.pictures == ()
    only_an_image = pictures.give(standard_pack(), "osm", "", image())
    assert files.dropped(BOX, only_an_image, standard_pack()) == [standard_pack().card["osm"].name]


def test_a_record_holds_the_most_images_that_a_pack_can_have():
    pack, ids = standard_pack(), list(standard_pack().card)
    largest = image().ljust(images.STORED_BYTES)
    for id in ids[: images.MOST_IMAGES]:
        pack = pictures.give(pack, id, "", largest)
    assert read_record(BOXES, record(pack)).pack == pack
    assert pictures.give(pack, ids[0], "", image()).picture[ids[0]].image == image()
    with pytest.raises(Refused, match=r"pack\.image\.too_many"):
        pictures.give(pack, ids[-1], "", image())
    wordy = (replace(pack.projects[0], id=f"p{n}", story=Text("字" * 1000, "x")) for n in range(170))
    with pytest.raises(Refused) as refused:
        files.check_pack(BOX, replace(pack, projects=(*pack.projects, *wordy)))
    assert [fault.reason for fault in refused.value.details["faults"]] == ["pack.picture.too_heavy"]


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ({"id": "nobody", "standard": "osm"}, "stray"),
        ({"id": "osm", "standard": "../logo"}, "bad_standard"),
        ({"id": "osm"}, "bad_standard"),
        ({"id": "osm", "image": base64.b64encode(b"<svg/>" * 300).decode()}, "bad_image"),
    ],
)
def test_a_records_pictures_are_checked(picture, reason):
    fields = {**json.loads(msgspec.json.encode(standard_pack())), "pictures": [picture]}
    with pytest.raises(Refused) as refused:
        read_record(BOXES, record(fields))
    assert [fault.reason for fault in refused.value.details["faults"]] == [f"pack.picture.{reason}"]


@pytest.mark.parametrize(("compact", "greyscale"), [(False, False), (True, True)])
def test_an_image_is_printed_in_colour_or_in_grey(tmp_path, compact, greyscale):
    options = Options(format="html", parts=("events",), compact=compact, greyscale=greyscale)
    pack = pictures.give(standard_pack(), "shark", "", image())
    page = print_kit(BOX, pack, options, tmp_path / "kit.html", lambda done: None).path.read_text("utf-8")
    [printed] = set(re.findall(r'src="data:image/webp;base64,([^"]+)', page))
    red, green, blue, _ = Image.open(BytesIO(base64.b64decode(printed))).getpixel((150, 50))
    assert (red == green == blue) == greyscale
