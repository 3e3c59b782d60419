"""Whatever a form holds, the answer is done or a clear refusal. test_good_forms.py has the good ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.clients import LESSON, Facilitator, Phone
from tests.server import running
from tests.web.routes import routes

NAMES = [
    *("name", "table", "seat", "guest", "speaker", "raised", "text", "spoken", "recovery_code", "language"),
    *("stage", "paused", "minutes", "slide", "locked", "game", "mode", "names", "crew", "level", "on"),
    *("approved", "ip", "move", "undo", "ready", "begin", "decision", "submission", "ending", "table_size"),
    *("step", "at", "seen", "bell_in", "plan_id", "plan", "plan.steps", "start"),
    *("minutes.play", "options", "options.village.end_after", "options.nothing.x"),
    *(
        "about",
        "category",
        "jobs",
        "size",
        "send",
        "picture",
        "remix",
        "take",
        "tell",
        "licence",
        "version",
        "reason",
    ),
    *("value", "was", "counts", "concepts", "reflection", "taking_part", "all"),
    *("changes", "card", "part", "standard", "set"),
    *("timers.expedition.play", "timers.expedition.nothing", "kind", "prompt", "number"),
    *("lesson", "length", "do", "period", "pasted", "instead"),
]
VALUES = st.one_of(
    st.sampled_from(
        [
            "",
            "0",
            "1",
            "2",
            "-1",
            "true",
            "null",
            "play",
            "paper",
            "practice",
            "expedition",
            "{}",
            "[" * 900,
            "9" * 30,
            "1e400",
        ]
    ),
    st.sampled_from(
        ['{"do":"settle"}', '{"do":"point","project":1}', '{"do":"force","card":"transfer","to":-9}']
    ),
    st.text(max_size=30),
)
FIELDS = st.dictionaries(st.sampled_from(NAMES), VALUES, min_size=8)
# These end the lesson, the player or the sign-in that the rest need, or start long work.
LEFT_OUT = (
    "/delete",
    "/remove",
    "/leave",
    "/status",
    "/sign-out",
    "/rehearsal",
    "/forecast",
    "/hint",
    "/try",
    "/studio/1/use",
    "/print",
    "/exports",
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("forms") / "data") as server:
        yield server


@settings(max_examples=12)
@given(fields=FIELDS, game=st.sampled_from(["village", "expedition"]))
def test_no_form_gives_a_traceback(server, fields, game):
    facilitator = Facilitator(server)
    code = facilitator.create(game=game)
    phone, *_ = [Phone(server).join(code, name) for name in "ABC"]
    facilitator.do("stage", stage="play")
    fields = {"decision": phone.decision} | fields
    for method, url in routes(code=code, id=phone.id, game=game):
        if method == "POST" and not any(part in url for part in LEFT_OUT):
            response = (facilitator if url.startswith("/console") else phone).post(url, data=fields)
            assert response.status_code < 400 or (response.status_code < 500 and response.text), url
    assert [client.get(client.page).status_code for client in (facilitator, phone)] == [200, 200]


@settings(max_examples=60)
@given(
    name=st.sampled_from(
        [name for name in NAMES if name in LESSON or "." in name or name in ("ending", "options")]
    ),
    value=VALUES,
)
def test_a_lesson_is_either_refused_or_can_start(server, name, value):
    facilitator = Facilitator(server)
    response = facilitator.post("/console/new", data=LESSON | {name: value})
    if response.status_code != 400:
        facilitator.page = response.headers["Location"]
        for _ in range(3):
            facilitator.do("tables/1/bot")
        facilitator.do("stage", stage="play")
        facilitator.do("pause", paused=True)
        assert facilitator.get(f"{facilitator.page}/settings").status_code == 200


@pytest.mark.parametrize("depth", [9, 900, 3000])
def test_a_deeply_nested_field_is_refused_wherever_settings_are_sent(server, depth):
    facilitator = Facilitator(server)
    before = server.room(facilitator.create()).lesson.settings
    deep = LESSON | {"options.village" + ".a" * (depth - 2): "1"}
    for url in ("/console/new", f"{facilitator.page}/settings", "/console/forecast"):
        response = facilitator.post(url, data=deep)
        assert (response.status_code, "8 levels at most" in response.text) == (400, True), url
    assert server.room(facilitator.code).lesson.settings == before


def test_deep_moves_and_huge_numbers_are_refused(server):
    facilitator = Facilitator(server)
    code = facilitator.create()
    phone, *_ = [Phone(server).join(code, name) for name in "ABC"]
    facilitator.do("stage", stage="play")
    decision = phone.decision
    # Near Python's own limit, a move may be shallow enough to read yet too deep to write again.
    cards = ["[" * depth + "]" * depth for depth in (*range(940, 1000), 2500)]
    for card in (*cards, "9" * 4300, "9" * 5000, "1e400"):
        move = f'{{"do": "discard", "card": {card}}}'
        assert phone.tap(move=move, decision=decision).status_code == 400
    for number in ("9" * 19, "9" * 4300, "9" * 5000):
        for path, name in (("move", "table"), ("sit", "seat")):
            assert facilitator.ask(f"players/{phone.id}/{path}", **{name: number}).status_code == 400
        assert facilitator.ask(f"tables/{number}/bot").is_client_error
    assert phone.decision == decision


@settings(max_examples=25)
@given(
    name=st.sampled_from(
        [
            *(
                "do",
                "name",
                "period",
                "goals",
                "pasted",
                "was",
                "title.9",
                "lines.9",
                "title.9",
                "title.9.0.x",
            ),
            *(f"step.{id}.{part}" for id in (2, 6) for part in ("minutes", "title", "say", "picks")),
        ]
    ),
    value=VALUES
    | st.sampled_from(["step 99 up", "step ² drop", "slide 9.0.x up", "question x drop", "add x"]),
)
def test_a_plan_is_either_refused_or_saved(server, name, value):
    facilitator = Facilitator(server)
    url = facilitator.post("/console/my-plans", data={"plan": "week-3"}).headers["Location"]
    fields = {"name": "Mine", "period": 45, "step.2.minutes": 9, "step.7.minutes": 5, "step.7.picks": "text"}
    assert facilitator.post(url, data=fields | {"do": "add slides"}).status_code == 200
    assert facilitator.post(url, data=fields | {name: value}).status_code in (200, 400, 409)
    assert facilitator.get(url).status_code == 200
    facilitator.post(f"{url}/delete")
