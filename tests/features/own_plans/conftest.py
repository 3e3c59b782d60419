import pytest

from tests.web.in_class import laptop_in


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop:
        yield laptop
