from hypothesis import given, settings
from hypothesis import strategies as st

from workshop.web.regions import FRAME, Screen, patch, region

TEXT = st.text("ab明🐱", max_size=12)


@settings(max_examples=300)
@given(TEXT, TEXT)
def test_a_patch_turns_the_old_text_into_the_new(old, new):
    start, middle, end = patch(old, new)
    assert old[:start] + middle + old[len(old) - end :] == new
    assert start + end <= len(old)


def test_what_seats_share_is_rendered_once_and_sent_only_when_it_changes():
    rendered = []

    def macro(text):
        rendered.append(text)
        return text

    def show(screen, board, hand):
        return screen.update({FRAME: lambda: region("board", macro, board) + region("hand", macro, hand)})

    one, other = Screen(), Screen()
    assert set(show(one, "board", "mine")) == set(show(other, "board", "yours")) == {FRAME, "board", "hand"}
    assert show(one, "board", "new") == {"hand": "new"}
    assert rendered == ["board", "mine", "yours", "new"]
    assert one.whole() == '<div data-region="board">board</div><div data-region="hand">new</div>'
