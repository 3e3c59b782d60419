from hypothesis import given, settings
from hypothesis import strategies as st

from workshop.box.regions import region
from workshop.web.live.regions import PAGE, Screen, patch, place_region, regions_of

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

    def hand(text):
        return {"hand": region(macro, text)}

    one, other, board = Screen(), Screen(), {"board": region(macro, "board")}
    assert one.update(board | hand("mine")) == {"board": "board", "hand": "mine"}
    assert other.update(board | hand("yours")) == {"board": "board", "hand": "yours"}
    assert one.update({"board": region(macro, "board")} | hand("new")) == {"hand": "new"}
    assert rendered == ["board", "mine", "yours", "new"]


def test_a_template_makes_regions_of_its_own():
    screen = Screen()
    screen.update(regions_of(PAGE, lambda: place_region("name", str.upper, "bo") + "!"))
    assert screen.whole() == '<div data-region="name">BO</div>!'


REGIONS = st.dictionaries(st.sampled_from("abc"), st.sampled_from(["", "x", "x" * 400, "x" * 400 + "y"]))


@settings(max_examples=200)
@given(st.lists(st.tuples(REGIONS, st.sets(st.sampled_from(range(3))))))
def test_screens_that_missed_different_moments_all_end_up_right(moments):
    screens, browsers = [Screen() for _ in range(3)], [{} for _ in range(3)]
    for texts, awake in moments:
        drawing = {name: region(str, text) for name, text in texts.items()}
        for number in awake:
            held = browsers[number]
            for name, update in screens[number].replace(drawing).items():
                if not isinstance(update, str):
                    start, middle, end = update
                    update = held[name][:start] + middle + held[name][len(held[name]) - end :]
                held[name] = update
            assert texts.items() <= held.items()
