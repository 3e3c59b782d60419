"""A clever student tries every route."""

import json
import shutil

import msgspec
import pytest

from tests.clients import Client, Facilitator, Phone
from tests.server import running
from tests.web.routes import routes
from workshop.web.guards import POLICY
from workshop.web.limits import A_MINUTE, LARGEST_REQUEST
from workshop.web.urls import urls


def start_two_tables(server, game):
    facilitator = Facilitator(server)
    code = facilitator.create(game=game, table_size=3, hints=True)
    phones = [Phone(server).join(code, f"Player {number}") for number in range(6)]
    facilitator.do("stage", stage="play")
    return facilitator, phones


def fetch(client, method, url, **fields):
    with client.stream(method, url, data=fields or None) as response:
        streaming = "event-stream" in response.headers.get("Content-Type", "")
        return response.status_code, next(response.iter_lines()) if streaming else response.read().decode()


def standing(server, code):
    room = server.room(code)
    return (
        msgspec.json.encode(room.lesson.players),
        [match.moves for match in room.matches.values()],
        room.lesson.settings,
    )


@pytest.mark.parametrize("game", ["village", "expedition"])
def test_nobody_acts_for_another_or_reaches_the_console(server, game):
    facilitator, phones = start_two_tables(server, game)
    room = server.room(facilitator.code)
    match = room.live(room.lesson.tables[1])
    seat = match.wait.seats[0]
    victim, move = phones[seat], json.dumps(msgspec.to_builtins(match.view(seat).moves[0]))
    fields = {
        "move": move,
        "decision": match.decision,
        "stage": "ceremony",
        "raised": "true",
        "table": 2,
        "seat": seat,
    }
    secrets = [match.setup.seed, room.lesson.seed, server.console_link.rsplit("/", 1)[1]]
    projector = Client(server)
    projector.get(f"/projector/{room.code}")
    other_seat, other_table = phones[(seat + 1) % 3], phones[3]
    before = standing(server, room.code)

    for client in (Client(server), other_table, other_seat, projector):
        for method, url in routes(code=room.code, id=victim.id, game=game):
            status, body = fetch(client, method, url, **fields if method == "POST" else {})
            assert status < 500, url
            assert not any(secret in body for secret in secrets), url
            if url.startswith("/console"):
                assert status == 403, url
            if url.startswith("/play"):
                assert status == (302 if url == victim.page else 403), url
    assert other_seat.tap(move=move).status_code == 400
    assert other_seat.move({"do": "timeout"}).status_code == 400
    assert standing(server, room.code) == before


def rearrange_what_seat_0_may_not_see(state):
    hands = state.get("players") or state["hands"]
    hands[1], hands[2] = hands[2], hands[1]
    for pile in ("projects", "resources", "events"):
        state.get(pile, {}).get("cards", []).reverse()


@pytest.mark.parametrize("game", ["village", "expedition"])
def test_no_page_depends_on_a_hidden_card(server, tmp_path, game):
    """Two servers that differ only in what is hidden from seat 0 of table 1 must send the same bytes."""
    facilitator, phones = start_two_tables(server, game)
    facilitator.do("pause", paused=True)
    server.kill()
    shutil.copytree(server.data, tmp_path / "twin")
    same_qr = ("--public-url", "https://games.example.org")

    def pages(data, rearrange=None):
        with running(data, *same_qr) as twin:
            with twin.stored() as lessons:
                step = min(lessons.store.db.table("steps").rows, key=lambda row: row["match"])
                state = json.loads(step["state"])
                if game == "expedition":  # the same number of cards, so that only their faces differ
                    state["hands"] = [hand[:13] for hand in state["hands"]]
                if rearrange:
                    rearrange(state)
                lessons.store.db.execute(
                    "UPDATE steps SET state = ? WHERE match = ?", (json.dumps(state), step["match"])
                )
            seen = {}
            for name, visitor, id in [
                ("console", facilitator, 1),
                *((n, phones[n], phones[n].id) for n in (0, 1, 3)),
            ]:
                client = Client(twin)
                client.cookies = visitor.cookies
                for url in (
                    facilitator.page,
                    f"/projector/{facilitator.code}",
                    f"/play/{facilitator.code}/{id}",
                ):
                    seen[name, url] = fetch(client, "GET", url)
            return seen

    real, other = pages(server.data), pages(tmp_path / "twin", rearrange_what_seat_0_may_not_see)
    assert [key for key in real if real[key] != other[key]] == [(1, phones[1].page)]


def test_a_form_from_another_site_is_ignored(server):
    facilitator = Facilitator(server)
    facilitator.create()
    for origin in ("http://evil.example", "null", f"http://127.0.0.1:{server.port + 1}"):
        assert facilitator.post(f"{facilitator.page}/delete", headers={"Origin": origin}).status_code == 403
    assert facilitator.post(f"{facilitator.page}/delete", headers={"Origin": server.url}).status_code == 303


def test_every_answer_carries_the_policy(server):
    assert "unsafe" not in POLICY
    for url in ("/", "/console", "/missing", urls.static("theme.css"), "/icons/logo.svg"):
        assert Client(server).get(url).headers["Content-Security-Policy"] == POLICY


def test_guessing_codes_is_limited_but_the_class_plays_on(server):
    facilitator = Facilitator(server)
    code = facilitator.create()
    player, stranger = Phone(server).join(code, "Amy"), Client(server)
    for _ in range(A_MINUTE["guesses"]):
        stranger.get("/projector/1")
    assert stranger.get(f"/projector/{code}").status_code == 429
    assert "Too many tries" in stranger.get(f"/join/{code}").text
    assert player.ask("hand", raised=True).status_code == 204


def test_joining_is_limited_far_above_a_class(server):
    code = Facilitator(server).create()
    phone = Phone(server).join(code, "Amy")
    statuses = [
        phone.post(f"/join/{code}", data={"name": "Amy"}).status_code for _ in range(A_MINUTE["joins"])
    ]
    assert statuses == [303] * (A_MINUTE["joins"] - 1) + [429]


def test_a_large_request_is_refused(server):
    code = Facilitator(server).create()
    response = Phone(server).try_to_join(code, "x" * LARGEST_REQUEST)
    assert (response.status_code, response.text) == (413, "That is too large to accept.")


def test_it_works_behind_an_https_proxy(tmp_path):
    public = "https://games.example.org"
    with running(tmp_path / "data", "--public-url", f"{public}:443/") as server:
        code = Facilitator(server).create()
        proxied = Client(server)
        proxied.headers.update({"Origin": public, "X-Forwarded-Proto": "https"})
        assert public in proxied.get(f"/projector/{code}").text
        cookie = proxied.get(f"/join/{code}").headers["Set-Cookie"]
        assert "Secure" in cookie
        joined = proxied.post(f"/join/{code}", data={"name": "Amy"}, headers={"Cookie": cookie.split(";")[0]})
        assert joined.headers["Location"].startswith(f"/play/{code}/")
