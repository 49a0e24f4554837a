"""Everything in a scene that never moves, built once. It holds nothing of Panda3D."""

from typing import NamedTuple

from attrs import evolve

from domain.space.definitions import Map, Scene
from domain.space.look import SceneLook
from render.stage.art import Fixture, furnish, may_be_fixture
from render.stage.exits import Exit, build_exit
from render.stage.interior import build_interior
from render.stage.landscape import build_landscape
from render.stage.lots import Lot, lots
from render.stage.mesh import Mesh
from render.stage.props import town
from render.stage.props.piece import Piece
from render.stage.site import Site, bounds
from render.stage.themes import theme_name


class Room(NamedTuple):
    site: Site
    outdoors: bool
    centre: tuple[float, float]
    size: tuple[float, float]
    """Of what the camera should keep in view, in metres."""
    fixtures: dict[str, Fixture]
    exits: dict[str, Exit]
    upper_walls: dict[int, Mesh]
    detail: Mesh
    water: Mesh
    lots: list[Lot]
    """The props of a scene with land, which are built apart."""


def blueprint(scene: Scene) -> str:
    """All that `build_room` reads. Two scenes with the same one have the same room."""
    built = [
        (e.id, e.tiles, bool(e.portal), e.sprite, e.look, e.seat and e.seat.orientation)
        for e in scene.entities
        if e.portal or may_be_fixture(e)
    ]
    look = scene.look and (scene.look.props, scene.look.shore)
    return repr(
        (scene.id, theme_name(scene), evolve(scene.map, render=None), look, built, scene.land)
    )


def build_room(scene: Scene) -> Room:
    if scene.map.survey:
        # All that it shows is streamed, so its room is a token.
        site = Site(evolve(scene, map=Map(width=5, height=5), look=SceneLook(theme="village")))
        return Room(site, True, (0, 0), (5, 5), {}, {}, {}, Mesh(), Mesh(), [])
    site, outdoors = Site(scene), theme_name(scene) == "village" or bool(scene.land)
    town_lots = lots(site) if scene.land else []
    fixtures = furnish(site)
    exits = {
        door.id: build_exit(site, door, not outdoors) for door in scene.entities if door.portal
    }
    _fence_edges(site)
    detail, water, extent = Mesh(), Mesh(), site.floor
    uppers: dict[int, Mesh] = {}
    if outdoors and not scene.land:
        water = build_landscape(site, detail)
    elif not outdoors:
        extent, uppers = build_interior(site)
        widths = extent.sum(axis=1, keepdims=True)
        extent = extent & (widths * 3 > widths.max())  # Without the passage to a door.
    whole = bounds(extent)
    return Room(
        site,
        outdoors,
        site.middle(whole),
        site.span(whole),
        fixtures,
        exits,
        uppers,
        detail,
        water,
        town_lots,
    )


def _fence_edges(site: Site) -> None:
    for ax, ay, bx, by in site.scene.map.blocked_edges:
        x, y = (ax + bx + 1) / 2 * site.cell, -(ay + by + 1) / 2 * site.cell
        with site.mesh.at(x, y, turn=90 * (ay == by)):
            town.fence(site.mesh, Piece(site.cell, 0.1, site.theme, site.rng(ax, ay, bx, by)))
