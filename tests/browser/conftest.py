import pytest

from tests.browser.classroom import Classroom


@pytest.fixture
def classroom(chromium, server):
    classroom = Classroom(chromium, server)
    yield classroom
    classroom.close()
    assert classroom.faults == []
