"""Correcting a list in its preview, and beginning a new school year."""

from contextlib import closing
from html.parser import HTMLParser

import pytest
from werkzeug.datastructures import MultiDict

from tests.features.classes.test_classes import School
from workshop.catalog import BOXES
from workshop.features.gradebook.comparison import compare
from workshop.features.gradebook.gradebook import gradebook

LAST_YEAR = "班級,座號,姓名\n701,1,方志偉\n701,2,羅心怡\n701,3,簡文彬"
THIS_YEAR = "班級,座號,姓名\n701,1,江小魚\n701,2,白若蘭\n701,3,石中玉"


class Form(HTMLParser):
    """The preview's fields, as a browser would send them."""

    def __init__(self, school, url):
        super().__init__()
        self.school, self.fields, self.page = school, MultiDict(), school.read(url)
        self.feed(school.teacher.get(url).text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self.select] = attrs["value"]
        elif tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.fields.add(attrs["name"], attrs["value"])

    def send(self, url, changes):
        fields = self.fields.copy()
        for name, value in changes.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        return self.school.teacher.post(f"/console/classes{url}", data=fields)

    def correct(self, changes):
        return Form(self.school, self.send("/preview/correct", changes).location)

    def save(self, changes=()):
        return self.send("", dict(changes))


@pytest.fixture
def school(tmp_path):
    with closing(School(tmp_path)) as school:
        yield school


def previewed(school, text):
    return Form(school, school.preview(text))


def stored(school):
    return [(c.name, bool(c.put_away), [s.name for s in c.students]) for c in school.store.classes()]


def test_a_faulty_row_stops_its_class_until_it_is_mended_or_unticked(school):
    form = previewed(school, "801\n1 王小明\n1 陳怡君\n3 游錫?\n4 李安(轉出)")
    assert form.save().headers["Workshop-Reason"] == "roster.rows_to_settle"
    first, _, lost = sorted(form.fields.getlist("row"))
    [left] = (key for key in form.fields.getlist("row_out") if key.startswith("0-4"))
    form = form.correct({"row": [first, lost, left]})
    assert "2 students, and 2 rows left out" in form.page
    assert "/preview" in form.save({f"student.{lost}": "游??"}).location
    form.save({f"student.{lost}": "游錫堃"})
    assert stored(school) == [("801", False, ["王小明", "游錫堃", "李安"])]


def test_a_class_that_a_change_of_columns_brings_up_is_shown_before_it_is_saved(school):
    form = previewed(school, "座號,姓名,教室\n1,王小明,甲\n2,陳怡君,乙")
    form = Form(school, form.save({"column.0.2": "class", "name.0": "801"}).location)
    assert stored(school) == []
    form.save({"save": ["2"]})
    assert stored(school) == [("乙", False, ["陳怡君"])]


def test_a_long_list_is_corrected_page_by_page_and_saved_whole(school):
    text = "班級,座號,姓名\n" + "\n".join(
        f"{700 + c},{n},學生{n}" for c in range(1, 13) for n in range(1, 51)
    )
    form = previewed(school, text)
    form = form.correct({"row": form.fields.getlist("row")[1:], "page": "1"})
    assert "Page 2 of 2" in form.page
    form.save({"row": form.fields.getlist("row")[:-1]})
    assert [len(students) for *_, students in stored(school)] == [49, *[50] * 10, 49]


def test_a_new_year_takes_the_name_and_last_year_is_put_away_whole(school):
    school.add_class(LAST_YEAR, "701")
    school.lesson(name="Last spring", game="expedition")
    school.start((1, 2, 3))
    book, crew = gradebook(school.store, BOXES, 1), school.store.crews()[0].name
    assert all(text in school.read("/console") for text in ("Last spring", crew))
    form = previewed(school, THIS_YEAR)
    assert form.fields["year.0"] == "1" and "first correct the name" not in form.page
    assert form.save().location == "/console/classes/2"
    assert stored(school) == [
        ("701", True, ["方志偉", "羅心怡", "簡文彬"]),
        ("701", False, ["江小魚", "白若蘭", "石中玉"]),
    ]
    assert len(book.lessons) == 1 and gradebook(school.store, BOXES, 1).lessons == book.lessons
    assert "方志偉" in school.read("/console/classes/1/gradebook")
    assert 'href="/console/classes/1"' in school.read("/console/classes")
    assert not any(text in school.read("/console") for text in ("Last spring", crew, "/classes/1"))
    assert len(compare(school.store)) == 1
    again = school.read(f"/console/new?from={school.room.code}")
    assert again.count(">701</option>") == 1 and '<option value="2" selected>701' in again
    assert '<option value="1" selected>701' in school.read(f"{school.console}/settings")
    assert previewed(school, THIS_YEAR).save().location == "/console/classes/2"

    assert school.refusal("/console/classes/1/put-away", away="false") == "classes.name_taken"
    school.do("/console/classes/2/put-away", away="true")
    school.do("/console/classes/1/put-away", away="false")
    assert "Last spring" in school.read("/console")


def test_a_class_is_never_put_away_unseen_or_for_one_other_name(school):
    school.add_class(LAST_YEAR, "701")
    assert previewed(school, "701\n3 石中玉").fields["year.0"] == "same"
    offer = previewed(school, "1 江小魚\n2 白若蘭").save({"name.0": "701"}).location
    assert Form(school, offer).fields["year.0"] == "1"
    assert [put_away for _, put_away, _ in stored(school)] == [False]
