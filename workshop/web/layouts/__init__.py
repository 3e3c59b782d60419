"""Which regions make up a game on a phone. Every move asks this for every seat, too often for Jinja."""
