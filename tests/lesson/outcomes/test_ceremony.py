import pytest

from tests.lesson.rooms import all_tables, bot_move, first, games, match, playing, refused, send
from workshop.lesson import stages
from workshop.lesson.outcomes import ceremony
from workshop.lesson.players import tables
from workshop.lesson.playing import dealing


@pytest.fixture
def room(lessons):
    room = playing(lessons, 4, options={"village": {"end_after": 3}})
    while room.live(first(room)):
        send(room, bot_move(room))
    stages.go(room, "ceremony")
    return room


def test_everyone_but_the_winner_is_asked_in_turn(room):
    (winner,) = match(room).result.winners
    asked = []
    while speakers := ceremony.speakers(room, first(room)):
        asked.append(speakers[0].seat)
        ceremony.praise(room, speakers[0], None)
    assert asked == [seat for seat in range(4) if seat != winner]
    with refused("ceremony.not_asked", room):
        ceremony.praise(room, room.seated(first(room), winner)[0], "I was great")


def test_typed_praise_waits_for_approval_and_is_erased_if_turned_down(room):
    kind, rude, _ = ceremony.speakers(room, first(room))
    ceremony.praise(room, kind, "Well played")
    ceremony.praise(room, rude, "Boo")
    assert not any(said.approved for said in first(room).praise)
    ceremony.review(room, kind, True)
    ceremony.review(room, rude, False)
    assert [(said.text, said.approved) for said in first(room).praise] == [("Well played", True), ("", False)]


@pytest.mark.parametrize("next_game", ["village", "expedition"])
def test_a_game_begun_afterwards_takes_no_honour_from_the_winner(room, next_game):
    winners = games(room)[0].winners
    stages.go(room, "play")
    tables.set_game(room, first(room), next_game, "phones")
    dealing.next_game(room, first(room))
    stages.go(room, "ceremony")
    assert [game.winners for game in all_tables(room)[0].honoured] == [winners]
    assert len(ceremony.speakers(room, first(room))) == 3
