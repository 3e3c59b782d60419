"""Starting a lesson as the teacher does: by the first page's links and the form as it is drawn."""

import re
from html import unescape

from tests.web.in_class import done
from tests.web.test_preparing import Form


def link(html, words):
    """The address of the last link that has these words."""
    links = re.findall(r'(?s)<a\b[^>]*href="([^"]*)"[^>]*>(.*?)</a>', html)
    return unescape([address for address, text in links if words in text][-1])


def start(laptop, address, **changes):
    """Opens the form and presses Start. Gives the page that she lands on."""
    landed = done(Form(laptop.teacher, address).send(start="", **changes)).location
    laptop.turn_to(landed.rsplit("/", 1)[1])
    return landed


def fill_a_table(laptop):
    """With devices, or with names that the teacher types for a paper table."""
    if laptop.room.lesson.settings.mode == "phones":
        return laptop.seat("Ann", "Bo", "Cy")
    laptop.do("tables/1/names", names="Ann, Bo, Cy")
    return {}
