"""A lesson's exports and printables."""

from flask import Blueprint

routes = Blueprint("exports", __name__)
