import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.village.playing import OWN_PACK, random_game
from workshop.catalog import BOXES
from workshop.language import WORDS
from workshop.packs.records import MAX_BYTES, read_record
from workshop.rules.record import write_record
from workshop.rules.refusal import Refused

RECORD = {"format": 1, "game": "village", "seats": 3, "seed": "種子", "moves": [{"do": "timeout"}]}


def saved(**changes):
    return json.dumps(RECORD | changes).encode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_reads_the_same_however_notepad_saved_it(encoding):
    text = json.dumps(RECORD | {"note": "ignored"}, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert read_record(BOXES, text.encode(encoding)).replay() == read_record(BOXES, saved()).replay()


def test_a_record_carries_its_own_cards():
    _, setup, steps = random_game(1, 4, True)
    record = read_record(BOXES, write_record("village", setup, [move for _, move, _ in steps], OWN_PACK))
    assert (record.pack, record.replay().state) == (OWN_PACK, steps[-1][2].state)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "line 1, column 1"),
        (b"[]", "Expected `object`"),
        (b"[" * 100_000, "20 levels"),
        (b'{"format": ' + b"9" * 5000 + b"}", "digits"),
        (b" " * MAX_BYTES + saved(), "2 MB"),
        (json.dumps(RECORD, ensure_ascii=False).encode("big5"), "UTF-8"),
        (saved(seed="\ud800"), "UTF-8"),
        (saved(format=2, game=None), "format 2"),
        (saved(game="chess"), "village, expedition"),
        (saved(seats="3"), "$.seats"),
        (saved(seats=9), "not 9"),
        (saved(end_after=0), "$.end_after"),
        (saved(moves=None), "$.moves"),
        (saved(game="expedition"), "mission"),
        (saved(pack={"projects": []}), "own cards"),
        (saved(pack=msgspec.to_builtins(OWN_PACK) | {"events": []}), "event"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_record_is_refused_with_its_cause(data, said):
    with pytest.raises(Refused) as caught:
        read_record(BOXES, data).replay()
    assert said in WORDS["en"].refusal(caught.value)


WORDS_OF_A_RECORD = ["osm", "engineer", "shark", "timeout", "start", "force", "play", "B1", "ban", "data", ""]
scalars = st.none() | st.booleans() | st.integers(-2, 45) | st.integers() | st.floats() | st.text(max_size=3)
values = st.recursive(
    scalars | st.sampled_from(WORDS_OF_A_RECORD),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["do", "seat", "card"]), inner)
    ),
    max_leaves=4,
)


def whole_record(name):
    """A few legal moves, with every optional field there to be damaged."""
    box = BOXES[name]
    fields = RECORD | {"game": name, "mission": 4, "pack": box.standard_pack(), "moves": []}
    fields |= {"top": {"events": ["shark"]}, "without": ["osm"], "end_after": 8, "tasks": None, "hands": None}
    record = read_record(BOXES, msgspec.json.encode(fields))
    state = record.replay().state
    for _ in range(6):
        fields["moves"].append(record.game.legal_moves(state)[0])
        state = record.game.play(state, fields["moves"][-1]).state
    return msgspec.json.encode(fields)


@settings(max_examples=200)
@given(
    st.sampled_from([whole_record(name) for name, box in BOXES.items() if box.bots]),
    values,
    st.randoms(use_true_random=False),
)
def test_a_damaged_record_plays_or_is_refused_in_words(whole, value, dice):
    holder = json.loads(whole)
    fields, key = holder, dice.choice([*holder, *["pack", "moves"] * 4])
    while isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.9:
        holder = holder[key]
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = value
    try:
        record = read_record(BOXES, json.dumps(fields).encode())
        played = record.replay()
    except Refused as refused:
        assert all(words.refusal(refused) for words in WORDS.values())
    else:
        wording = record.box.wording(record.pack, WORDS["en"])
        assert wording.refusal(played.refused, "ABCDEF") if played.refused else played.outcomes


@given(st.binary())
def test_any_bytes_are_refused(data):
    with pytest.raises(Refused):
        read_record(BOXES, data)
