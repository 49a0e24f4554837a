"""The seven checks of an orb: on rows with the published figures, and on the imported tables."""

from collections import Counter
from itertools import pairwise
from math import hypot
from typing import get_args

import pytest

from domain.missiles.cells import volley_key
from domain.missiles.courses import DIRECTIONS, heading
from domain.missiles.definitions import Look
from domain.missiles.swarm import records
from render.missiles.projection import LOOKS
from render.stage.missiles.layer import STYLES
from tests.support.packs import problems_in
from tests.support.spells import (
    Range,
    book_of,
    imported,
    needs_tables,
    range_files,
    shipped_book,
    spy_on_hits,
)

ORB, BOLT, NOVA = "frozenorb", "frozenorbbolt", "frozenorbnova"
SPELLS = [
    {"id": "Frozen Orb", "missile": ORB, "element": "cold", "low": 256, "high": 512},
    {"id": "Poison Nova", "missile": "poisonnova", "cast": "ring", "low": 256},
]
MISSILES = [
    {"id": ORB, "life": 30, "speed": 10, "flight": "emit", "emits": BOLT, "turn": 19}
    | {"ending": "burst", "leaves": NOVA, "stride": 4},
    {"id": BOLT, "life": 25, "speed": 18, "damage_of": "Frozen Orb"},
    {"id": NOVA, "life": 25, "speed": 24, "damage_of": "Frozen Orb"}
    | {"flight": "curl", "every": 2, "until": 6},
    {"id": "poisonnova", "life": 30, "speed": 12, "next_hit": 4, "damage_of": "Poison Nova"},
]
BOLT_DIRECTIONS = (
    "0 19 38 57 12 31 50 5 24 43 62 17 36 55 10 29 48 3 22 41 60 15 34 53 8 27 46 1 20 39"
)


@pytest.fixture(scope="module", params=["written", pytest.param("imported", marks=needs_tables)])
def book(request):
    return imported().book if request.param == "imported" else book_of(SPELLS, MISSILES)


def born(game):
    """In the latest pulse: each one's id, cell and aim."""
    volley = game.world.get(volley_key("room0", game.now // 40))
    rows = records(volley.born).tolist() if volley else []
    return [
        (volley.shots[shot].missile, (x - 40, y - 40), (a, b)) for shot, _, x, y, a, b, _ in rows
    ]


@needs_tables
def test_1_the_orbs_rows_are_imported():
    rows = [imported().book.missiles[id_] for id_ in (ORB, BOLT, NOVA, "frozenorbexplode")]

    assert [(row.speed, row.life, row.cycle) for row in rows] == [
        ("10", "30", 16),
        ("18", "25", 6),
        ("24", "25", 6),
        ("0", "16", 16),
    ]


def test_2_every_missile_has_a_look_that_is_drawn_and_a_missing_one_is_an_error():
    book = shipped_book()
    looks = {row.look for spell in book.spells.values() for row in book.cascade(spell)}
    files = range_files(SPELLS, [*MISSILES[:3], MISSILES[3] | {"look": "IceOrb"}])

    assert len(looks) > 10 and looks <= set(get_args(Look)) <= set(LOOKS) == set(STYLES)
    assert [problem[:2] for problem in problems_in(files)] == [
        ("spells/missiles.tsv", "row 5, look")
    ]


def test_3_an_orb_emits_one_bolt_a_step_in_thirty_directions(book):
    game = Range(book).cast("Frozen Orb")

    steps = [[aim for id_, _, aim in born(game.pulses(1)) if id_ == BOLT] for _ in range(32)]

    assert steps == [[DIRECTIONS[int(i)]] for i in BOLT_DIRECTIONS.split()] + [[], []]
    assert (DIRECTIONS[19], heading(32768, 32768, (-8, 28))) == ((-8, 28), (-1117, 3940))
    assert Range(book).cast("Frozen Orb").pulses(3).flying(BOLT)[1] == (BOLT, 1, -15080, 53190)


def test_4_an_orb_passes_through_a_monster_and_does_no_harm_itself(book, monkeypatch):
    game, hits = Range(book), spy_on_hits(monkeypatch)
    game.put("post3", 5, 0)

    assert game.cast("Frozen Orb").pulses(29).flying(ORB) == [(ORB, 29, 29 * 30720, 0)]
    assert {source for _, _, source, _ in hits} == {BOLT}


def test_5_an_orb_bursts_once_at_its_end(book):
    game = Range(book).cast("Frozen Orb").pulses(30)

    assert Counter(id_ for id_, _, _ in born(game)) == {BOLT: 1, NOVA: 16}
    assert born(game)[1:] == [(NOVA, (14, 0), aim) for aim in DIRECTIONS[::4]]
    assert not game.flying(ORB) and not born(game.pulses(1))


@pytest.mark.parametrize("walls_set_off, novas", [("yes", 16), ("no", 0)])
def test_5_a_wall_ends_an_orb_in_the_last_free_cell(walls_set_off, novas):
    book = book_of(SPELLS, [MISSILES[0] | {"walls_set_off": walls_set_off}, *MISSILES[1:]])

    game = Range(book, [(4, 0)]).cast("Frozen Orb").pulses(8)

    assert not game.flying(ORB)
    assert game.flying(NOVA) == [(NOVA, 0, 3 * 65536, 0)] * novas


def test_6_a_nova_bolt_turns_three_times_at_a_constant_speed(book):
    game = Range(book).cast("Frozen Orb").pulses(29)

    path = [game.pulses(1).flying(NOVA)[0][2:] for _ in range(25)]

    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
    assert [age for age in range(1, 24) if steps[age] != steps[age - 1]] == [2, 4]
    assert steps[0][0] == steps[0][1] > 0
    assert all(hypot(*step) == pytest.approx(73728, abs=30) for step in steps)
    end = path[-1][0] + steps[-1][0] - path[0][0], path[-1][1] + steps[-1][1]
    assert end == (-941238, 1390176)


@pytest.mark.parametrize(
    "size, aside, count",
    [
        (3, (0, 0), 16),
        (2, (0, 0), 12),
        (3, (1, 0), 11),
        (2, (1, 0), 5),
        (3, (1, 1), 7),
        (2, (1, 1), 7),
    ],
)
def test_7_the_sweet_spot(book, monkeypatch, size, aside, count):
    game, hits = Range(book).cast("Frozen Orb").pulses(30), spy_on_hits(monkeypatch)
    game.put(f"post{size}", 14 + aside[0], aside[1])

    game.pulses(25)

    pulses = [pulse for pulse, _, source, _ in hits if source == NOVA]
    assert len(pulses) == count
    assert count < 16 or set(pulses) == {31}


def test_7_rings_of_poison_hit_at_most_once_in_five_pulses(book, monkeypatch):
    game, hits = Range(book), spy_on_hits(monkeypatch)
    game.put("post3", 2, 0)

    for _ in range(14):
        game.cast("Poison Nova").pulses(1)

    assert [pulse for pulse, _, source, _ in hits if source == "poisonnova"] == [1, 6, 11]
