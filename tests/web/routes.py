"""Every route that the application has, found from Flask itself so that a new one cannot be missed."""

from contextlib import closing

from workshop.app.application import create_app
from workshop.catalog import BOXES
from workshop.storage.store import Store
from workshop.web.addresses import Network
from workshop.web.services import Services


def routes(folder, **values):
    """(method, URL) pairs, with `values` in the blanks."""
    folder.mkdir(exist_ok=True)
    with closing(Store(folder)) as store:
        url_map = create_app(Services(store, BOXES, Network("127.0.0.1", 1, None))).url_map
    urls = url_map.bind("")
    return [
        (method, urls.build(rule.endpoint, {name: values.get(name, 1) for name in rule.arguments}, method))
        for rule in url_map.iter_rules()
        for method in sorted(rule.methods & {"GET", "POST"})
    ]
