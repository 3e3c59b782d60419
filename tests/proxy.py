"""The real Caddy with the Caddyfile that is shipped, on loopback, with a certificate of its own making."""

import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

CADDYFILE = Path(__file__).parents[1] / "Caddyfile"
# Nothing but the one port on loopback, and nothing outside the test's folder.
OPTIONS = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
    default_bind 127.0.0.1
    servers {
        protocols h1 h2
    }
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def need_caddy():
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs caddy on PATH")


@contextmanager
def caddy(folder, url, upstream):
    """Gives the TLS context that trusts it."""
    folder.mkdir()
    (folder / "Caddyfile").write_text(OPTIONS + CADDYFILE.read_text(encoding="utf-8"), encoding="utf-8")
    own = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    own |= {"WORKSHOP_DOMAIN": url.removeprefix("https://"), "WORKSHOP_UPSTREAM": upstream}
    with (folder / "log.txt").open("wb") as log:
        process = subprocess.Popen(
            [shutil.which("caddy"), "run", "--config", "Caddyfile"], cwd=folder, env=own, stderr=log
        )
    try:
        yield _once_it_answers(process, folder, url)
    finally:
        process.kill()
        process.wait()


def _once_it_answers(process, folder, url):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError):
            trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            httpx.get(f"{url}/health", verify=trust, trust_env=False).raise_for_status()
            return trust
        time.sleep(0.1)
    raise AssertionError((folder / "log.txt").read_text(encoding="utf-8"))
