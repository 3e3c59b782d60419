"""Firefox and Safari's engine as the system packages them. Playwright drives only builds of its own."""

import base64
import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import httpx
import psutil
import pytest
from PIL import ImageGrab
from websockets.sync.client import connect

PATIENCE = 30  # seconds

# Where a finger could land on the first match, once nothing covers it.
_SPOT = """
const found = [...document.querySelectorAll(arguments[0])].find((one) => one.getClientRects().length);
if (!found || found.disabled) return null;
found.scrollIntoView({ block: "nearest", inline: "nearest" });
const box = found.getBoundingClientRect();
const at = (part) => [box.left + box.width * part, box.top + box.height * part].map(Math.round);
return [0.5, 0.2, 0.8].map(at).find((spot) => found.contains(document.elementFromPoint(...spot))) ?? null;
"""


def until(look, what):
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < end, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


class DriverError(Exception):
    pass


class Window:
    """An engine adds `goto`, `run`, `act`, `resize` and `screenshot`."""

    def wait(self, script, *arguments):
        def look():
            with suppress(DriverError):  # a page is being replaced
                return self.run(script, *arguments)

        return until(look, arguments or script)

    def text(self, selector, containing=""):
        """Waits until a match is drawn, with this in it."""
        script = """return [...document.querySelectorAll(arguments[0])].find(
            (one) => one.getClientRects().length && one.textContent.includes(arguments[1]))?.textContent"""
        return self.wait(script, selector, containing)

    def shows(self, selector):
        script = (
            "return [...document.querySelectorAll(arguments[0])].some((one) => one.getClientRects().length)"
        )
        return self.run(script, selector)

    def click(self, selector):
        """With the pointer, so that it is a trusted event and lands on whatever is on top."""
        x, y = self.wait(_SPOT, selector)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act(
            {"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", "x": x, "y": y}, *presses]}
        )

    def type(self, selector, text):
        self.click(selector)
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keys", "actions": keys})


class Firefox(Window):
    """By WebDriver BiDi, which needs no driver."""

    def __init__(self, connection):
        self.connection, self.ids = connection, count()
        self.send("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **parameters):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": parameters}))
        answer = json.loads(self.connection.recv(2 * PATIENCE))
        if answer["type"] == "error":
            raise DriverError(answer["message"])
        return answer["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def run(self, script, *arguments):
        call = f"JSON.stringify((function () {{ {script} }})(...{json.dumps(arguments)}) ?? null)"
        answer = self.send(
            "script.evaluate", expression=call, target={"context": self.context}, awaitPromise=False
        )
        if answer["type"] == "exception":
            raise DriverError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def act(self, source):
        self.send("input.performActions", context=self.context, actions=[source])

    def resize(self, width, height):
        self.send(
            "browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height}
        )

    def screenshot(self, path):
        shot = self.send("browsingContext.captureScreenshot", context=self.context)
        path.write_bytes(base64.b64decode(shot["data"]))


class WebKit(Window):
    """By classic WebDriver. Its window goes no narrower than 447 px."""

    def __init__(self, client, display):
        self.client, self.display, self.session = client, display, "/session"
        created = self.send("", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self.session += f"/{created['sessionId']}"

    def send(self, path, method="POST", **parameters):
        answer = self.client.request(
            method, self.session + path, json=parameters if method == "POST" else None
        )
        if answer.is_error:
            raise DriverError(answer.text)
        return answer.json()["value"]

    def goto(self, url):
        self.send("/url", url=url)

    def run(self, script, *arguments):
        return self.send("/execute/sync", script=script, args=arguments)

    def act(self, source):
        self.send("/actions", actions=[source])

    def resize(self, width, height):
        toolbar = self.run("return outerHeight - innerHeight")
        self.send("/window/rect", width=max(width, 450), height=height + toolbar)

    def screenshot(self, path):
        """From the display, since the driver's own never comes while compositing is off."""
        box = self.send("/window/rect", "GET")
        ImageGrab.grab(xdisplay=self.display).crop((0, 0, box["width"], box["height"])).save(path)


def _program(package, *names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs Debian's {package}")


@contextmanager
def _started(command, folder, name, **variables):
    """Gives the file that it writes to. It gets a home of its own, and all that it started ends with it."""
    log, kept = folder / f"{name}.log", {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
    with log.open("wb") as output:
        environment = kept | {"HOME": str(folder), "no_proxy": "127.0.0.1", **variables}
        process = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT, env=environment)
    try:
        yield lambda pattern: until(lambda: re.search(pattern, log.read_text(errors="replace")), log)[1]
    finally:
        for each in (*reversed(process.children(recursive=True)), process):
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.wait()


@contextmanager
def firefox(folder):
    command = [_program("firefox-esr", "firefox-esr"), "--headless", "--no-remote", "--profile", str(folder)]
    (folder / "user.js").write_text('user_pref("ui.prefersReducedMotion", 1);\n', encoding="utf-8")
    with _started([*command, "--remote-debugging-port", "0", "about:blank"], folder, "firefox") as said:
        address = said(r"BiDi listening on (ws://\S+)\n")
        with connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None) as connection:
            yield Firefox(connection)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit(folder):
    driver, xvfb = _program("webkit2gtk-driver", "WebKitWebDriver"), _program("xvfb", "Xvfb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        said = stack.enter_context(
            _started([xvfb, "-displayfd", "1", "-screen", "0", "1920x1200x24"], folder, "xvfb")
        )
        # There is no graphics card, and imitating one takes most of the processor.
        variables = {"DISPLAY": ":" + said(r"(?m)^(\d+)\n"), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        stack.enter_context(_started([driver, f"--port={port}"], folder, "webkit", **variables))
        until(lambda: _listens(port), driver)
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=2 * PATIENCE)
        yield WebKit(stack.enter_context(client), variables["DISPLAY"])
