"""Quitting the program from its console."""

from flask import Blueprint

routes = Blueprint("quitting", __name__)
