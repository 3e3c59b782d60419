"""The pictures that a teacher gives to cards: a standard card's, or an image of her own."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from msgspec.structs import replace

from workshop.box.faults import Fault
from workshop.games.village.pack import standard_pack
from workshop.packs.images import MOST_IMAGES, STORED_BYTES, Images, file_name, is_stored_form
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.rules.village.cards import Event, Force, Pack, Picture, Project


def pictured(pack: Pack) -> dict[str, Project | Force | Event]:
    """The cards that can take a picture. A job keeps its alien."""
    return {**pack.project, **pack.force, **pack.event}


@cache
def standard_art() -> dict[str, str]:
    """Each standard picture's name among the icons, by the id of the card that it was drawn for."""
    pack = standard_pack()
    return {id: f"{'project' if id in pack.project else 'village'}-{id}" for id in pictured(pack)}


def chosen_art(pack: Pack, card: str) -> str:
    picture = pack.picture[card]
    return file_name(picture.image) if picture.image else standard_art()[picture.standard]


@lru_cache(maxsize=32)
def images(pack: Pack) -> Images:
    return {file_name(picture.image): picture.image for picture in pack.pictures if picture.image}


def chosen(pack: Pack) -> dict[str, str]:
    return {each.id: file_name(each.image) if each.image else each.standard for each in pack.pictures}


def with_images(pack: Pack) -> list[Text]:
    return [pack.card[picture.id].name for picture in pack.pictures if picture.image]


def give(pack: Pack, card: str, standard: str, image: bytes) -> Pack:
    """With neither a `standard` picture nor an `image`, the card goes back to its usual one."""
    if card not in pictured(pack):
        raise Refused("pack.picture.no_card")
    if standard and standard not in standard_art():
        raise Refused("pack.picture.no_picture")
    if image and sum(bool(each.image) for each in pack.pictures if each.id != card) >= MOST_IMAGES:
        raise Refused("pack.image.too_many", most=MOST_IMAGES)
    return with_pictures(pack, {**pack.picture, card: Picture(card, standard, image)})


def with_pictures(pack: Pack, pictures: Mapping[str, Picture]) -> Pack:
    """In one order, and without those that change nothing, so that the same cards are the same pack."""
    ordered = (each for _, each in sorted(pictures.items()))
    return replace(pack, pictures=tuple(p for p in ordered if p.image or p.standard not in ("", p.id)))


def faults(pack: Pack) -> Iterator[Fault]:
    """Only a record can have these."""
    free = set(pictured(pack))
    for picture in pack.pictures:
        if picture.id not in free:
            yield Fault("pack.picture.stray", {"id": picture.id})
        elif picture.image and not is_stored_form(picture.image):
            yield Fault("pack.picture.bad_image", {"id": picture.id, "most": STORED_BYTES})
        elif (picture.standard or not picture.image) and picture.standard not in standard_art():
            yield Fault("pack.picture.bad_standard", {"id": picture.id})
        free.discard(picture.id)
    if sum(bool(picture.image) for picture in pack.pictures) > MOST_IMAGES:
        yield Fault("pack.image.too_many", {"most": MOST_IMAGES})


def count(pack: Pack) -> int:
    return len(pack.pictures)
