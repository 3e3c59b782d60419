"""The take-home page as a picture."""

import os
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect

from tests.browser.classroom import PHONE
from tests.browser.saving import LAPTOP, at_the_debrief
from tests.conftest import chromium_on_path
from tests.manual import ROOT


def assert_alike(picture, screenshot):
    """Nothing as large as a letter differs, and nothing is cut off."""
    picture = picture.resize((screenshot.width, picture.height * screenshot.width // picture.width))
    assert abs(picture.height - screenshot.height) < 40
    soft = (each.convert("RGB").filter(ImageFilter.BoxBlur(4)) for each in (picture, screenshot))
    assert ImageChops.difference(*soft).convert("L").getextrema()[1] < 60


def in_a_namespace():
    """The start of a command that has a network of its own, with nothing outside it."""
    if shutil.which("unshare") and shutil.which("ip"):
        unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
        if subprocess.run([*unshare, "true"], capture_output=True).returncode == 0:
            return unshare
    return (pytest.fail if os.environ.get("CI") else pytest.skip)("needs network namespaces and iproute2")


def test_it_saves_on_the_classrooms_network_where_a_web_page_does_not(chromium, tmp_path):
    own = chromium.browser_type.executable_path
    network = f'ip link set lo up && ip address add {LAPTOP}/32 dev lo && exec "$@"'
    program = own if Path(own).exists() else chromium_on_path()
    student = sys.executable, "-m", "tests.browser.saving", tmp_path, program
    command = [*in_a_namespace(), "sh", "-c", network, "sh", *student]
    subprocess.run(command, cwd=ROOT, check=True, timeout=180)
    (saved,) = (file for file in (tmp_path / "downloads").iterdir() if file.suffix != ".crdownload")
    assert saved.name.startswith("我的學習紀錄-") and saved.suffix == ".png"
    picture = Image.open(saved)
    assert picture.width == 1080
    assert_alike(picture, Image.open(tmp_path / "page.png"))


def test_a_long_page_stays_whole_and_a_failure_can_be_tried_again(classroom):
    phone = at_the_debrief(classroom.server)
    classroom.paints = True
    page = classroom.open(f"{phone.page}/take-home", phone, **PHONE)
    page.locator("main").evaluate("(main) => { main.innerHTML = main.innerHTML.repeat(24); }")
    screenshot = Image.open(BytesIO(page.locator("main").screenshot()))

    page.route("**/icons/*", lambda route: route.abort())
    page.locator("#save").tap()
    expect(page.locator("#advice")).to_have_text(page.locator("#advice").get_attribute("data-failed"))
    page.unroute("**/icons/*")
    with page.expect_download() as download:
        page.locator("#save").tap()
    picture = Image.open(download.value.path())
    assert picture.width * picture.height <= 16e6 < screenshot.width * screenshot.height * 9
    assert_alike(picture, screenshot)
    expect(page.locator("#picture")).to_be_visible()
