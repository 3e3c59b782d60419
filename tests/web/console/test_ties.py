import json

import pytest


@pytest.mark.parametrize(("tokens", "broken"), [([3, 1], True), ([2, 2], False)])
def test_a_tie_that_the_rules_break_says_why(laptop, tokens, broken):
    laptop.lesson(mode="paper").do("tables/1/names", names="Ann, Bo, Cy")
    laptop.do("stage", stage="play")
    for move in (
        {"do": "adjust", "seat": 0, "points": 17},
        {"do": "adjust", "seat": 1, "points": 17},
        {"do": "finish"},
        {"do": "break_tie", "tokens": tokens},
    ):
        laptop.at_table(1, move=json.dumps(move))
    laptop.do("stage", stage="ceremony")
    pages = [laptop.shows(), laptop.shows("/paper/1"), laptop.shows("/exports")]
    for slide in (1, 999):
        laptop.do("slide", slide=slide)
        pages.append(laptop.projector())
    assert ["Tie: fewest tokens in hand wins" in page for page in pages] == [broken] * 5
