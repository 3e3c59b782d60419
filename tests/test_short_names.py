from hypothesis import given
from hypothesis import strategies as st

from workshop.short_names import cut, shortened, width


def test_a_name_loses_its_middle_and_keeps_its_marks():
    names = ("Christopher L", "Christopher W", "Bo", "Gio̍k-hô͘ Gio̍k-hô͘")
    assert shortened(names, 9)[:3] == names[:3]
    assert shortened(names, 4.5) == ("Ch…r L", "Ch…r W", "Bo", "Gi…k-hô͘")


def test_a_title_loses_its_end():
    titles = "Linux", "Open Government Partnership", "七年一班第三組陳怡君"
    assert [cut(title, 7.3) for title in titles] == ["Linux", "Open Gover…", "七年一班第三…"]


@given(
    st.lists(st.text("aW志", min_size=1, max_size=3), min_size=3, max_size=6),
    st.integers(0, 8),
    st.floats(4, 12),
)
def test_names_that_differ_anywhere_fit_and_still_differ(middles, padding, room):
    names = tuple(dict.fromkeys(f"{'m' * padding}{middle}{'m' * padding}" for middle in middles))
    short = shortened(names, room)
    assert len(set(short)) == len(names)
    assert max(map(width, short)) <= room + 1e-9
