"""The rulebooks, for phones."""

from flask import Blueprint

routes = Blueprint("rulebooks", __name__)
