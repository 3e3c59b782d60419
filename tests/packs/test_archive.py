"""An edition's .zip file, out and in again, and from a stranger."""

import io
import stat
import zipfile
from functools import cache

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from tests.packs.editions import photo, renamed, unzipped, zipped
from tests.packs.photos import phone_photo
from tests.packs.spreadsheets import VILLAGE, as_csv, exported_bytes, faults_of, pack_of, reasons
from workshop.catalog import BOXES
from workshop.games.village import pictures
from workshop.packs import archive, images
from workshop.packs.files import read_file, write_edition
from workshop.rules.refusal import Refused

BOX = BOXES["village"]


@cache
def shared(language="en"):
    return write_edition(BOX, renamed(), language)


def jobs_sheet(*cells):
    cells = [*cells, *[""] * 7]
    rows = ([job.id, job.name.en, job.count, cell] for job, cell in zip(VILLAGE.jobs, cells, strict=False))
    return as_csv([["job", "name", "count", "picture"], *rows])


def pixels(image):
    return Image.open(io.BytesIO(image)).convert("RGBA").convert("RGBa")


@pytest.mark.parametrize("game", BOXES)
def test_any_games_standard_cards_go_out_and_come_back(game):
    reading = read_file(BOXES, write_edition(BOXES[game], BOXES[game].standard_pack(), "en"), "e.zip")
    assert (reading.game, reading.pack, list(reading.notes)) == (game, BOXES[game].standard_pack(), [])


def test_it_holds_an_ordinary_workbook_and_the_pictures():
    files = unzipped(shared())
    assert set(files) == {"village-cards.xlsx", *BOX.images(renamed())}
    alone = read_file(BOXES, files["village-cards.xlsx"], "cards.xlsx")
    assert replace(alone.pack, pictures=()) == replace(renamed(), pictures=())
    assert [note.reason for note in alone.notes] == ["pack.note.picture_file"] * 11
    again = read_file(BOXES, files["village-cards.xlsx"], "cards.xlsx", {"village": renamed()})
    assert (again.pack, list(again.notes)) == (renamed(), [])


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_out_and_in_again_loses_nothing(language):
    at_home = read_file(BOXES, shared(language), "e.zip", known_images=set(BOX.images(renamed())))
    assert (at_home.pack, list(at_home.notes)) == (renamed(), [])
    away = pack_of(shared(language))
    assert replace(away, pictures=()) == replace(renamed(), pictures=())
    for ours, theirs in zip(renamed().pictures, away.pictures, strict=True):
        assert (ours.id, ours.standard) == (theirs.id, theirs.standard)
        if ours.image:
            difference = ImageChops.difference(pixels(ours.image), pixels(theirs.image))
            assert max(ImageStat.Stat(difference).mean) < 2


def test_it_takes_nothing_from_the_cards_in_use():
    edition = zipped({"cards.xlsx": exported_bytes("village")})
    hers = pictures.give(VILLAGE, "osm", "linux", b"")
    assert read_file(BOXES, edition, "e.zip", {"village": hers}).pack == VILLAGE


def test_a_strangers_pictures_are_drawn_afresh():
    smuggler = images.prepare(photo("red")) + b"<script>alert(1)</script>"
    pack = pack_of(
        zipped({"j.csv": jobs_sheet("a.webp", "b.jpg"), "a.webp": smuggler, "b.jpg": phone_photo()})
    )
    assert b"script" not in pack.picture["engineer"].image
    assert pack.picture["advocate"].image == images.prepare(phone_photo())


def test_a_folder_that_windows_or_macos_zipped_is_read():
    files = {"ours/": b"", "ours/j.csv": jobs_sheet("農友.png"), "ours\\pictures\\XXXX.PNG": photo("red")}
    litter = {"__MACOSX/ours/._j.csv": b"x", "ours/Thumbs.db": b"x", "ours/~$j.xlsx": b"x"}
    data = zipped(files | litter | {"notes.docx": b"x", "Plan.json": b"{}"})
    reading = read_file(BOXES, data.replace(b"XXXX", "農友".encode("cp950")), "e.zip")
    assert reading.pack.picture["engineer"].image == images.prepare(photo("red"))
    assert ([note.details for note in reading.notes], reading.parts) == (
        [{"names": ["notes.docx"]}],
        {"plan.json": b"{}"},
    )


def test_a_bad_picture_is_laid_on_its_cell():
    sheet = jobs_sheet("gone.png", "a.svg", "b.png", "../../etc/c.png")
    faults = faults_of(zipped({"j.csv": sheet, "a.svg": b"<svg onload='x'/>", "b.png": photo("red")[:60]}))
    assert [(fault.cell.row, fault.reason) for fault in faults] == [
        (2, "pack.zip.no_picture"),
        (3, "pack.image.svg"),
        (4, "pack.image.damaged"),
        (5, "pack.zip.no_picture"),
    ]


def link():
    member = zipfile.ZipInfo("a.png")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        *(({name: b"x"}, "path") for name in ("../a.png", "a/../../b", "/a.png", "C:\\a.png", "..\\a.png")),
        ({link(): b"b.png"}, "path"),
        ({"a/x.png": b"1", "b/X.png": b"2"}, "twice"),
        ({"other.xlsx": b"x"}, "workbooks"),
        ({f"{n}.png": b"" for n in range(archive.MOST_FILES)}, "too_many"),
    ],
)
def test_a_file_that_breaks_a_rule_is_refused_by_name(members, reason):
    assert reasons(zipped({"j.csv": jobs_sheet()} | members)) == [f"pack.zip.{reason}"]


def test_what_is_too_large_is_never_unpacked():
    assert reasons(zipped({"j.csv": jobs_sheet(), "a.png": bytes(archive.MOST_BYTES)})) == [
        "pack.zip.too_large"
    ]
    assert reasons(zipped({"j.csv": jobs_sheet()}, zipfile.ZIP_BZIP2)) == ["pack.zip.method"]


def test_a_file_that_lies_about_its_size_or_is_cut_short_is_damaged():
    size = 1_234_567
    liar = zipped({"j.csv": bytes(size)}).replace(size.to_bytes(4, "little"), (10).to_bytes(4, "little"))
    for data in (liar, shared()[:2000]):
        with pytest.raises(Refused) as refused:
            read_file(BOXES, data, "e.zip")
        assert [fault.reason for fault in refused.value.details["faults"]] == ["pack.damaged"]
