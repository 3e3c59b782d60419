"""Star Expedition by taps."""

import msgspec
from playwright.sync_api import expect

from workshop.rules.expedition.moves import Answer, HandOver, Pick, Play, Signal


def caught_up(phone, match):
    """Waits until the phone shows this moment of the game."""
    expect(phone.locator('[name="decision"]')).to_have_value(match.decision)


def to_table(phone):
    """Closes the briefing, or whatever else covers the card table."""
    phone.locator("[data-pane]:visible").wait_for()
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
    if isinstance(move, Signal):
        phone.locator('[data-switch="signal"]').tap()
    elif isinstance(move, HandOver):
        phone.locator('[data-open="hand-over"]').tap()
    if isinstance(move, Pick | Signal | Play):
        choice = f'[data-{"task" if isinstance(move, Pick) else "card"}="{move.card}"]'
        phone.locator(f'{choice}[aria-disabled="false"]').tap()
        button = phone.locator("[data-confirms]:visible")
    else:
        button = move_button(phone, move)
    with phone.expect_response("**/table") as answer:
        button.tap()
    assert answer.value.ok, answer.value.text()
