"""Moves the user's cache folder, for this process and any that it starts."""

import os
import sys

from platformdirs import user_cache_path


def use_cache(folder, monkeypatch):
    if sys.platform == "linux" and "PLAYWRIGHT_BROWSERS_PATH" not in os.environ:  # they stay where they are
        monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(user_cache_path("ms-playwright")))
    for setting in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(setting, str(folder))
