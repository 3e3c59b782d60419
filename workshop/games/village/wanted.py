"""What a "Wanted" post may ask for, and who may answer it."""

from workshop.rules.game import SeatMove
from workshop.rules.village.cards import JOBS
from workshop.rules.village.moves import Recruit
from workshop.rules.village.view import View


def topics(view: View) -> list[str]:
    """Lists each job that has an empty track and points still to earn, as `project/job`.

    From a seat's view, only those that it has a card for.
    """
    return [
        f"{site.id}/{team.job}"
        for site in view.public.board
        for team in site.teams
        if len(team.tokens) < team.tracks and team.missing and _has_a_card(view, team.job)
    ]


def topic_met(move: SeatMove) -> str | None:
    return f"{move.project}/{move.job}" if isinstance(move, Recruit) else None


def _has_a_card(view: View, job: str) -> bool:
    if view.seat is None or job in view.resources:
        return True
    public = view.public
    still_to_play = not public.turns and view.seat > public.turn
    wild = view.wild or (still_to_play and public.terms.wild_first_card)
    return wild and any(card in JOBS for card in view.resources)
