"""Whether WeasyPrint can be used, which takes the system's Pango library."""

import contextlib
import io
import os
import sys
from importlib import import_module

# Homebrew's on Apple silicon and on Intel, MacPorts', and the default that setting the variable replaces.
MAC_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib")
_MAC_SEARCH = "DYLD_FALLBACK_LIBRARY_PATH"


def has_pango() -> bool:
    if sys.platform == "darwin":
        # Too late for the system's loader, but cffi next asks ctypes, which reads this at each search.
        folders = [*filter(None, os.environ.get(_MAC_SEARCH, "").split(":")), *MAC_FOLDERS]
        os.environ[_MAC_SEARCH] = ":".join(dict.fromkeys(folders))
    try:
        # Without Pango, WeasyPrint prints advice of its own before it raises OSError.
        with contextlib.redirect_stdout(io.StringIO()):
            import_module("weasyprint")
    except (ImportError, OSError):
        return False
    return True
