"""Getting back to a seat after the laptop's address has changed."""

from flask import Blueprint

routes = Blueprint("returning", __name__)
