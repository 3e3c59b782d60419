"""The print shop, and a facilitator's own cards."""

from flask import Blueprint

routes = Blueprint("printing", __name__)
