"""A teacher of a hosted server, as she is stored."""

from typing import Annotated

from msgspec import Meta, Struct


class Teacher(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]  # names her folder
    name: str
    key: Annotated[str, Meta(min_length=24)]  # the secret in her link
    added: str
