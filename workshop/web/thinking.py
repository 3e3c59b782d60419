"""Bots at the tables, and fair deals."""

from workshop.web.site import Site


class Thinking:
    def __init__(self, site: Site) -> None:
        self.site = site

    def tick(self) -> None:
        pass
