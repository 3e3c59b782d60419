import pytest

from workshop.lesson.hall import Hall
from workshop.lesson.store import sole_use


@pytest.fixture
def hall(tmp_path):
    with sole_use(tmp_path) as store:
        yield Hall(store)
