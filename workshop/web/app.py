"""The Flask application."""

import gevent
from flask import Flask

from workshop.web import (
    advice,
    answering,
    avatars,
    by_number,
    call,
    console,
    door,
    guards,
    hosting,
    looking_back,
    own_images,
    phone,
    projector,
    rulebooks,
    take_home,
    waiting,
)
from workshop.web.limits import LARGEST_REQUEST
from workshop.web.services import Services


def create_app(services: Services) -> Flask:
    app = Flask("workshop", static_folder=None, template_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.extensions["workshop"] = services
    app.before_request(lambda: services.requests.add(gevent.getcurrent()))
    app.teardown_request(lambda _: services.requests.discard(gevent.getcurrent()))
    guards.install(app)
    app.before_request(hosting.shut_the_laptops_pages)
    for module in (
        door,
        by_number,
        own_images,
        phone,
        avatars,
        answering,
        advice,
        looking_back,
        take_home,
        rulebooks,
        projector,
        call,
        waiting,
        console,
        hosting,
    ):
        app.register_blueprint(module.routes)
    return app
