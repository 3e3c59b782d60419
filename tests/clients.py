"""A facilitator and phones that speak plain HTTP to the real server."""

import json
import re
import uuid
from contextlib import contextmanager

import httpx

LESSON = {"name": "Class 7A", "language": "en", "minutes.play": 40, "game": "village"}


class Stream:
    """What a page would be showing."""

    def __init__(self, lines):
        self.lines = lines
        self.regions = {}
        self.received = []
        self.read()

    def read(self):
        line = next(line for line in self.lines if line.startswith("data: "))
        self.received.append(line)
        self.message = json.loads(line.removeprefix("data: "))
        for name, update in self.message["regions"].items():
            if not isinstance(update, str):
                (start, middle, end), old = update, self.regions[name]
                update = old[:start] + middle + old[len(old) - end :]
            self.regions[name] = update

    @property
    def html(self):
        return self._whole("page")

    def _whole(self, name):
        return re.sub(r'<div data-region="([^"]+)"></div>', lambda m: self._whole(m[1]), self.regions[name])

    def wait_for(self, text, messages=6):
        for _ in range(messages):
            if text in self.html:
                return
            self.read()
        assert text in self.html


class Client(httpx.Client):
    def __init__(self, server):
        # Only a proxy has a certificate to trust. For plain http, False saves loading the system's.
        verify = getattr(server, "trust", False)
        super().__init__(base_url=server.url, trust_env=False, verify=verify, timeout=30)

    @contextmanager
    def watching(self, page):
        with self.stream("GET", f"{page}/events") as response:
            assert response.status_code == 200
            stream = Stream(response.iter_lines())  # named, since dropping it would close the response
            yield stream


class Facilitator(Client):
    def __init__(self, server):
        super().__init__(server)
        self.get(server.console_link)

    def create(self, **settings):
        """Settings are the form's fields."""
        response = self.post("/console/new", data=LESSON | settings)
        assert response.status_code == 303, response.text
        self.page = response.headers["Location"]
        self.code = self.page.rsplit("/", 1)[1]
        return self.code

    def ask(self, path, **fields):
        return self.post(f"{self.page}/{path}", data=fields)

    def do(self, path, **fields):
        response = self.ask(path, **fields)
        assert response.status_code < 400, response.text
        return response


class Phone(Client):
    def try_to_join(self, code, name, **fields):
        self.get(f"/join/{code}")
        return self.post(f"/join/{code}", data={"name": name, **fields})

    def join(self, code, name, **fields):
        response = self.try_to_join(code, name, namesake="", **fields)
        assert response.status_code == 303, response.text
        self.page = response.headers["Location"]
        self.id = int(self.page.rsplit("/", 1)[1])
        return self

    @property
    def html(self):
        return self.get(self.page).text

    @property
    def decision(self):
        return re.search(r'name="decision" value="([^"]*)"', self.html)[1]

    def ask(self, path, **fields):
        return self.post(f"{self.page}/{path}", data=fields)

    def tap(self, **fields):
        fields.setdefault("submission", uuid.uuid4().hex)
        return self.ask(
            "table", **(fields if "decision" in fields else {"decision": self.decision, **fields})
        )

    def move(self, move, **fields):
        return self.tap(move=json.dumps(move), **fields)
