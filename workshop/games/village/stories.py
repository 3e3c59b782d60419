"""The real project behind a card, which its table is told when it closes."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec

from workshop.games.village.pack import standard_pack
from workshop.language import Words
from workshop.rules.text import Text
from workshop.rules.village.cards import Project

WEB_ADDRESS = re.compile(r"https?://[^\s/?#]\S*", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Story:
    """A project's story in one language. `text`, `link` and `first_step` may each be empty."""

    title: str
    text: str
    link: str
    first_step: str
    imagined: bool

    @property
    def href(self) -> str | None:
        """Returns the link if it is a web address. Any other is only ever shown as text."""
        return self.link if WEB_ADDRESS.fullmatch(self.link) else None


class _Standard(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: Text
    first_step: Text
    link: str = ""
    imagined: bool = False


@cache
def _standard() -> dict[str, _Standard]:
    text = (files("workshop.content") / "village" / "stories.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, _Standard])


def _is_standard(project: Project) -> bool:
    """Whether this is a standard project: it may have other points or needs, but not a new name."""
    from workshop.box.columns import fold

    usual = standard_pack().project.get(project.id)
    names = {fold(project.name.zh), fold(project.name.en)}
    return usual is not None and names <= {fold(usual.name.zh), fold(usual.name.en)}


def story_of(project: Project, words: Words) -> Story | None:
    if _is_standard(project) and not project.story:
        told = _standard()[project.id]
        title = words("village.story.imagined" if told.imagined else "village.story.real")
        link = project.link or told.link
        return Story(title, words.of(told.text), link, words.of(told.first_step), told.imagined)
    if project.story or project.link:
        # Only the teacher knows whether hers happened, so the title claims nothing.
        text = words.of(project.story) if project.story else ""
        return Story(words("village.story.own"), text, project.link, "", imagined=False)
    return None
