"""An edition in which everything has a new name, and .zip files as a stranger might make them."""

import io
import zipfile
from functools import cache

from msgspec.structs import replace
from PIL import Image

from tests.packs.photos import encoded
from tests.packs.spreadsheets import VILLAGE
from workshop.games.village import pictures
from workshop.packs import images
from workshop.rules.text import Text
from workshop.rules.village.cards import CategoryName, Edition

TITLE = Text("美濃{紙傘}村", "Umbrella <Town>")
AUTHOR = Text("林老師", "Ms Lin")
CATEGORIES = {
    "data": Text("農事", "Farming"),
    "gov": Text("鄰里", "Neighbours"),
    "source": Text("工藝", "Crafts"),
}
JOBS = {
    "engineer": Text("農友", "Farmer"),
    "advocate": Text("志工", "Volunteer"),
    "official": Text("里長", "Chief"),
    "writer": Text("耆老", "Elder"),
    "designer": Text("傘匠", "Artisan"),
    "lawyer": Text("廟公", "Keeper"),
    "marketer": Text("攤商", "Vendor"),
}


def photo(colour, size=(90, 60)):
    return encoded(Image.new("RGB", size, colour), "PNG")


@cache
def renamed():
    """No card keeps its id or its name, and every job and category has an image."""

    def own(cards, zh, en, **fields):
        return tuple(
            replace(card, id=f"{en.lower()}{n}", name=Text(f"{zh}{n}", f"{en} {n}"), **fields)
            for n, card in enumerate(cards)
        )

    told = {"about": Text("我們的事。", "Ours."), "story": Text("很久以前。", "Long ago.")}
    pack = replace(
        VILLAGE,
        projects=own(VILLAGE.projects, "計畫", "Scheme", credit=Text("八年一班", "Class 801"), **told),
        forces=own(VILLAGE.forces, "助力", "Boost"),
        events=own(VILLAGE.events, "消息", "Tidings"),
        jobs=tuple(replace(job, name=JOBS[job.id]) for job in VILLAGE.jobs),
        categories=tuple(CategoryName(id, name) for id, name in CATEGORIES.items()),
        edition=(Edition(TITLE, AUTHOR, "cc-by-nc-sa"),),
    )
    for n, id in enumerate([*JOBS, *map(pictures.of_category, CATEGORIES), "scheme0"]):
        pack = pictures.give(pack, id, "", images.prepare(photo((20 * n, 120, 250 - 20 * n))))
    return pictures.give(pack, "tidings0", "emblem-sprout", b"")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
