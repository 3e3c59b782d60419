"""A turn's actions and their follow-ups. The referee has already allowed each move."""

from msgspec.structs import replace

from workshop.rules.game import SeatMove
from workshop.rules.village import facts
from workshop.rules.village.draft import Draft
from workshop.rules.village.moves import Contribute, Done, PlayForce, Point, Recruit, Start, Swap
from workshop.rules.village.referee import Referee, follow_up_of
from workshop.rules.village.state import FollowUp, Pile, Site, Token, Trade


def act(draft: Draft, move: SeatMove) -> None:
    state, turn = draft.state, draft.turn(move.seat)
    if turn.follow_up:
        left = 0 if isinstance(move, Done) else turn.follow_up.left - 1
        draft.set_turn(move.seat, follow_up=replace(turn.follow_up, left=left))
    else:
        cost = draft.terms.start_cost if isinstance(move, Start) else 1
        draft.set_turn(move.seat, action_points=turn.action_points - cost)
    match move:
        case Start():
            _start(draft, move)
        case Recruit():
            _recruit(draft, move)
        case Contribute():
            draft.set_turn(move.seat, follow_up=FollowUp("raise", draft.terms.contribute_points))
            draft.tell(facts.Contributed(move.seat, draft.terms.contribute_points))
        case Point():
            _point(draft, move)
        case PlayForce():
            _force(draft, move)
        case Swap():
            first, second, *rest = state.events.cards
            draft.set(events=Pile((second, first, *rest), state.events.discards))
            draft.tell(facts.EventsSwapped(move.seat))
            draft.revealed = draft.terms.show_event
    close_follow_ups(draft)


def close_follow_ups(draft: Draft) -> None:
    """Ends any seat's follow-up that has no legal step left."""
    for seat in draft.state.awaited:
        follow_up = (turn := draft.state.turn_of(seat)) and turn.follow_up
        if follow_up and not Referee(draft.pack, draft.state, seat).can_step(follow_up):
            draft.set_turn(seat, follow_up=None)
            if follow_up.left:
                draft.tell(facts.StepsLapsed(seat, follow_up.step, follow_up.left))


def _place_token(draft: Draft, move: Start | Recruit, position: int) -> None:
    draft.take(move.seat, "resources", move.card)
    draft.discard("resources", move.card)
    draft.set_player(move.seat, tokens=draft.state.players[move.seat].tokens - 1)
    draft.set_site(draft.site(move.project).joined(move.job, Token(move.seat, position)))
    draft.set_turn(move.seat, played_job=True)


def _start(draft: Draft, move: Start) -> None:
    site = Site.empty(draft.pack.project[move.project], move.seat)
    draft.take(move.seat, "projects", move.project)
    draft.set(board=(*draft.state.board, site))
    position = draft.terms.first_position(move.card, site.needed(move.job).goal)
    _place_token(draft, move, position)
    draft.tell(facts.Started(move.seat, move.project, move.card, move.job, position))


def _recruit(draft: Draft, move: Recruit) -> None:
    _place_token(draft, move, 1)
    draft.tell(facts.Recruited(move.seat, move.project, move.card, move.job))
    turn = draft.turn(move.seat)
    if not turn.follow_up and not turn.paid_recruit:
        extra = FollowUp("recruit", draft.terms.extra_recruits, draft.state.tally.event)
        draft.set_turn(move.seat, paid_recruit=True, follow_up=extra)


def _point(draft: Draft, move: Point) -> None:
    follow_up = draft.turn(move.seat).follow_up
    by = -1 if follow_up and follow_up.step == "drop" else 1
    site = draft.site(move.project).moved(move.job, move.track, by)
    draft.set_site(site)
    token = site.needed(move.job).tokens[move.track]
    draft.tell(
        facts.TokenMoved(move.seat, move.project, move.job, move.track, token.seat, by, token.position)
    )


def _force(draft: Draft, move: PlayForce) -> None:
    draft.take(move.seat, "resources", move.card)
    draft.tell(facts.ForcePlayed(move.seat, move.card, move.project, move.to))
    if follow_up := follow_up_of(draft.pack, draft.state, move):
        draft.discard("resources", move.card)
        draft.set_turn(move.seat, follow_up=follow_up)
        draft.revealed = follow_up.step == "swap"
    elif move.project is not None:
        site = draft.site(move.project)
        draft.set_site(replace(site, under=(*site.under, move.card)))
    elif move.to is not None:
        draft.discard("resources", move.card)
        mine, theirs = draft.hand(move.seat, "resources"), draft.hand(move.to, "resources")
        draft.set_player(move.seat, resources=theirs)
        draft.set_player(move.to, resources=mine)
        now = draft.state.tally.round
        draft.note(move.seat, Trade(now, move.card, mine, theirs, move.to, move.to))
        draft.note(move.to, Trade(now, move.card, theirs, mine, move.seat, move.seat))
        draft.revealed = True
    else:
        draft.set_player(move.seat, kept=(*draft.state.players[move.seat].kept, move.card))
