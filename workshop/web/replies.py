"""The kinds of answer that routes give."""

from collections.abc import Callable
from typing import Any

from flask import Response, g
from markupsafe import Markup

from workshop.language import WORDS, Language
from workshop.rules.refusal import Refused
from workshop.web import pages, visitor
from workshop.web.live import Sight
from workshop.web.regions import Screen
from workshop.web.site import site


def language() -> Language:
    return visitor.language(g.get("room"))


def page(template: str, status: int = 200, /, **context: Any) -> Response:
    return Response(pages.render(language(), template, **context), status)


def done() -> Response:
    """The stream shows what changed."""
    return Response(status=204)


def message(text: str, status: int = 200) -> Response:
    """Shown as a notice on the page that sent the form."""
    return Response(text, status, mimetype="text/plain")


def live_page(shell: str, sight: Sight, stream_url: str, /, **context: Any) -> Response:
    sight.show(screen := Screen())
    content = Markup(screen.whole())
    return Response(pages.render(sight.language, shell, content=content, stream=stream_url, **context))


def stream(code: str, look: Callable[[], Sight], device: str | None = None) -> Response:
    """`look` runs outside any request. If it is refused, the page says why."""
    spoken = language()

    def look_or_explain() -> Sight:
        try:
            return look()
        except Refused as refused:
            return Sight(
                spoken, "gone.html", {"reason": WORDS[spoken].refusal(refused), "code": code}, table=None
            )

    events = site().live.open(code, look_or_explain, device)
    # The header stops a proxy such as nginx from holding events back.
    return Response(
        events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"}, direct_passthrough=True
    )
