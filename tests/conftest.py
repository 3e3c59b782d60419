import gc
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests import forks, shortcuts
from tests.caches import use_cache
from tests.pango import WithoutPango, has_pango
from tests.server import running
from workshop.catalog import BOXES
from workshop.lesson.lessons import Lessons
from workshop.storage import disk
from workshop.storage.opening import sole_use

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
shortcuts.take()

# Some containers set this, and each server that a test starts would then compile every module again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
MEMORY = "/dev/shm"


def pytest_xdist_auto_num_workers(config):
    """A browser's test spends half of its time waiting."""
    cores = os.cpu_count() or 1
    return min(8, cores + 1 if config.option.markexpr == "quick" else 2 * cores)


def has_room_in_memory():
    """A container's is small, and runs no scripts."""
    if sys.platform != "linux" or not os.access(MEMORY, os.W_OK):
        return False
    return shutil.disk_usage(MEMORY).free > 2e9 and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: starts no browser, and puts no load on a server")
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    if not hasattr(config, "workerinput"):
        # One for the session and all that it starts, so that no test touches the user's own.
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        use_cache(folder.name, patch)
        if has_room_in_memory():  # where SQLite waits for no disk
            patch.setenv("PYTEST_DEBUG_TEMPROOT", MEMORY)
    if not has_pango():
        config.pluginmanager.register(WithoutPango(config))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        in_a_browser = item.path.parent.name == "browser" or {"chromium", "browser"} & set(item.fixturenames)
        if not in_a_browser and item.path.name != "test_under_load.py":
            item.add_marker("quick")


def pytest_collection_finish():
    """Each collection of garbage, such as the one after a PDF, would otherwise walk every module and test."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def forking():
    with tempfile.TemporaryDirectory() as folder, forks.allowed(folder):
        yield


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LC_MESSAGES", "C")


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    """The folder for drawn faces, which no other test has used."""
    use_cache(tmp_path_factory.mktemp("cache"), monkeypatch)
    return disk.cache_folder() / "faces"


def chromium_on_path():
    for name in filter(shutil.which, CHROMIUM_NAMES):
        # Ubuntu's may be a script that only says to install the snap.
        if (
            name != "chromium-browser"
            or subprocess.run([name, "--version"], capture_output=True).returncode == 0
        ):
            return shutil.which(name)
    return None


def without_chromium():
    reason = "needs Chromium: put it on PATH, or run `uv run playwright install --with-deps chromium`"
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def chromium():
    """Playwright's own comes first, since the one on PATH may be a snap, which cannot see /tmp."""
    on_path = chromium_on_path()
    try:
        playwright = sync_playwright().start()
    except Exception:  # a bare system also lacks the libraries of Playwright's driver
        if not on_path:
            without_chromium()
        raise
    try:
        own = playwright.chromium.executable_path
        # The shell has no windows to draw, so a page costs it a third as much.
        path = own if Path(own).exists() else shutil.which("chromium-headless-shell") or on_path
        if not path:
            without_chromium()
        # Imitating a graphics card costs more than drawing without one.
        with playwright.chromium.launch(executable_path=path, args=["--disable-gpu"]) as browser:
            yield browser
    finally:
        playwright.stop()


@pytest.fixture
def server(tmp_path):
    with running(tmp_path / "data") as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """A server in a new interpreter, as its workers are: it is this process's child, and they are its."""
    with running(tmp_path / "data", forked=False) as server:
        yield server


@pytest.fixture
def lessons(tmp_path):
    with sole_use(tmp_path) as store:
        yield Lessons(store, BOXES)
