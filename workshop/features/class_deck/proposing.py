"""What students do: begin a card or a remix, give it a picture, and send it.

Those who share a device work as one. A card goes to the teacher as it is sent, so no review holds it up.
"""

from msgspec.structs import replace

from workshop.box.making import Idea
from workshop.features.class_deck import ideas
from workshop.ids import PlayerId
from workshop.lesson import class_cards
from workshop.lesson.room import Room
from workshop.model.deck import ClassCard
from workshop.model.lesson import Player
from workshop.packs.images import MOST_IMAGES, file_name
from workshop.rules.refusal import Refused

STEP = "make_cards"
MOST_EACH = 3
MOST_CARDS = 400  # in a lesson


def is_open(room: Room) -> bool:
    lesson = room.lesson
    return lesson.status == "open" and lesson.step.kind == STEP and not lesson.admission.roll_call


def party(room: Room, player: Player) -> tuple[PlayerId, ...]:
    """Returns the players who share this player's device."""
    return tuple(each.id for each in room.players_on(player.device or "") if each.status == "here")


def last_changed_hands(room: Room, player: Player) -> int:
    """Returns the id drawn when anybody last came to this device or left it. It shows only later work."""
    return max((each.access.answers_from for each in room.players_on(player.device or "")), default=0)


def made_by(room: Room, player: Player) -> list[ClassCard]:
    cards = room.lesson.deck.cards.values()
    return [card for card in cards if player.id in class_cards.counted(room.history, card.authors)]


def may_show(room: Room, player: Player, card: ClassCard) -> bool:
    return card.state == "merged" or (
        player.id in card.authors and card.id > last_changed_hands(room, player)
    )


def draft_of(room: Room, player: Player) -> ClassCard | None:
    """Returns a player's newest draft, so a card that is sent back waits for the one being made."""
    own = reversed(made_by(room, player))
    return next((card for card in own if card.state == "draft" and may_show(room, player, card)), None)


def may_begin(room: Room, player: Player) -> bool:
    return sum(card.state != "draft" for card in made_by(room, player)) < MOST_EACH


def own_card(room: Room, player: Player, id: int, state: str) -> ClassCard:
    card = room.lesson.deck.cards.get(id)
    if card is None or card.state != state or not may_show(room, player, card):
        raise Refused("deck.no.changed")
    return card


def begin(room: Room, player: Player, remix_of: str = "") -> None:
    """Starts a draft.

    A second tap finds the draft, and does nothing. Drafts that the device may not show are dropped.
    """
    if draft_of(room, player):
        return
    if not may_begin(room, player):
        raise Refused("deck.no.enough", n=MOST_EACH)
    if len(room.lesson.deck.cards) >= MOST_CARDS:
        raise Refused("deck.no.full", n=MOST_CARDS)
    ideas.making_of(room)
    with room.changing(room.lesson.find_table(player.table)) as lesson:
        for card in made_by(room, player):
            if card.state == "draft" and not card.sent:
                del lesson.deck.cards[card.id]
        card = ClassCard(lesson.new_id(), party(room, player), Idea())
        if remix_of:
            _remix(room, card, remix_of)
        lesson.deck.game, lesson.deck.cards[card.id] = ideas.game_of(room), card
        room.keep_pictures()


def _remix(room: Room, card: ClassCard, id: str) -> None:
    lesson, card.is_remix = room.lesson, True
    for source in lesson.deck.merged:
        if class_cards.id_in_pack(lesson, source) == id:
            card.idea, card.pictured, card.after_credit = source.idea, source.pictured, source.after_credit
            card.after = tuple(dict.fromkeys(source.makers + source.after))
            return
    for made in ideas.making_of(room).inherited(ideas.pack_of(room)):
        if made.id == id and made.credit:
            card.idea, card.after_credit = made.idea, class_cards.makers_in(made.credit)
            return
    raise Refused("deck.no.changed")


def discard(room: Room, player: Player, id: int) -> None:
    own_card(room, player, id, "draft")
    with room.changing(room.lesson.find_table(player.table)) as lesson:
        del lesson.deck.cards[id]
        room.keep_pictures()


def save(room: Room, player: Player, id: int, idea: Idea, together: bool) -> None:
    card = own_card(room, player, id, "draft")
    table = room.lesson.find_table(player.table)
    mates = room.members(table) if table and together else []
    with room.changing(table):
        card.idea, card.together = ideas.with_picture_of(idea, card.idea), together
        card.table_mates = tuple(p.id for p in mates if not (p.bot or p.away or p.id in card.authors))
        # A photo may show any of them.
        if card.pictured and set(card.authors) & set(card.pictured):
            card.pictured = tuple(dict.fromkeys(card.pictured + card.makers))


def give_picture(room: Room, player: Player, id: int, standard: str = "", image: bytes = b"") -> None:
    card, game = own_card(room, player, id, "draft"), ideas.game_of(room)
    if not (image or standard in ideas.making_of(room).pictures()):
        raise Refused("pack.picture.no_picture")
    if image and not _has_room_for_an_image(room, game, card):
        raise Refused("deck.no.images", n=MOST_IMAGES)
    with room.changing(room.lesson.find_table(player.table)):
        card.idea = replace(card.idea, picture=file_name(image) if image else standard)
        card.pictured = card.makers if image else ()
        room.keep_pictures(image)


def _has_room_for_an_image(room: Room, game: str, card: ClassCard) -> bool:
    """Whether the deck can take another image. One that two cards show counts twice."""
    others = (each for each in room.lesson.deck.cards.values() if each is not card and each.sent)
    gallery = room.boxes[game].workbook().gallery
    taken = len(gallery.with_images(ideas.pack_of(room))) if gallery else 0
    return taken + sum(each.idea.picture in room.images for each in others) < MOST_IMAGES


def send(room: Room, player: Player, id: int, checked: Idea) -> None:
    card = own_card(room, player, id, "draft")
    if card.idea != ideas.with_picture_of(checked, card.idea):
        raise Refused("deck.no.changed")
    if card.idea.picture in room.images and not _has_room_for_an_image(room, ideas.game_of(room), card):
        raise Refused("deck.no.images", n=MOST_IMAGES)
    if card.is_remix and any(card.idea == each for each in _originals(room)):
        raise Refused("deck.no.same")
    with room.changing() as lesson:
        card.state, card.returned = "sent", None
        card.sent = card.version = lesson.new_id()


def _originals(room: Room) -> list[Idea]:
    inherited = ideas.making_of(room).inherited(ideas.pack_of(room))
    return [*(card.idea for card in room.lesson.deck.merged), *(made.idea for made in inherited)]
