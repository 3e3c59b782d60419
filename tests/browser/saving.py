"""A student saves her take-home page in Chromium, over plain http from an address that is not localhost.

test_saving.py runs this in a network namespace of its own, with a folder and the browser's path.
"""

import json
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.classroom import PHONE
from tests.browser.engines import until
from tests.clients import Facilitator, Phone
from tests.server import running

LAPTOP = "10.77.0.1"  # it exists only inside the namespace
SAVE_AS_A_WEB_PAGE = (
    "Object.assign(document.createElement('a'), { href: location.href, download: 'page.html' }).click()"
)


def at_the_debrief(server):
    """One of a crew's phones."""
    facilitator = Facilitator(server)
    code = facilitator.create(game="expedition", language="zh-Hant")
    phones = [Phone(server).join(code, name) for name in ("王小明", "O'Brien <b>", "美玲 & co")]
    for stage in ("play", "debrief"):
        facilitator.do("stage", stage=stage)
    return phones[0]


def save(folder, program):
    downloads, preferences = folder / "downloads", folder / "profile" / "Default" / "Preferences"
    downloads.mkdir()
    preferences.parent.mkdir(parents=True)
    preferences.write_text(json.dumps({"download": {"default_directory": str(downloads)}}), encoding="utf-8")
    options = {"executable_path": program, "args": ["--disable-gpu", "--no-proxy-server"], "locale": "zh-TW"}
    with running(folder / "data", "--host", "0.0.0.0") as server, sync_playwright() as playwright:
        phone, origin = at_the_debrief(server), f"http://{LAPTOP}:{server.port}"
        browser = playwright.chromium.launch_persistent_context(folder / "profile", **options, **PHONE)
        browser.add_cookies([{"name": "device", "value": phone.cookies["device"], "url": origin}])
        (page,) = browser.pages
        # Playwright's own way of downloading lets through what Chrome blocks.
        browser.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        page.goto(f"{origin}{phone.page}/take-home")
        page.locator("main").screenshot(path=folder / "page.png")
        page.evaluate(SAVE_AS_A_WEB_PAGE)
        until(lambda: list(downloads.iterdir()), "the web page's download to begin")
        page.get_by_role("button", name="存成圖片").tap()
        until(lambda: list(downloads.glob("*.png")), "the picture")
        browser.close()


if __name__ == "__main__":
    save(Path(sys.argv[1]), sys.argv[2])
