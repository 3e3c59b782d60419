"""A class that makes cards, through the pages' own routes."""

from io import BytesIO

from PIL import Image

from tests.web.in_class import Here, done

IDEA = {
    "about": "It helps us all.",
    "category": "data",
    "jobs": ["engineer", "writer", "lawyer"],
    "size": "small",
}


def at_the_step(laptop, *who, **settings):
    """The unit's third week, as the class begins to make cards. Gives the devices."""
    laptop.services.practice_workers = Here()
    devices = laptop.lesson(**{"plan_id": "week-3", "table_size": 3} | settings).seat(*who)
    laptop.do("stage", stage="teach")
    return devices


def photo(colour):
    Image.new("RGB", (80, 60), colour).save(file := BytesIO(), "PNG")
    return BytesIO(file.getvalue()), "photo.png"


def begin(device, player=None, **fields):
    device.do("deck/begin", player, **fields)
    return list(device.laptop.room.lesson.deck.cards.values())[-1]


def propose(device, name, colour=None, remix="", player=None, **fields):
    card = begin(device, player, remix=remix)
    if colour:
        device.do(f"deck/cards/{card.id}/picture", player, file=photo(colour))
    url = f"{device.url(player)}/deck/cards/{card.id}"
    done(device.post(url, data=IDEA | {"name": name, "send": ""} | fields))
    return device.laptop.room.lesson.deck.cards[card.id]


def merge(laptop, card):
    laptop.do(f"deck/cards/{card.id}/merge", version=card.version)
    return laptop.room.made[-1]
