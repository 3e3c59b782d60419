"""The connection check, and what the laptop's network is called."""

from flask import Blueprint

routes = Blueprint("connection", __name__)
