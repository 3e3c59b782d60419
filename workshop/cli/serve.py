"""`workshop serve`: runs the server."""

import contextlib
import threading
import webbrowser
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import click
import gevent

from workshop.app.server import TEACHER_MEGABYTES, serving
from workshop.catalog import BOXES
from workshop.cli.options import data_folder
from workshop.language import WORDS
from workshop.rules.refusal import Refused
from workshop.web.urls import urls


def _origin(url: str) -> str:
    """Returns the URL as a browser will name it in the Origin header."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url.lower())
        default_port = {"http": 80, "https": 443}.get(parts.scheme)
        if (
            default_port
            and parts.hostname
            and parts.port != 0
            and parts.path in ("", "/")
            and not parts.query
        ):
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{default_port}')}"
    raise Refused("serve.bad_public_url", url=url)


def _proxy(address: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(address, strict=False)
    except ValueError as error:
        raise Refused("serve.bad_proxy", address=address) from error


@click.command("serve")
@click.option(
    "--host", default="0.0.0.0", help="The address to listen on. By default, the whole local network."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8420, show_default=True, help="0 takes any free port."
)
@data_folder
@click.option("--public-url", metavar="URL", help="What the QR code points to, behind a proxy.")
@click.option(
    "--trusted-proxy",
    multiple=True,
    metavar="ADDRESS",
    help="Believe the X-Forwarded-For header from this address or network. May be repeated.",
)
@click.option(
    "--teacher-megabytes",
    type=click.IntRange(1, 10**6),
    default=TEACHER_MEGABYTES,
    show_default=True,
    help="How much each teacher of a hosted server may store.",
)
@click.option("--no-browser", is_flag=True, help="Print the console's link without opening it.")
def command(
    host: str,
    port: int,
    data: Path,
    public_url: str | None,
    trusted_proxy: tuple[str, ...],
    teacher_megabytes: int,
    no_browser: bool,
) -> None:
    """Run lessons: the console, the projector and the phones."""
    origin, proxies = public_url and _origin(public_url), [_proxy(each) for each in trusted_proxy]
    with serving(BOXES, host, port, data, origin, proxies=proxies, teacher_megabytes=teacher_megabytes) as (
        services,
        server,
    ):
        if services.lessons.store.damage:
            for words in WORDS.values():
                click.echo(words("data.see_console"), err=True)
        link = services.network.local_url + urls.console_link(services.console_key)
        for words in WORDS.values():
            click.echo(words("serve.running", link=link, url=services.network.url, data=str(data)))
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        gevent.get_hub().NOT_ERROR += (KeyboardInterrupt,)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever(stop_timeout=0)
