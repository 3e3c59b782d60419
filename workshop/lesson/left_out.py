"""The cards that a lesson's settings keep out of its games on devices."""

from workshop.box import Card
from workshop.lesson.room import Room
from workshop.rules.game import Deal


def left_out(room: Room, game: str) -> dict[str, Card]:
    """Returns those cards by id, in the pack's order."""
    box, rules = room.boxes[game], room.rules(game)
    made = tuple(each.id for each in room.made)
    deal = Deal(room.lesson.settings.table_size, "", "", min(1, rules.levels), first=made)
    without = set(box.left_out(rules.set_up(deal, room.options(game))))
    return {id: card for id, card in box.cards(room.packs[game]).items() if id in without}
