"""With everyone at once: how the others' moves can spoil one that was chosen a moment before."""

from workshop.rules.game import SeatMove
from workshop.rules.refusal import Refused
from workshop.rules.village.cards import Pack
from workshop.rules.village.moves import PlayForce, Point, Recruit, Start, Swap
from workshop.rules.village.referee import follow_up_of
from workshop.rules.village.state import State, Team


def conflict(pack: Pack, seen: State, state: State, move: SeatMove) -> Refused | None:
    """Refuses a move that another seat got to first, or that is legal but would now do something else."""
    match move:
        case Recruit() | Point() | PlayForce() if seen.site(move.project) and not state.site(move.project):
            return Refused("village.no.late.closed", project=move.project)
        case Recruit() | Point():
            then, now = _team(seen, move), _team(state, move)
            return _on_the_team(move, then, now) if then and now else None
        case Start() if len(seen.board) < state.tally.terms(pack).board_room <= len(state.board):
            return Refused("village.no.late.room", seat=state.board[-1].initiator)
        case Swap() if seen.events.cards[:2] != state.events.cards[:2]:
            return Refused("village.no.late.changed")
        case PlayForce() if move.card in pack.force:
            offered, left = follow_up_of(pack, seen, move), follow_up_of(pack, state, move)
            if offered and left and left.left < offered.left:
                return Refused("village.no.late.changed")
    return None


def _team(state: State, move: Recruit | Point) -> Team | None:
    return site.team(move.job) if (site := state.site(move.project)) else None


def _on_the_team(move: Recruit | Point, then: Team, now: Team) -> Refused | None:
    if isinstance(move, Recruit):
        no_place = len(now.tokens) == now.tracks or not now.missing
        if no_place and len(then.tokens) < len(now.tokens) and now.tokens[-1].seat != move.seat:
            return Refused("village.no.late.track", seat=now.tokens[-1].seat, job=move.job)
        return None
    owners = {token.seat for team in (then, now) for token in team.tokens[move.track : move.track + 1]}
    return Refused("village.no.late.changed") if len(owners) > 1 else None
