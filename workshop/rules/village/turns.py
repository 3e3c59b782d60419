"""The order of play: settlement, refill, the next turn or round, and the end."""

from msgspec.structs import replace

from workshop.rules.village import events, facts, scoring
from workshop.rules.village.actions import close_follow_ups
from workshop.rules.village.cards import ACTION_POINTS
from workshop.rules.village.draft import Deck, Draft
from workshop.rules.village.state import Turn, put


def begin_turn(draft: Draft, seat: int) -> None:
    kept = draft.state.players[seat].kept
    extra = sum(draft.pack.force[card].effect.amount for card in kept) + (seat in draft.state.catching_up)
    draft.set_player(seat, kept=(), in_use=kept)
    draft.state = draft.state.with_turn(seat, Turn(action_points=ACTION_POINTS + extra))


def begin_turns(draft: Draft) -> None:
    """Begins the round's first turn, or everyone's when all play at once."""
    for seat in draft.seats if draft.state.together else [0]:
        begin_turn(draft, seat)


def settle(draft: Draft, seat: int | None = None) -> None:
    """Closes the finished projects, and ends the actions of this seat, or else of whoever is playing."""
    _close_finished(draft)
    for each in draft.state.awaited if seat is None else [seat]:
        if draft.state.turn_of(each):
            draft.set_turn(each, phase="refill", action_points=0, follow_up=None)
    close_follow_ups(draft)


def _close_finished(draft: Draft) -> None:
    face_up = draft.terms.show_event
    for site in [site for site in draft.state.board if not site.missing]:
        project, sums = draft.pack.project[site.id], site.sums(len(draft.seats))
        tally, happened = scoring.close(
            draft.pack, draft.state.tally, project, site.initiator, sums, site.under
        )
        draft.tell(*happened)
        draft.set(tally=tally, board=tuple(other for other in draft.state.board if other is not site))
        draft.discard("resources", *site.under)
        for team in site.teams:
            for token in team.tokens:
                draft.set_player(token.seat, tokens=draft.state.players[token.seat].tokens + 1)
    draft.revealed |= draft.terms.show_event != face_up


def discard(draft: Draft, seat: int, card: str) -> None:
    deck: Deck = "projects" if card in draft.pack.project else "resources"
    draft.take(seat, deck, card)
    draft.discard(deck, card)
    draft.tell(facts.Discarded(seat, card))


def end_turn(draft: Draft, seat: int | None = None) -> None:
    seat = draft.state.turn if seat is None else seat
    player, terms = draft.state.players[seat], draft.terms
    drawn = draft.draw(seat, "projects", terms.project_hand - len(player.projects))
    drawn += draft.draw(seat, "resources", terms.resource_hand - len(player.resources))
    draft.discard("resources", *player.in_use)
    draft.set_player(seat, in_use=())
    draft.tell(facts.TurnEnded(seat, drawn))
    if draft.state.together:
        draft.set(turns=put(draft.state.turns, seat, None))
        if draft.state.awaited:
            return
    if not draft.state.together and seat + 1 in draft.seats:
        begin_turn(draft, seat + 1)
    elif draft.state.tally.last_round:
        end_game(draft)
    else:
        _begin_round(draft)


def _begin_round(draft: Draft) -> None:
    tally = draft.state.tally
    event, pile = events.turn_over(draft.state.events, tally.event, draft.shuffle)
    draft.set(tally=replace(tally, round=tally.round + 1, event=event), events=pile, turn=0, catching_up=())
    draft.tell(facts.EventRevealed(tally.round + 1, event))
    draft.revealed = True
    for seat, player in enumerate(draft.state.players):
        if player.trades:
            draft.set_player(seat, trades=tuple(one for one in player.trades if one.round == tally.round))
    events.carry_out(draft, draft.pack.event[event].effect)
    if draft.state.phase != "giving":
        begin_turns(draft)


def give(draft: Draft, seat: int, card: str) -> None:
    draft.set_player(seat, gift=card)
    draft.tell(facts.GiftChosen(seat))
    if not draft.state.awaited:
        events.pass_gifts(draft)
        begin_turns(draft)


def time_out(draft: Draft) -> None:
    state = draft.state
    draft.tell(*map(facts.TimedOut, state.awaited))
    if state.phase == "giving":
        for seat in state.awaited:
            give(draft, seat, state.players[seat].resources[0])
        return
    if state.phase == "actions":
        settle(draft)
    for seat in state.awaited:
        end_turn(draft, seat)


def end_game(draft: Draft) -> None:
    tally = draft.state.tally
    winners = scoring.winners(tally, {seat: player.tokens for seat, player in enumerate(draft.state.players)})
    draft.set(tally=replace(tally, winners=winners), phase="over")
    draft.tell(facts.GameEnded(tally.round, tally.scores, winners))
