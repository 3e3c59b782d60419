"""The pictures that a teacher gives to cards and categories: a standard one, or an image of her own."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from msgspec.structs import replace

from workshop.box.faults import Fault
from workshop.games.village.pack import categories_of, standard_pack
from workshop.language import translations
from workshop.packs.images import MOST_IMAGES, STORED_BYTES, Images, file_name, is_stored_form
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.rules.village.cards import Card, CategoryName, Pack, Picture

_EMBLEMS = "village.picture."


def of_category(category: str) -> str:
    """Returns the id of a category's picture, which no card can have."""
    return f"category:{category}"


def of_row(cells: Mapping[str, str]) -> str:
    return cells.get("id") or of_category(cells["category"])


def pictured(pack: Pack) -> dict[str, Card | CategoryName]:
    """Returns the cards and categories that can take a picture, by the picture's id."""
    return {**pack.card, **{of_category(each.id): each for each in categories_of(pack)}}


@cache
def standard_names() -> dict[str, Text]:
    """Names the pictures to choose from. Most have the id and name of the card that they were drawn for."""
    pack, texts = standard_pack(), translations().items()
    emblems = {
        f"emblem-{key.removeprefix(_EMBLEMS)}": name for key, name in texts if key.startswith(_EMBLEMS)
    }
    return {id: card.name for id, card in pack.card.items() if id not in pack.job} | emblems


@cache
def standard_art() -> dict[str, str]:
    """Returns each standard picture's name among the icons, by its id."""
    pack = standard_pack()
    return {
        id: f"project-{id}" if id in pack.project else f"village-{id}" if id in pack.card else id
        for id in standard_names()
    }


def chosen_art(pack: Pack, card: str) -> str:
    """Returns the icon name of a card's chosen picture.

    An empty one, as in the tutorial, is its kind's badge.
    """
    picture = pack.picture[card]
    if picture.image:
        return file_name(picture.image)
    if picture.standard:
        return standard_art()[picture.standard]
    return pack.project[card].category if card in pack.project else "event"


@lru_cache(maxsize=32)
def images(pack: Pack) -> Images:
    return {file_name(picture.image): picture.image for picture in pack.pictures if picture.image}


def chosen(pack: Pack) -> dict[str, str]:
    return {each.id: file_name(each.image) if each.image else each.standard for each in pack.pictures}


def with_images(pack: Pack) -> list[Text]:
    named = pictured(pack)
    return [named[picture.id].name for picture in pack.pictures if picture.image]


def give(pack: Pack, card: str, standard: str, image: bytes) -> Pack:
    """Gives a card a `standard` picture or an `image`. With neither, it goes back to its usual one."""
    if card not in pictured(pack):
        raise Refused("pack.picture.no_card")
    if standard and standard not in standard_art():
        raise Refused("pack.picture.no_picture")
    if image and sum(bool(each.image) for each in pack.pictures if each.id != card) >= MOST_IMAGES:
        raise Refused("pack.image.too_many", most=MOST_IMAGES)
    return with_pictures(pack, {**pack.picture, card: Picture(card, standard, image)})


def with_pictures(pack: Pack, pictures: Mapping[str, Picture]) -> Pack:
    """Returns the pack with these pictures, sorted and without needless ones, so equal packs match."""
    ordered = (each for _, each in sorted(pictures.items()))
    return replace(pack, pictures=tuple(p for p in ordered if p.image or p.standard not in ("", p.id)))


def faults(pack: Pack) -> Iterator[Fault]:
    """Yields the faults in a pack's pictures, which only a record can have."""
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
