"""What is built for a scene, checked without drawing it."""

from typing import get_args

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from content.sources import read_pack
from domain.space.definitions import Entity, Map, Place, Scene, Seat
from domain.space.look import (
    Art,
    BuildingKind,
    EntityLook,
    FlatKind,
    Prop,
    SceneLook,
    SolidKind,
    ThemeName,
    Visual,
)
from render.stage.art import build_thing
from render.stage.daylight import daylight
from render.stage.exits import build_exit
from render.stage.figures.looks import is_person
from render.stage.props.catalogue import BUILDINGS, KINDS, kind_named
from render.stage.room import blueprint, build_room
from render.stage.site import Site, around
from render.stage.themes import THEMES, theme_name


def scene_of(map_, id_="room", name="", entities=(), look=None):
    return Scene(id=id_, name=name, map=map_, anchors={}, entities=entities, look=look)


def solid_cells(room, inset):
    """The cells that something stands on, more than `inset` of a cell from their edges."""
    site = room.site
    solid = np.zeros_like(site.floor)
    for mesh in (site.mesh, *(fixture.mesh for fixture in room.fixtures.values())):
        for (x0, y0, z0), (x1, y1, z1) in mesh.geometry().bulk:
            if z0 < 0.4 and z1 > 0.09:
                left, top = (int(np.floor(v / site.cell + inset)) for v in (x0, -y1))
                right, bottom = (int(np.ceil(v / site.cell - inset)) for v in (x1, -y0))
                solid[site.rect((left, top), (right - left, bottom - top)).cells] = True
    return solid


def assert_picture_agrees_with_collision(scene):
    room = build_room(scene)
    site = room.site
    walkable = site.floor.copy()
    for entity in scene.entities:
        walkable[site.rect(entity.position).cells] = False
    assert not (walkable & solid_cells(room, 0.5)).any(), f"{scene.id}: a solid stands on floor"
    border = around(site.floor, 1) & ~site.floor
    bare = border & ~site.taken & ~solid_cells(room, 0.01) & ~around(site.porches, 1)
    assert not bare.any(), f"{scene.id}: a blocked cell looks like floor"


def test_the_real_pack_looks_as_it_walks(real_pack):
    for scene in read_pack(real_pack).content.scenes.values():
        assert_picture_agrees_with_collision(scene)


def test_our_rooms_look_as_they_walk():
    for scene in read_pack().content.scenes.values():
        if not scene.land:
            assert_picture_agrees_with_collision(scene)


@pytest.mark.parametrize("kind", get_args(BuildingKind))
@pytest.mark.parametrize("size", [(5, 5), (7, 6)])
def test_a_building_is_cheap_and_keeps_off_the_street(kind, size):
    site = Site(scene_of(Map(width=9, height=9)))
    site.build_prop(site.mesh, Prop(kind=kind, tile=(0, 0), size=size, emblem="mug"))
    geometry = site.mesh.geometry()
    points = geometry.vertices[:, :3]
    in_the_way = points[(points[:, 2] > 0.1) & (points[:, 2] < 1.7), :2] * (1, -1)
    assert (in_the_way > -0.45).all()
    assert (in_the_way < np.add(size, 0.45)).all()
    assert len(geometry.triangles) < 4000


def test_each_of_our_doors_is_the_one_that_its_building_has():
    town = read_pack().content.scenes["square"]
    site = Site(town)
    for portal in town.portal_at.values():
        build_exit(site, portal, indoors=False)
    assert site.placed == []
    assert len(site.mesh.geometry().triangles) == 0


@st.composite
def scenes(draw):
    width, height = draw(st.integers(5, 24)), draw(st.integers(5, 18))
    xs, ys = st.integers(0, width - 1), st.integers(0, height - 1)
    floor = np.zeros((height, width), bool)
    for x, y, w, h in draw(st.lists(st.tuples(xs, ys, xs, ys), min_size=1, max_size=4)):
        floor[y : y + h + 1, x : x + w + 1] = True
    art = st.builds(
        Art,
        image=st.sampled_from([*KINDS, "zorp"]).map("assets/a/{}.png".format),
        position=st.tuples(st.integers(0, width * 32), st.integers(0, height * 32)),
        size=st.none() | st.tuples(st.integers(1, 400), st.integers(1, 400)),
        offset=st.sampled_from([(0, 0), (-2048, 2048), (2048, -2048), (-40, -40)]),
        depth=st.integers(-1, 4),
    )
    map_ = Map(
        width=width,
        height=height,
        collision=tuple("".join("#."[cell] for cell in row) for row in floor.tolist()),
        player_scale=draw(st.sampled_from([1, 1.6, 3])),
        art=tuple(draw(st.lists(art, max_size=6))),
    )
    y, x = draw(st.sampled_from(np.argwhere(floor).tolist()))
    door = Entity(id="door", position=(x, y), portal=Place(scene="room", anchor="in"))
    theme = draw(st.sampled_from([name for name in THEMES if name != "village"]))
    return scene_of(map_, entities=(door,), look=SceneLook(theme=theme))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(scenes())
def test_any_room_looks_as_it_walks(scene):
    assert_picture_agrees_with_collision(scene)


def room_with_seat(orientation, *props):
    rows = ("#######", "#######", "#.....#", "#.....#", "#.....#", "#######")
    seat = Seat(orientation=orientation, depth=0, player_sprite=Visual(image="assets/a/b.png"))
    chair = Entity(id="chair", position=(3, 1), character="sprite", seat=seat)
    map_ = Map(width=7, height=6, collision=rows)
    return build_room(scene_of(map_, entities=(chair,), look=SceneLook(props=props)))


@pytest.mark.parametrize(("orientation", "back"), [(0, (-1, 0)), (90, (0, 1)), (180, (1, 0))])
def test_a_seat_on_a_blocked_cell_has_it_to_itself_and_faces_its_way(orientation, back):
    room = room_with_seat(orientation)
    points = room.fixtures["chair"].mesh.geometry().vertices[:, :3]
    rail = points[points[:, 2] > 0.7].mean(axis=0)[:2] - (3.5, -1.5)
    assert tuple(np.round(rail * 4)) == back
    assert room.site.heights[room.site.rect((3, 1)).cells] == 0.5


def test_a_seat_on_a_bench_adds_no_chair():
    room = room_with_seat(90, Prop(kind="bench", tile=(2, 1), size=(3, 1)))
    assert len(room.fixtures["chair"].mesh.geometry().triangles) == 0


@pytest.mark.parametrize(
    ("entity_id", "changes", "same"),
    [
        ("hester", {"position": (2, 3), "look": None}, True),
        ("inn.chest", {"position": (5, 5)}, True),
        ("inn.bed", {"name": "Lit"}, True),
        ("inn.bed", {"look": EntityLook(kind="sofa", tile=(15, 1), size=(2, 3))}, False),
        ("inn.nook", {"position": (10, 2)}, False),
        ("inn.out", {"position": (8, 9)}, False),
    ],
)
def test_a_blueprint_changes_only_with_the_room(entity_id, changes, same):
    inn = read_pack().content.scenes["inn"]
    entities = tuple(evolve(e, **changes) if e.id == entity_id else e for e in inn.entities)
    assert (blueprint(evolve(inn, entities=entities)) == blueprint(inn)) == same


def test_a_huge_map_has_a_bounded_amount_of_furniture():
    room = build_room(scene_of(Map(width=256, height=256)))
    assert len(room.site.mesh.geometry().triangles) < 100_000


def test_small_things_sit_on_their_support():
    def highest(*more):
        desk = Art(image="assets/a/desk.png", position=(96, 0), size=(64, 32), depth=32)
        lamps = build_room(scene_of(Map(width=9, height=6, art=(desk, *more)))).site.mesh.lights
        return [light.at[2] for light in lamps if 3 < light.at[0] < 5 and -1 < light.at[1] < 0]

    gem = Art(image="assets/a/desk-gem.png", position=(120, 0), size=(10, 10), depth=33)
    assert highest(gem) == [pytest.approx(KINDS["desk"].height + 0.3)]


@pytest.mark.parametrize("kind", get_args(SolidKind))
def test_every_kind_can_be_a_thing(kind):
    thing = Entity(id="it", position=(1, 1), character="sprite", look=EntityLook(kind=kind))
    geometry = build_thing(thing, THEMES["home"], 1)[0].geometry()
    assert len(geometry.triangles)
    assert np.isfinite(geometry.vertices).all()


def test_every_name_that_a_pack_may_use_has_a_model():
    assert set(get_args(FlatKind)) <= KINDS.keys()
    assert set(get_args(BuildingKind)) == BUILDINGS.keys()
    assert set(get_args(ThemeName)) == THEMES.keys()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("bed", "bed"),
        ("bed-rug", "rug"),
        ("desk-lamp", "lamp"),
        ("chair-desk", "chair"),
        ("north-planter-2", "plant"),
        ("zorp", None),
    ],
)
def test_art_names_choose_furniture(name, kind):
    assert kind_named(f"assets/table/{name}.png") == kind


@pytest.mark.parametrize(
    ("id_", "name", "theme"),
    [
        ("cooling-room", "", "works"),
        ("garden-shop", "", "workshop"),
        ("s1", "The Old Library", "archive"),
        ("s2", "公共厨房", "kitchen"),
        ("s3", "", "hall"),
    ],
)
def test_scene_names_choose_a_theme(id_, name, theme):
    assert theme_name(scene_of(Map(width=5, height=5), id_, name)) == theme


@pytest.mark.parametrize(("image", "person"), [("room-npcs/ann-idle", True), ("room/bed", False)])
def test_a_sprite_is_a_person_by_its_name(image, person):
    sprite = Visual(image=f"assets/{image}.png")
    assert is_person(Entity(id="a", position=(1, 1), character="sprite", sprite=sprite)) == person


def test_daylight_follows_the_clock_without_a_jump():
    day = np.array([daylight(seconds).sky_light for seconds in range(0, 86_401, 60)])
    assert day[720].sum() > 2 * day[0].sum()
    assert abs(np.diff(day, axis=0)).max() < 0.01
