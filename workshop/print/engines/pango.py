"""Whether WeasyPrint can be used, which takes the system's Pango library."""

import contextlib
import ctypes
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from workshop.storage import disk

# Homebrew's on Apple silicon and on Intel, MacPorts', and the default that setting the variable replaces.
MAC_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib")
_MAC_SEARCH = "DYLD_FALLBACK_LIBRARY_PATH"

# Where WeasyPrint looks on Windows, before the PATH.
_WINDOWS_FOLDERS = r"C:\msys64\ucrt64\bin;C:\msys64\mingw64\bin;C:\Program Files\GTK3-Runtime Win64\bin"


def versions() -> list[object]:
    """Identifies the installed Pango and HarfBuzz without loading WeasyPrint. Empty if they are not seen."""
    if sys.platform == "win32":
        folders = (
            os.environ.get("WEASYPRINT_DLL_DIRECTORIES", _WINDOWS_FOLDERS).split(";") + os.get_exec_path()
        )
        return _files(folders, "libpango-1.0-0.dll", "libharfbuzz-0.dll")
    if sys.platform == "darwin":
        return _files(_mac_folders(), "libpango-1.0.dylib", "libharfbuzz.dylib")
    try:
        pango, harfbuzz = ctypes.CDLL("libpango-1.0.so.0"), ctypes.CDLL("libharfbuzz.so.0")
    except OSError:
        return []
    pango.pango_version_string.restype = harfbuzz.hb_version_string.restype = ctypes.c_char_p
    return [pango.pango_version_string(), harfbuzz.hb_version_string()]


def _files(folders: list[str], *names: str) -> list[object]:
    """Returns a stamp of each copy of these libraries. They are not loaded, since two copies would clash."""
    return list(filter(None, (disk.stamp(Path(folder, name)) for folder in folders for name in names)))


def _mac_folders() -> list[str]:
    return list(dict.fromkeys([*filter(None, os.environ.get(_MAC_SEARCH, "").split(":")), *MAC_FOLDERS]))


def has_pango() -> bool:
    if sys.platform == "darwin":
        # Too late for the system's loader, but cffi next asks ctypes, which reads this at each search.
        os.environ[_MAC_SEARCH] = ":".join(_mac_folders())
    try:
        # Without Pango, WeasyPrint prints advice of its own before it raises OSError.
        with contextlib.redirect_stdout(io.StringIO()):
            import_module("weasyprint")
    except (ImportError, OSError):
        return False
    return True
