"""The kinds of answer that routes give."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Response, g, request
from markupsafe import Markup

from workshop.language import WORDS, Language
from workshop.rules.refusal import Refused
from workshop.web import visitor
from workshop.web.contexts import Context, Explanation, Heading
from workshop.web.live.pages import Pages
from workshop.web.live.regions import Screen
from workshop.web.live.streams import LivePage
from workshop.web.services import services


def language() -> Language:
    return visitor.language(g.get("room"))


def pages() -> Pages:
    """Returns the screens in the visitor's language, with the lesson's names or those of `g.packs`."""
    server = services()
    room = g.get("room") or server.lessons.rooms.get((request.view_args or {}).get("code", ""))
    return server.pages[language()].of(g.get("packs") or (room.packs if room else {}))


@dataclass(frozen=True)
class _Live(Context):
    content: Markup
    stream: str


def _heading(title: str | None) -> Heading:
    if request.path.startswith(("/console", "/projector")) and visitor.is_the_teacher():
        return Heading(title, services().console_id, may_sign_out=services().hosted)
    return Heading(title)


def page(template: str, *contexts: Context, title: str | None = None, status: int = 200) -> Response:
    return Response(pages().render(template, _heading(title), *contexts), status)


def done() -> Response:
    """Answers with no content, since the stream shows what changed."""
    return Response(status=204)


def message(text: str, status: int = 200) -> Response:
    """Answers with text, which is shown as a notice on the page that sent the form."""
    return Response(text, status, mimetype="text/plain")


def first_view(
    shell: str, shown: LivePage, *contexts: Context, title: str | None = None, stream: str | None = None
) -> Response:
    """Sends a live page as it first arrives. Its `stream` is usually its own address and /events."""
    shown.show(screen := Screen())
    live = _Live(Markup(screen.whole()), stream or f"{request.path}/events")
    return Response(shown.pages.render(shell, _heading(title), live, *contexts))


def stream(code: str, look: Callable[[], LivePage], device: str | None = None) -> Response:
    """Opens a page's stream. `look` runs outside any request. If it is refused, the page says why."""
    spoken, words = pages(), WORDS[language()]

    def look_or_explain() -> LivePage:
        try:
            return look()
        except Refused as refused:
            return LivePage(spoken, "gone.html", [Explanation(words.refusal(refused), code)], table=None)

    events = services().live.open(code, look_or_explain, device)
    # The header stops a proxy such as nginx from holding events back.
    return Response(
        events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"}, direct_passthrough=True
    )
