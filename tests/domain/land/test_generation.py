"""Chunks are a function of template, seed and coordinate."""

from zlib import crc32

import numpy as np
import pytest

from domain.commands import Advance, Teleport, Walk
from domain.land.cells import EDGE, SIDE, WATER_LEVEL
from domain.land.commands import SetTemplate
from domain.land.generate import Generator
from domain.land.patches import unpacked
from domain.land.terrain import Terrain
from domain.reduce import first_world
from events.codec import encode_cell
from tests.support.lands import glade, land_file, wild_content, wild_files
from tests.support.packs import load_files
from tests.support.play import Play

TEMPLATES = ("forest", "temperate_wilderness", "rugged_highlands")
FAR = EDGE // SIDE - 2


def terrain(template="temperate_wilderness", seed=1):
    content = wild_content(template)
    return Terrain(content, first_world(content, seed), content.scenes["room0"])


def of(game):
    return Terrain(game.content, game.world, game.content.scenes["room0"])


def fresh_generator(template, seed):
    content = wild_content(template)
    site = content.scenes["room0"].land
    return Generator(content.land, content.land.template(template), site, (5, 5), seed)


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("at", [(0, 0), (-1, -1), (7, -12), (FAR, -FAR)])
def test_neighbours_share_their_borders(template, at):
    (x, y), land = at, terrain(template)

    assert (land.patch(x, y).heights[:, -1] == land.patch(x + 1, y).heights[:, 0]).all()
    assert (land.patch(x, y).heights[-1] == land.patch(x, y + 1).heights[0]).all()


def test_the_order_of_visits_makes_no_difference():
    places = [(x, y) for x in (-3, 0, 9) for y in (-1, 4)]
    forwards, backwards = fresh_generator("forest", 5), fresh_generator("forest", 5)

    first = {at: forwards.chunk(*at) for at in places}
    for at in reversed(places):
        assert all(map(np.array_equal, backwards.chunk(*at), first[at]))


def test_a_stored_chunk_reads_back_as_it_was_generated():
    land = terrain("rugged_highlands")

    for at in [(0, 0), (-15, 3), (FAR, FAR)]:
        stored = unpacked(land.land, land.chunk(*at))
        assert all(map(np.array_equal, stored, land.source.chunk(*at)))


@pytest.mark.parametrize(
    ("seed", "at", "checksum"),
    [(1, (3, -2), 6103620), (2**53 - 1, (-40, 17), 1800231599), (7, (FAR, -FAR), 3450559427)],
)
def test_a_chunk_has_the_same_bytes_on_every_python(seed, at, checksum):
    land = land_file()
    growth = [
        {"thing": "pine", "on": ["moss", "grass"], "density": 3000, "groves": True},
        {"thing": "fern", "on": ["moss", "rock", "snow"], "density": 900},
    ]
    shape = {"hills": 20, "mountains": 150, "highlands": 30, "lakes": 20, "forest": 50, "rivers": 8}
    land["templates"][0] |= {"id": "fixed", "snowLine": 90, "growth": growth, **shape}
    content = load_files(wild_files(land=land, site={"template": "fixed"}))

    chunk = Terrain(content, first_world(content, seed), content.scenes["room0"]).chunk(*at)

    assert crc32(encode_cell(chunk)) == checksum


@pytest.mark.parametrize("origin", [0, FAR * SIDE - 5000])
def test_there_are_hills_water_and_forests_however_far_one_goes(origin):
    along = np.arange(-100, 100) * 12 + origin

    land = terrain()
    relief = land.relief(along[None], along[:, None])

    found = {land.land.tiles[number].id for number in np.unique(relief.tiles)}
    assert found >= {"grass", "moss", "sand", "shallows", "deep"}
    assert relief.heights.max() > 30 * 256
    assert 0.2 < relief.forest.mean() < 0.6


def test_templates_and_seeds_differ_as_they_say():
    along = np.arange(-60, 60) * 20
    forest, temperate, rugged = (terrain(t).relief(along[None], along[:, None]) for t in TEMPLATES)

    assert forest.forest.mean() > temperate.forest.mean() > rugged.forest.mean()
    assert forest.heights.mean() < temperate.heights.mean() < rugged.heights.mean()
    assert terrain(seed=1).chunk(3, 3) != terrain(seed=2).chunk(3, 3)


def test_four_species_grow_and_no_two_trees_touch():
    land = terrain()
    things = np.block([[land.patch(x, y).things for x in range(-3, 3)] for y in range(-3, 3)])
    species = [n for n, thing in enumerate(land.land.things, 1) if thing.canopy]
    trees = np.isin(things, species)

    assert len(species) == 4
    assert set(species) <= set(np.unique(things))
    assert not (trees[1:] & trees[:-1]).any()
    assert not (trees[:, 1:] & trees[:, :-1]).any()


def test_a_site_fixes_its_lakes_paths_and_things():
    lake = {"at": [30, 2], "radius": 12}
    road = {"tile": "path", "points": [[5, 2], [60, 2]]}
    land = of(glade(("marker", -3, -3), site={"lakes": [lake], "paths": [road]}))

    assert land.tile_kind((30, 7)).id in ("shallows", "deep")
    assert land.tile_kind((30, 2)).id == "path"
    assert land.height(30 * 65536, 2 * 65536) > WATER_LEVEL * 256
    assert land.thing((-3, -3)).id == "marker"


def test_a_window_of_flags_agrees_with_each_cell():
    content = load_files(wild_files("#.... ..@.. ...##", site={"template": "forest"}))
    land = of(Play(content))

    window = land.window(-35, -20, 70, 45)

    assert window.tolist() == [[land.flags((x, y)) for x in range(-35, 35)] for y in range(-20, 25)]
    assert window.any()


def test_only_the_chunks_that_were_visited_are_stored():
    game = glade().do(Walk(0, run=True), Advance(7000), Walk(), Teleport("room0", -20, -20))

    stored = [key for key in game.world if key.startswith("chunk/")]

    assert stored == ["chunk/-1,-1", "chunk/0,0", "chunk/1,0"]


def test_the_template_can_be_chosen_until_time_passes():
    game = Play(wild_content()).do(SetTemplate("forest"))

    assert game.world["chunk/0,0"] == terrain("forest").chunk(0, 0) != terrain().chunk(0, 0)
    assert game.refusal(SetTemplate("moon")) == "unknown_template"
    assert game.do(Advance(1)).refusal(SetTemplate("rugged_highlands")) == "too_late"
