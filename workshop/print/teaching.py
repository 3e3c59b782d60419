"""The examples on the teaching slides: the rulebooks', with the cards that this lesson will deal."""

from functools import lru_cache

from msgspec.structs import replace

from workshop.print import expedition_rulebook, village_rulebook
from workshop.rules.game import Deal
from workshop.rules.village.cards import Pack
from workshop.rules.village.setup import Options, set_up

expedition = expedition_rulebook.rulebook_facts


@lru_cache(maxsize=4)
def village(pack: Pack, options: Options) -> village_rulebook.RulebookFacts:
    left_out = set(set_up(pack, Deal(village_rulebook.SEATS, "", ""), options).without)
    dealt = tuple(project for project in pack.projects if project.id not in left_out)
    return village_rulebook.rulebook_facts(replace(pack, projects=dealt))
