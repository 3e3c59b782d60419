"""The Flask application."""

import gevent
from flask import Flask

from workshop.features.cards import own_images
from workshop.features.classes import join_routes
from workshop.features.hosting import hosted_routes
from workshop.features.questions import phone_routes
from workshop.web import console, guards
from workshop.web.door import entrance, waiting
from workshop.web.limits import LARGEST_REQUEST
from workshop.web.phone import advice, avatar_routes, call, looking_back, rulebooks, seat_page, take_home
from workshop.web.projector import projector_page
from workshop.web.services import Services


def create_app(services: Services) -> Flask:
    app = Flask("workshop", static_folder=None, template_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.extensions["workshop"] = services
    app.before_request(lambda: services.requests.add(gevent.getcurrent()))
    app.teardown_request(lambda _: services.requests.discard(gevent.getcurrent()))
    guards.install(app)
    app.before_request(hosted_routes.shut_the_laptops_pages)
    for module in (
        entrance,
        join_routes,
        own_images,
        seat_page,
        avatar_routes,
        phone_routes,
        advice,
        looking_back,
        take_home,
        rulebooks,
        projector_page,
        call,
        waiting,
        console,
        hosted_routes,
    ):
        app.register_blueprint(module.routes)
    return app
