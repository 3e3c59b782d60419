"""Small things that belong to this computer, such as the console's key. None is exported or saved."""

import re
import secrets
from contextlib import closing, suppress
from typing import TypeVar

from msgspec import DecodeError, json

from workshop.rules.refusal import Refused
from workshop.storage import damage
from workshop.storage.database import DataFile, as_text

T = TypeVar("T")
_VALUE = "SELECT value FROM secrets WHERE name = ?"


class SecretRows(DataFile):
    def secret(self, name: str) -> str:
        """Returns a secret, making a random one the first time."""
        if self.standing_by:
            return self._rescued(name) or secrets.token_urlsafe(18)
        if (value := self.one(_VALUE, name)) is None:
            self.keep_secret(name, value := secrets.token_urlsafe(18))
        return str(value)

    def _rescued(self, name: str) -> str | None:
        """Finds a secret in the damaged file or a backup, so that the teacher can still open the console."""
        for file in (self.path, *(copy.path for copy in self.backups.good())):
            with suppress(Refused, *damage.UNREADABLE), closing(damage.open_anyway(file)) as db:
                for (value,) in db.execute(_VALUE, (name,)):
                    if isinstance(value, str) and re.fullmatch(r"[\w-]{24,}", value, re.ASCII):
                        return value
        return None

    def keep_secret(self, name: str, value: str) -> None:
        with self.saving():
            self.insert("secrets", {"name": name, "value": value}, replace=True)

    def recall(self, name: str, kind: type[T]) -> T | None:
        with suppress(DecodeError):
            return json.decode(self.one(_VALUE, name) or "", type=kind)
        return None

    def remember(self, name: str, value: object) -> None:
        """Stores a value under this name. None forgets it."""
        self.keep_secret(name, as_text(value))
