import pytest
from hypothesis import given
from hypothesis import strategies as st

from workshop.debrief.shorten import cut, cut_apart


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("Amy", "Amy", "Maximiliana Featherst"), ["Amy", "Amy", "Maximilian…"]),
        (("Christopher Lin", "Christopher Liu"), ["Christophe…n", "Christophe…u"]),
        (("七年一班第三組陳怡君", "七年一班第三組林志豪"), ["七年一…陳怡君", "七年一…林志豪"]),
    ],
)
def test_names_that_would_be_cut_alike_keep_where_they_differ(names, shown):
    assert cut_apart(names, 7.3) == shown


@given(st.lists(st.text("aW陳", max_size=9), min_size=2, max_size=2, unique=True))
def test_two_long_names_stay_apart_and_fit(endings):
    shown = cut_apart([f"Christopher {ending}" for ending in endings], 7.3)
    assert shown[0] != shown[1]
    assert [cut(name, 7.31) for name in shown] == shown
