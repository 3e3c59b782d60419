"""The Wi-Fi that a facilitator tells her class to join."""

import re
import unicodedata

from workshop.print.handouts.signs import Wifi
from workshop.rules.refusal import Refused
from workshop.storage.store import Store

LONGEST_NAME = 32  # bytes
_PASSWORD = re.compile(r"|[ -~]{8,63}|[0-9a-fA-F]{64}")  # what WPA takes


def given(store: Store) -> Wifi | None:
    return store.recall("wifi", Wifi)


def give(store: Store, name: str, password: str) -> None:
    """Saves the Wi-Fi's name and password exactly as typed, since spaces and capitals matter."""
    if not name.strip():
        raise Refused("wifi.no_name")
    if len(name.encode()) > LONGEST_NAME or any(unicodedata.category(each) == "Cc" for each in name):
        raise Refused("wifi.bad_name", n=LONGEST_NAME)
    if not _PASSWORD.fullmatch(password):
        raise Refused("wifi.bad_password")
    store.remember("wifi", Wifi(name, password))


def forget(store: Store) -> None:
    store.remember("wifi", None)
