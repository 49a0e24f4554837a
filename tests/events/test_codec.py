import pytest

from domain.commands import Advance, Choose, Move
from domain.space.cells import Actor, Motion
from events.codec import decode_cell, encode_cell, encode_cells
from events.commands import CommandError, command_json, parse_command
from events.hashing import hash_of, rehash


def test_a_cell_leaves_its_defaults_out_and_comes_back_equal():
    standing, walking = Actor("a\nb", 1, 2, 90), Actor("a", 1, 2, 90, Motion(3, 4, 5, 6))

    assert encode_cell(standing) == b'{"scene":"a\\nb","x":1,"y":2,"facing":90}'
    assert decode_cell("actor/x", encode_cell(walking), 1) == walking


def test_the_hash_of_changes_is_the_hash_of_the_whole():
    a, b = Actor("a", 1, 2, 90), Actor("b", 1, 2, 90)
    before = encode_cells({"actor/1": a, "actor/2": a})

    after = rehash(
        hash_of(before),
        lambda key: before.get(key, b""),
        encode_cells({"actor/1": None, "actor/3": b}),
    )

    assert after == hash_of(encode_cells({"actor/3": b, "actor/2": a}))
    assert after != hash_of(encode_cells({"actor/3": a, "actor/2": b}))


def test_typed_and_json_commands_are_the_same():
    as_json = {"type": "choose", "requestId": "r", "choice": "sleep", "hours": 8}

    assert parse_command(as_json) == Choose("sleep", hours=8, request_id="r")
    assert command_json(parse_command(as_json | {"hours": 8.0})) == as_json


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ([], "expected an object"),
        ({"ms": 1}, '"type" is missing'),
        ({"type": "trade"}, 'unknown type "trade"'),
        ({"type": "advance"}, '"ms" is missing'),
        ({"type": "advance", "ms": True}, "ms: expected a whole number"),
        ({"type": "advance", "ms": 604_800_001}, "to 604,800,000"),
        ({"type": "advance", "ms": 1, "requestID": "a"}, 'did you mean "requestId"'),
        ({"type": "cancel", "requestId": "x" * 129}, "the limit is 128"),
        (Advance(0.5), "ms: expected a whole number"),
        (Move(1, 1), "exactly one of dx and dy"),
    ],
)
def test_a_malformed_command_names_its_place_and_cause(command, words):
    with pytest.raises(CommandError, match=words):
        parse_command(command)
