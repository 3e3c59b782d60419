"""The editor's requests, as its script sends them. The client may be Flask's or a real one."""

import json
from html import unescape
from itertools import count

_IDS = count(10**9)  # new cards are shuffled by their ids, so these are in a fixed order


class Editor:
    def __init__(self, client, game="village", lesson="", **fields):
        self.client, self.query = client, f"?lesson={lesson}"
        answer = client.post(f"/console/studio{self.query}", data={"game": game, **fields})
        assert answer.status_code == 303, answer.text
        self.url = answer.headers["Location"].partition("?")[0]
        self.id = int(self.url.rsplit("/", 1)[1])

    def ask(self, path="", **fields):
        answer = self.client.post(f"{self.url}{path}{self.query}", data=fields)
        assert answer.status_code == 200, answer.text
        return json.loads(answer.text)

    def do(self, do, card="", **fields):
        change = {"id": f"{next(_IDS):010}", "do": do, "card": card, **fields}
        return self.ask(changes=json.dumps([change]), card=card)

    def set(self, card, **cells):
        return [self.do("set", card, column=column, value=value) for column, value in cells.items()][-1]

    def add(self, part, **cells):
        card = self.do("add", part=part)["card"]
        if cells:
            self.set(card, **cells)
        return card

    def shows(self, card):
        return unescape(self.ask(card=card)["desk"])

    def use(self):
        answer = self.ask("/use")
        assert "go" in answer, answer["desk"]

    def give_photo(self, card, data):
        """With a real client."""
        answer = self.client.post(f"{self.url}/images", files={"file": ("a.png", data)})
        assert answer.status_code == 200, answer.text
        return self.set(card, picture=answer.text)
