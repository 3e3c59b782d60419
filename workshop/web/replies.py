"""The kinds of answer that routes give."""

from collections.abc import Callable
from typing import Any

from flask import Response, g, request, url_for
from markupsafe import Markup

from workshop.language import WORDS, Language
from workshop.rules.refusal import Refused
from workshop.web import visitor
from workshop.web.live.pages import Pages
from workshop.web.live.regions import Screen
from workshop.web.live.streams import LivePage
from workshop.web.services import services


def language() -> Language:
    return visitor.language(g.get("room"))


def pages() -> Pages:
    """In the visitor's language."""
    return services().pages[language()]


def _signed_in() -> dict[str, object]:
    """What a page of the teacher's needs, to say whose it is."""
    hers = request.path.startswith(("/console", "/projector")) and visitor.is_the_teacher()
    return {"console_id": services().console_id if hers else None, "may_sign_out": hers and services().hosted}


def page(template: str, status: int = 200, /, **context: Any) -> Response:
    return Response(pages().render(template, url_for=url_for, **_signed_in(), **context), status)


def done() -> Response:
    """The stream shows what changed."""
    return Response(status=204)


def message(text: str, status: int = 200) -> Response:
    """Shown as a notice on the page that sent the form."""
    return Response(text, status, mimetype="text/plain")


def first_view(shell: str, shown: LivePage, stream_url: str, /, **context: Any) -> Response:
    """A live page as it first arrives, with the address of the stream that will keep it up to date."""
    shown.show(screen := Screen())
    content = Markup(screen.whole())
    return Response(shown.pages.render(shell, content=content, stream=stream_url, **_signed_in(), **context))


def stream(code: str, look: Callable[[], LivePage], device: str | None = None) -> Response:
    """`look` runs outside any request. If it is refused, the page says why."""
    spoken, words = pages(), WORDS[language()]

    def look_or_explain() -> LivePage:
        try:
            return look()
        except Refused as refused:
            return LivePage(spoken, "gone.html", {"reason": words.refusal(refused), "code": code}, table=None)

    events = services().live.open(code, look_or_explain, device)
    # The header stops a proxy such as nginx from holding events back.
    return Response(
        events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"}, direct_passthrough=True
    )
