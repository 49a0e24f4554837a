"""The default game's buildings, and the ways in and out of them and of the town."""

from typing import get_args

import numpy as np

import everwhen
from domain import commands as do
from domain.land.cells import RISE, WATER_LEVEL
from domain.land.terrain import Terrain
from domain.space.cells import PLAYER
from domain.space.look import BuildingKind
from domain.space.paths import find_path
from tests.packs.player import CONTENT, Player

TOWN = CONTENT.scenes["square"]
DOORS = [entity for entity in TOWN.entities if entity.portal]
BUILDINGS = [prop for prop in TOWN.look.props if prop.kind in get_args(BuildingKind)]


def step_into(door, tile):
    return do.Move(door.position[0] - tile[0], door.position[1] - tile[1])


def test_every_door_leads_in_and_out_again():
    player = Player()
    player.follow("stopped-clock")  # The tower is locked until then.
    assert len({door.portal.scene for door in DOORS}) == len(BUILDINGS) == 29
    for door in DOORS:
        room = CONTENT.scenes[door.portal.scene]
        (way_out,) = room.portal_at.values()
        doorstep = TOWN.anchors[room.id]
        player.do(do.Teleport(TOWN.id, *doorstep), step_into(door, doorstep), do.Advance(1000))
        assert player.player.scene == room.id
        player.do(step_into(way_out, player.player.tile), do.Advance(1000))
        assert (player.player.scene, player.player.tile) == (TOWN.id, doorstep)


def test_a_game_saved_indoors_resumes_indoors(tmp_path):
    door, doorstep = CONTENT.entities["square.chapel"], TOWN.anchors["chapel"]
    arrival = do.Skip(), do.CloseDialogue(), do.Teleport(TOWN.id, *doorstep)
    with everwhen.new(tmp_path / "a.everwhen") as game:
        for command in (*arrival, step_into(door, doorstep), do.Advance(1000), do.Move(0, -1)):
            assert game.execute(command).ok
        game.execute(do.Advance(1000))
        saved = game.world[PLAYER]
    with everwhen.open(tmp_path / "a.everwhen") as game:
        assert game.world[PLAYER] == saved
    assert saved.scene == "chapel"


def test_every_gate_can_be_walked_to_and_has_a_road_beyond_it():
    gates = [prop for prop in TOWN.look.props if prop.kind == "gate"]
    terrain = Terrain(CONTENT, Player().world, TOWN)
    assert len(gates) == 3
    for gate in gates:
        x, y = (gate.tile[i] + gate.size[i] // 2 for i in (0, 1))
        assert find_path(TOWN.map, TOWN.anchors["start"], [(x, y)], TOWN.fixed_tiles)
        beyond = (x - 4, y) if gate.facing == 0 else (x, y - 4) if y < 9 else (x, y + 4)
        assert not TOWN.map.holds(beyond)
        assert terrain.tile_kind(beyond).id == "path"


def test_nobody_walks_on_the_lake_but_by_quay_or_jetty():
    xs, ys = np.arange(TOWN.map.width)[None, :], np.arange(TOWN.map.height)[:, None]
    wet = Terrain(CONTENT, Player().world, TOWN).relief(xs, ys).heights < WATER_LEVEL - RISE // 8
    assert wet.sum() > 500
    for prop in TOWN.look.props:
        (x, y), (w, h) = prop.tile, prop.size
        wet[y : y + h, x : x + w] &= prop.kind not in ("quay", "jetty")
    assert [(x, y) for y, x in np.argwhere(wet).tolist() if TOWN.map.is_floor((x, y))] == []
