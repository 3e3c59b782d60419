"""Which cards to let go. Refilling is free, so a card with no use in sight makes way for another."""

from collections import Counter

from workshop.box.bots import Suggestion
from workshop.games.village.bots.outlook import tokens_short
from workshop.rules.village.cards import Pack, Project
from workshop.rules.village.moves import Discard, EndTurn, Give
from workshop.rules.village.state import Site
from workshop.rules.village.view import View

MOST_LACKING = 2  # job cards, for a project to be worth keeping
_ALWAYS_USEFUL = ("initiator_bonus", "free_recruits", "points_per_initiated", "points_per_joined")


def give(pack: Pack, view: View, seat: int) -> Suggestion:
    card = (_spare_resources(pack, view) or [max(view.resources, key=view.resources.count)])[0]
    return Suggestion(Give(seat, card), "village.hint.give", {"card": card})


def refill(pack: Pack, view: View, seat: int) -> Suggestion:
    if not view.public.tally.last_round:
        for project in view.projects:
            if _jobs_lacking(pack.project[project], view) > MOST_LACKING:
                return Suggestion(Discard(seat, project), "village.hint.discard_project", {"card": project})
        for card in _spare_resources(pack, view):
            return Suggestion(Discard(seat, card), "village.hint.discard", {"card": card})
    return Suggestion(EndTurn(seat), "village.hint.end_turn")


def _jobs_lacking(project: Project, view: View) -> int:
    """Counts the tokens that a project needs and this hand could not place."""
    teams = Site.empty(project, 0).teams
    return sum(max(0, tokens_short(team) - view.resources.count(team.job)) for team in teams)


def _spare_resources(pack: Pack, view: View) -> list[str]:
    projects = [pack.project[project] for project in view.projects]
    uses = Counter({need.job for project in projects for need in project.needs})
    for site in view.public.board:
        for team in site.teams:
            if team.missing and len(team.tokens) < team.tracks:
                uses[team.job] += max(1, tokens_short(team))
    for card in view.resources:
        if force := pack.force.get(card):
            effect = force.effect
            starts = effect.kind == "free_starts" and any(
                effect.covers(project.category) for project in projects
            )
            uses[card] = starts or effect.kind in _ALWAYS_USEFUL
    # However many places want a job, one turn can play only so many of its cards.
    return [card for card, n in Counter(view.resources).items() if n > min(uses[card], 2)]
