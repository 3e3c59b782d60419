import pytest

from workshop.catalog import BOXES
from workshop.lesson.lessons import Lessons
from workshop.storage.opening import sole_use


@pytest.fixture
def lessons(tmp_path):
    with sole_use(tmp_path) as store:
        yield Lessons(store, BOXES)
