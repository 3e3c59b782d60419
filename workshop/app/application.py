"""One teacher's Flask application: the core's routes, and then each feature's."""

from copy import copy
from functools import cache

import gevent

from workshop.app.features import FEATURES
from workshop.features.cards.own_cards import CardsInUse
from workshop.web import guards
from workshop.web.console import access, home, job_routes, lesson, people, quitting, requests, tables
from workshop.web.door import entrance, waiting
from workshop.web.limits import LARGEST_REQUEST
from workshop.web.phone import advice, avatar_routes, call, looking_back, rulebooks, seat_page, take_home
from workshop.web.projector import projector_page
from workshop.web.remote import remote_page
from workshop.web.services import Application, Services, services

_PHONE = (seat_page, advice, avatar_routes, call, looking_back, rulebooks, take_home)
_PUBLIC = [module.routes for module in (entrance, waiting, projector_page, remote_page, *_PHONE)]
_CONSOLE = [module.routes for module in (home, lesson, people, tables, requests, job_routes, quitting)]


def create_app(own: Services) -> Application:
    """Starts each feature for one teacher, and returns her application."""
    for feature in FEATURES:
        if feature.state:
            state = feature.state(own)
            own.features[type(state)] = state
        own.step_kinds |= {name: make(own) for name, make in feature.steps.items()}
    for feature in FEATURES:
        own.feature(CardsInUse).edition_parts += feature.edition_parts
    app = copy(with_routes())
    app.services = own
    return app


@cache
def with_routes() -> Application:
    """Returns what all teachers' applications share, since compiling the routes takes long."""
    app = Application("workshop", static_folder=None, template_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.before_request(lambda: services().requests.add(gevent.getcurrent()))
    app.teardown_request(lambda _: services().requests.discard(gevent.getcurrent()))
    guards.install(app)

    public, console = list(_PUBLIC), [*_CONSOLE, remote_page.console_routes]
    for feature in FEATURES:
        public += feature.public
        console += feature.console
    for routes in (*public, access.console_of(console)):
        app.register_blueprint(routes)
    return app
