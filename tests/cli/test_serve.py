import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.clients import Client, Facilitator, Phone


def serve(data, *arguments, language="en_GB"):
    command = [
        sys.executable,
        "-m",
        "workshop",
        "serve",
        "--no-browser",
        "--host",
        "127.0.0.1",
        "--data",
        data,
        *arguments,
    ]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=60, env=os.environ | {"LC_MESSAGES": language}
    )
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_port_in_use_is_explained_in_the_users_language(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"連接埠 {port} 已被其他程式使用" in serve(
            tmp_path, "--port", str(port), language="zh_TW.UTF-8"
        )


def test_a_second_server_on_the_same_data_is_refused(server):
    assert "already running" in serve(server.data, "--port", "0")
    assert Client(server).get("/").status_code == 200


@pytest.mark.parametrize(
    "url", ["games.example.org", "https://example.org/games", "https://example.org:port"]
)
def test_a_public_url_must_be_a_bare_origin(tmp_path, url):
    assert "--public-url needs an address" in serve(tmp_path, "--public-url", url)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly_with_phones_connected(own_server):
    phone = Phone(own_server).join(Facilitator(own_server).create(), "Amy")
    with phone.watching(phone.page):
        own_server.process.send_signal(signal.SIGINT)
        assert own_server.process.wait(20) == 0
    assert own_server.errors.read_text(encoding="utf-8") == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_it_after_a_worker_has_run_warns_of_nothing(own_server, ending):
    facilitator = Facilitator(own_server)
    facilitator.create()
    assert facilitator.get(f"{facilitator.page}/exports/results.xlsx").content.startswith(b"PK")
    own_server.process.send_signal(signal.Signals[ending])
    own_server.process.wait(20)
    own_server.output.read()  # the pipe closes only when all that it started have gone
    assert own_server.errors.read_text(encoding="utf-8") == ""
