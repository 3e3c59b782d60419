"""A laptop with several addresses, and devices that come to each. Nothing here opens a socket."""

from contextlib import closing, contextmanager
from html import unescape

from flask.testing import FlaskClient

from tests.clients import LESSON
from workshop.app.application import create_app
from workshop.catalog import BOXES
from workshop.storage.store import Store
from workshop.web.addresses import Address, Network
from workshop.web.services import Services

WIFI, CABLE = Address("10.1.2.3", "Wi-Fi", adapter="wifi"), Address("10.9.9.9", "乙太網路")
RENEWED = Address("10.1.2.77", "Wi-Fi", adapter="wifi")


class Device(FlaskClient):
    origin = "http://localhost"

    def open(self, *arguments, **options):
        return super().open(*arguments, base_url=self.origin, **options)

    def read(self, url):
        return unescape(self.get(url).text)


class Laptop:
    def __init__(self, store, addresses, public_url):
        self.network = Network("0.0.0.0", 8420, public_url)
        self.network.refresh(list(addresses))
        self.services = Services(store, BOXES, self.network)
        self.app = create_app(self.services)
        self.app.test_client_class = Device
        self.teacher = self.app.test_client()
        self.teacher.get(f"/console/key/{self.services.console_key}")

    def device(self, address=None):
        device = self.app.test_client()
        device.origin = f"http://{address.ip if address else self.network.ip}:8420"
        device.environ_base["REMOTE_ADDR"] = "10.1.2.200"
        return device

    def lesson(self, **settings):
        self.console = self.teacher.post("/console/new", data=LESSON | settings).location
        self.open(self.console.rsplit("/", 1)[1])

    def open(self, code):
        self.room, self.door = self.services.lessons.room(code), f"/join/{code}"

    @contextmanager
    def watching(self, client, page):
        with closing(client.get(f"{page}/events")) as response:
            next(response.iter_encoded())
            yield


@contextmanager
def laptop_at(folder, *addresses, public_url=None):
    with closing(Store(folder)) as store:
        laptop = Laptop(store, addresses, public_url)
        with closing(laptop.services):
            yield laptop
