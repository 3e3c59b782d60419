"""What a "Wanted" post may ask for."""

from workshop.rules.village.view import View


def topics(view: View) -> list[str]:
    """Each job that has an empty track and points still to earn, as `project/job`."""
    return [
        f"{site.id}/{team.job}"
        for site in view.public.board
        for team in site.teams
        if len(team.tokens) < team.tracks and team.missing
    ]
