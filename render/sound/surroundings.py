"""What a scene is like to the ear: its ground, and the places in it that make a noise."""

from collections.abc import Iterator
from functools import lru_cache
from math import floor

import numpy as np

from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.definitions import Scene
from domain.space.look import Prop
from domain.space.sounds import AmbientSound
from render.frame import Frame
from render.sound.cues import Ear, Point
from render.stage.paint import Pattern
from render.stage.themes import THEMES, theme_name

_LOOKS = {
    "moss": "grass", "pit": "soil", "path": "gravel", "paving": "stone", "rock": "stone",
    "soil-block": "soil", "wood-block": "wood", "stone-block": "stone",
}  # fmt: skip
_FLATS = {"rug": "carpet", "paving": "stone", "quay": "stone", "jetty": "wood"}
_NOISY = {
    "fireplace": ("fire", 9), "forge": ("fire", 10), "oven": ("fire", 6), "stove": ("fire", 4),
    "fountain": ("water", 10), "clock": ("clocks", 7), "clockwork": ("clocks", 12),
}  # fmt: skip
_MOST_PLACED = 6
_SNOWED_OVER = 0.35


class Surroundings:
    def __init__(self, scene: Scene) -> None:
        self.theme = theme_name(scene)
        theme, survey, look = THEMES[self.theme], scene.map.survey, scene.look
        self.outdoors = bool(theme.open_air or scene.land or survey)
        boards = theme.floor.pattern in (Pattern.PLANKS, Pattern.PARQUET)
        self.floor = "grass" if self.outdoors else "wood" if boards else "stone"
        props = look.props if look else ()
        self.flats = [prop for prop in reversed(props) if prop.kind in _FLATS]
        self.towers = [prop for prop in props if prop.kind == "tower"]
        self.placed = [
            *(look.sounds if look else ()),
            *(survey.plan.sounds if survey else ()),
            *(_noise_of(prop) for prop in props if prop.kind in _NOISY),
        ]
        self._circles = np.array([(*one.at[:2], one.range) for one in self.placed]).reshape(-1, 3).T

    def in_range(self, ear: Ear) -> Iterator[tuple[int, float, float]]:
        """The number, level and pan of the placed sounds that the ear is deepest inside."""
        xs, ys, ranges = self._circles
        shares = np.hypot(xs - ear.x, ys - ear.y) / np.maximum(ranges, 1e-9)
        inside = np.flatnonzero(shares < 1)
        for number in inside[np.argsort(shares[inside])[:_MOST_PLACED]].tolist():
            sound = self.placed[number]
            level = min((1 - float(shares[number])) / max(1 - sound.inner, 1e-9), 1)
            yield number, level, ear.pan((sound.at[0], sound.at[1]))


surroundings = lru_cache(maxsize=8)(Surroundings)


def middle(prop: Prop) -> Point:
    return prop.tile[0] + prop.size[0] / 2, prop.tile[1] + prop.size[1] / 2


def _noise_of(prop: Prop) -> AmbientSound:
    name, reach = _NOISY[prop.kind]
    return AmbientSound(ambience=name, at=middle(prop), range=reach, inner=0)  # type: ignore[arg-type]


def ground(frame: Frame, terrain: Terrain) -> tuple[str, str]:
    """The sort of ground under the player, and the id of its kind of tile if that is bare."""
    around, tile = surroundings(frame.scene), (floor(frame.player.x), floor(frame.player.y))
    flat = next((prop for prop in around.flats if _covers(prop, tile)), None)
    thing, kind = terrain.thing(tile), terrain.tile_kind(tile)
    if flat or (thing and thing.block):
        sort, id_ = (
            _FLATS[flat.kind] if flat else _LOOKS.get(thing.look if thing else "", "wood"),
            "",
        )
    elif kind:
        sort, id_ = _LOOKS.get(kind.look, kind.look), kind.id
    else:
        sort, id_ = around.floor, ""
    snowed = around.outdoors and sort != "water" and frame.climate.snow_cover > _SNOWED_OVER
    return ("snow", "") if snowed else (sort, id_)


def _covers(prop: Prop, tile: Tile) -> bool:
    return 0 <= tile[0] - prop.tile[0] < prop.size[0] and 0 <= tile[1] - prop.tile[1] < prop.size[1]
