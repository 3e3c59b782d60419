"""Bots, from the console: a rehearsal, and what should fit the lesson."""

from flask import Blueprint

routes = Blueprint("bots", __name__)
