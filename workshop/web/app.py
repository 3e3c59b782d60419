"""The Flask application."""

import mimetypes

from flask import Flask

from workshop.templating import TEMPLATES
from workshop.web import advice, console, door, guards, looking_back, phone, projector, rulebooks
from workshop.web.limits import LARGEST_REQUEST
from workshop.web.site import Site


def create_app(site: Site) -> Flask:
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask("workshop", static_folder=TEMPLATES / "static", template_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.extensions["workshop"] = site
    guards.install(app)
    for module in (door, phone, advice, looking_back, rulebooks, projector, console):
        app.register_blueprint(module.routes)
    return app
