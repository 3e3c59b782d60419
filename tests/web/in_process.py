"""The application without a server, for tests that need no stream and no worker."""

from contextlib import closing, contextmanager

from workshop.app.application import create_app
from workshop.catalog import BOXES
from workshop.storage.store import Store
from workshop.web.addresses import Network
from workshop.web.services import Services


@contextmanager
def laptop(folder):
    """The lessons, and a browser that has the console's key."""
    with closing(Store(folder)) as store:
        services = Services(store, BOXES, Network("127.0.0.1", 1, None))
        browser = create_app(services).test_client()
        browser.get(f"/console/key/{services.console_key}")
        yield services.lessons, browser
