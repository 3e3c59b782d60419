import msgspec
import pytest
from msgspec.structs import replace

from tests.rules.village.playing import GAME, OWN_PACK, PACK
from workshop.rules.game import Deal
from workshop.rules.refusal import Refused
from workshop.rules.village.cards import Pack
from workshop.rules.village.game import Village
from workshop.rules.village.setup import Options, Setup, Top


def opening(seed, **options):
    return GAME.begin(GAME.set_up(Deal(4, seed, "shared"), Options(**options))).state


def test_a_pack_survives_json():
    again = msgspec.json.decode(msgspec.json.encode(OWN_PACK), type=Pack)
    assert (again, hash(again)) == (OWN_PACK, hash(OWN_PACK))


def test_tables_share_only_what_was_asked():
    one, other = opening("a", same_deal=True), opening("b", same_deal=True)
    assert (one.players, one.projects, one.resources) == (other.players, other.projects, other.resources)
    assert one.events != other.events
    one, other = opening("a", same_events=True), opening("b", same_events=True)
    assert one.events == other.events and one.players != other.players


def test_starter_projects_are_the_twelve_cheapest():
    state = opening("a", starter_projects=True, same_deal=True)
    projects = [*state.projects.cards, *(card for player in state.players for card in player.projects)]
    assert [PACK.project[card].initiator_points for card in projects] == [4] * 12


def test_a_cheapest_tier_too_small_to_deal_is_joined_by_the_next():
    pack = replace(PACK, projects=(replace(PACK.project["ogp"], initiator_points=1), *PACK.projects[1:]))
    setup = Village(pack).set_up(Deal(3, "a", "b"), Options(starter_projects=True))
    assert {card.initiator_points for card in pack.projects if card.id not in setup.without} == {1, 4}


def test_a_lesson_that_ends_by_the_clock_alone_has_no_goal():
    assert GAME.set_up(Deal(3, "a", "b", endless=True), Options(end_after=5)).end_after is None
    assert GAME.set_up(Deal(3, "a", "b"), Options(end_after=5)).end_after == 5


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"seats": 2}, "seats"),
        ({"seats": 7}, "seats"),
        ({"without": ("nonsense",)}, "unknown_card"),
        ({"without": tuple(PACK.event)[2:]}, "few_events"),
        ({"top": Top(events=("osm",))}, "not_in_pile"),
        ({"top": Top(resources=("marketer",) * 3)}, "not_in_pile"),
        ({"top": Top(projects=("osm",)), "without": ("osm",)}, "not_in_pile"),
    ],
)
def test_a_setup_that_cannot_be_played_is_refused(fields, reason):
    with pytest.raises(Refused, match=f"village.setup.{reason}"):
        GAME.begin(Setup(**{"seats": 3, "seed": "", **fields}))
