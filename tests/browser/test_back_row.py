"""With eight tables of five, the back row can read every name and score."""

import pytest
from playwright.sync_api import expect

from tests.browser.cut_off import from_the_back_row
from tests.browser.full_rooms import CHINESE, ENGLISH, full_room, serving

LONG = ("Christopher Robin", "歐陽娜娜的好朋友二號", "W" * 18, "Alexandria Woodhou", "司馬" * 9, "Peggy")
MIXED = ["village paper"] * 5 + ["expedition paper"] * 2 + ["scoreboard paper"]
CLASSES = {"zh": (CHINESE, "zh-Hant"), "en": (ENGLISH, "en"), "long": (LONG, "en")}
STAGES = ("join", "play", "ceremony")


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    def make(lessons):
        return {
            (name, stage): full_room(lessons, MIXED, names, stage=stage, language=language)
            for name, (names, language) in CLASSES.items()
            for stage in STAGES
        }

    with serving(chromium, tmp_path_factory, make) as school:
        yield school


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize("stage", STAGES)
def test_names_and_scores_are_large_and_whole(school, name, stage):
    projector = school.resume((name, stage)).projector()
    expect(projector.locator(".tile, .arrived section")).to_have_count(8)
    if stage != "ceremony" or name != "long":  # there, the longest names leave room only for the winners
        expect(projector.locator("main .face:visible")).to_have_count(40)
    assert from_the_back_row(projector, "main") == []
    if stage == "play" and name != "long":
        expect(projector.locator(".scenery:visible")).to_have_count(2)


def test_the_sweep_finds_small_text_and_a_board_that_is_out_of_view(school):
    projector = school.resume(("en", "play")).projector()
    projector.evaluate("""() => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(`[data-table="1"] li:first-child bdi { font-size: 20px; }
            [data-table="8"] { translate: 0 100vh; }`);
        document.adoptedStyleSheets.push(sheet);
    }""")
    faults = from_the_back_row(projector, "main")
    assert {"1024×768 20.0 px: Amy", "1920×1080 20.0 px: Amy"} <= set(faults)
    assert any(fault.startswith("1024×768 out of view: Table 8") for fault in faults)
