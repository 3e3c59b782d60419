"""What templates are given. Each page's own contexts are beside its route."""

from dataclasses import dataclass


class Context:
    """A dataclass whose fields are a template's variables. A page may be given several."""


@dataclass(frozen=True)
class Heading(Context):
    """What base.html and the console's top bar need."""

    title: str | None = None
    console_id: str | None = None  # whose console the page is, which its forms send back
    may_sign_out: bool = False


@dataclass(frozen=True)
class Explanation(Context):
    """Why a page cannot be shown."""

    reason: str
    code: str = ""  # of the lesson to join again
