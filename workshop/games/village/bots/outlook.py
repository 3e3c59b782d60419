"""What a project on the board is worth to one seat: its likely points, times its chance of closing."""

from workshop.rules.village.cards import TOP_POSITION, Pack
from workshop.rules.village.state import Site, Team
from workshop.rules.village.view import Public

PATIENCE = 0.85  # the chance of closing that is left after each action point still to be spent
LAST_ROUND_PATIENCE = 0.6
RIVALRY = 0.3  # how much the best rival's points count against one's own
HEADROOM = 0.5  # how much a token's room to rise counts, beside its position
RARITY = 0.12  # the action points that a job card seems to cost, for each card drawn to find it
PROGRESS = 0.05  # any work is better than none, so that a table of bots never stalls


def _recruiting(pack: Pack) -> dict[str, float]:
    deck = sum(job.count for job in pack.jobs)
    return {job.id: 1 + RARITY * deck / max(job.count, 1) for job in pack.jobs}


def tokens_short(team: Team) -> int:
    """Counts the further tokens that a job needs in order to reach its goal."""
    return max(0, -(-team.goal // TOP_POSITION) - len(team.tokens))


class Outlook:
    def __init__(self, pack: Pack, public: Public, seat: int) -> None:
        self.pack = pack
        self.public = public
        self.seat = seat
        self.recruiting = _recruiting(pack)
        self.patience = LAST_ROUND_PATIENCE if public.tally.last_round else PATIENCE

    def worth(self, site: Site) -> float:
        effort, room, done = 0.0, 0, 0
        for team in site.teams:
            total = team.total
            done += total
            if missing := team.goal - total:
                short = tokens_short(team)
                effort += (
                    short * self.recruiting[team.job]
                    + (missing - short) / self.public.terms.contribute_points
                )
                room += min(
                    missing, sum([TOP_POSITION - t.position for t in team.tokens if t.seat == self.seat])
                )
        points = self._points(site)
        mine = points.pop(self.seat) + HEADROOM * room
        chance: float = self.patience**effort
        return chance * (mine - RIVALRY * max(points)) + PROGRESS * done

    def _points(self, site: Site) -> list[int]:
        project = self.pack.project[site.id]
        points = site.sums(len(self.public.seats))
        own, points[site.initiator] = points[site.initiator], 0
        if best := max(points):
            points = [n + project.best_points if n == best else n for n in points]
        grants = sum([self.pack.force[card].effect.amount for card in site.under])
        points[site.initiator] = own + project.initiator_points + grants
        return points
