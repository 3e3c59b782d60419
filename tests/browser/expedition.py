"""Star Expedition by taps."""

import msgspec
from playwright.sync_api import expect

from tests.games.expedition.bots.games import GAME, after
from workshop.rules.expedition.clocks import default_move
from workshop.rules.expedition.moves import Answer, HandOver, Pick, Play, Signal


def moves_of(state, kind):
    return [move for move in GAME.legal_moves(state) if isinstance(move, kind)]


def tricks(state, plays=()):
    """Every way to finish the trick, with the state after it."""
    for move in moves_of(state, Play):
        then = after(state, [move])
        yield from tricks(then, (*plays, move)) if then.trick.cards else [((*plays, move), then)]


def trick_where(state, wanted):
    return next(plays for plays, then in tricks(state) if wanted(then))


def caught_up(phone, match):
    """Waits until the phone shows this moment of the game."""
    expect(phone.locator('[name="decision"]')).to_have_value(match.decision)


def to_table(phone):
    """Closes the briefing, or whatever else covers the card table."""
    phone.locator("[data-pane]:visible").first.wait_for()
    if (button := phone.locator('[data-open="table"]:visible')).count():
        button.tap()


def card(phone, id):
    return phone.locator(f'[data-card="{id}"]')


def move_button(phone, move):
    fields = {"do": "answer", "yes": move.yes} if isinstance(move, Answer) else move
    return phone.locator(f"[name='move'][value='{msgspec.json.encode(fields).decode()}']")


def tap_move(phone, move):
    """Makes a legal move on its player's phone. A play waits for the signal window to close."""
    to_table(phone)
    if isinstance(move, Signal) and phone.locator('[data-mode="signal"]').is_hidden():
        phone.locator('[data-switch="signal"]').tap()
    elif isinstance(move, HandOver):
        phone.locator('[data-open="hand-over"]').tap()
    if isinstance(move, Pick | Signal | Play):
        choice = f'[data-{"task" if isinstance(move, Pick) else "card"}="{move.card}"]'
        phone.locator(f'{choice}[aria-disabled="false"]').tap()
        button = phone.locator("[data-confirms]:visible")
    else:
        button = move_button(phone, move)
    with phone.expect_response(lambda answer: "move=" in (answer.request.post_data or "")) as answer:
        button.tap()
    assert answer.value.ok, answer.value.text()


class Crew:
    """Phones at table 1 of a lesson whose deals are always the same."""

    def __init__(self, classroom, names=("Ann", "Bo", "Cy"), timers=None, **settings):
        settings |= {f"timers.expedition.{name}": seconds for name, seconds in (timers or {}).items()}
        settings["options.expedition.same_deal"] = "true"
        self.classroom = classroom.create(game="expedition", table_size=len(names), **settings)
        self.facilitator, self.names = classroom.facilitator, names
        classroom.fix_deals("voyage")
        self.phones = [classroom.phone(name) for name in names]

    @property
    def match(self):
        room = self.classroom.room
        return room.latest(room.lesson.table(1))

    @property
    def state(self):
        return self.match.state

    def phone(self, seat):
        """A seat's phone, showing the card table as it stands."""
        caught_up(self.phones[seat], self.match)
        to_table(self.phones[seat])
        return self.phones[seat]

    def do(self, *moves):
        for move in moves:
            caught_up(self.phones[move.seat], self.match)
            tap_move(self.phones[move.seat], move)

    def pick_tasks(self):
        while (state := self.state).phase == "pick":
            self.do(default_move(state))

    def choose(self, mission):
        """Abandons any attempt under way, and begins this mission."""
        if not self.match.result.over:
            self.facilitator.do("tables/1/stop")
        self.facilitator.do("tables/1", begin=mission)
        expect(self.phones[0].locator(".xs-title")).to_contain_text(f"Mission {mission} ")
