"""Saving a form that may be stale, without undoing what has changed since its page was drawn.

static/js/edits.js sends, as `was`, what the form held when it was drawn. Only the difference is saved.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast
from urllib.parse import parse_qsl

from flask import request
from msgspec import Struct
from msgspec.structs import asdict, replace
from werkzeug.datastructures import MultiDict

from workshop.rules.refusal import Refused

T = TypeVar("T")
Form = MultiDict[str, str]

_ABSENT: Any = object()


def drawn() -> Form:
    return MultiDict(parse_qsl(request.form.get("was", ""), keep_blank_values=True))


def merged(read: Callable[[Form], T], now: T) -> T:
    """Returns what is stored `now`, with the sender's changes.

    `read` gives the same kind of thing from a form.
    """
    sent = read(request.form)
    if "was" not in request.form:
        return sent
    try:
        was = read(drawn())
    except Refused:
        return sent  # it was drawn with a blank that had to be filled
    return cast(T, _merge(was, sent, now))


def text(name: str, now: object) -> str:
    """Merges one text field, as `merged` does."""
    return merged(lambda form: form.get(name, ""), "" if now is None else str(now))


def _merge(was: Any, sent: Any, now: Any) -> Any:
    if sent == was:
        return now
    if now in (was, sent):
        return sent
    if isinstance(now, Struct):
        return replace(now, **_merge(asdict(was), asdict(sent), asdict(now)))
    if isinstance(now, set):
        return (now | (sent - was)) - (was - sent)
    if isinstance(now, dict):
        was = {} if was is _ABSENT else was
        edited = [key for key in sent if sent[key] != was.get(key, _ABSENT)]
        return now | {key: _merge(was.get(key, _ABSENT), sent[key], now.get(key, _ABSENT)) for key in edited}
    if now is _ABSENT:
        return sent
    raise Refused("form.changed_meanwhile")
