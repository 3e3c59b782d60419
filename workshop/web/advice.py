"""What a phone may ask a worker to think about."""

from flask import Blueprint

routes = Blueprint("advice", __name__, url_prefix="/play/<code>/<int:id>")
