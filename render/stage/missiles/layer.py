"""The stage's layer for missiles. The shaders make all motion from a missile's row."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from render.frame import Frame
from render.missiles.frame import ROW
from render.stage import gpu
from render.stage.mesh import Light, Mesh
from render.stage.missiles import bodies
from render.stage.missiles.relief import SPAN, Relief
from render.stage.pipeline import CASTS, Pipeline
from render.stage.scenery import set_visible, soften
from render.stage.staging import Staging

_Rows = NDArray[np.float32]

_MOST_LIGHTS = 6
_MOST_BRIGHTNESS = 90
_CROWD = 600
"""With more of one look than this, each has only its first few sprites."""
_GLARE = 600
"""With more sprites of one look than this, each is dimmer, or together they would be white."""
_DISC = 36
"""The sprites of a disc on the ground, which bends with it."""


class Style(NamedTuple):
    sprites: int
    body: Callable[[Mesh], None] | None = None
    light: float = 0
    crowded: int = 0
    """How many of its sprites it has in a crowd; 0 for all."""


STYLES: Mapping[str, Style] = {
    "arrow": Style(2, bodies.arrow),
    "bolt": Style(12, light=7, crowded=3),
    "shard": Style(7, bodies.shard, crowded=2),
    "orb": Style(22, bodies.orb, 16),
    "hammer": Style(24, bodies.hammer, 4),
    "serpent": Style(14, bodies.serpent, 5),
    "meteor": Style(_DISC + 40, bodies.meteor, 12),
    "flame": Style(11, light=2.2, crowded=3),
    "storm": Style(_DISC + 110, light=9),
    "hail": Style(11, bodies.hail, crowded=3),
    "mist": Style(6, light=0.5, crowded=2),
    "wave": Style(4, light=0.5, crowded=2),
    "glob": Style(8, light=3, crowded=3),
    "spark": Style(6, light=8, crowded=3),
    "glow": Style(3, light=3),
    "strike": Style(9, crowded=2),
    "blast": Style(_DISC + 72, light=70),
}


class Missiles:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._node = pipeline.root.attach_new_node("missiles")
        self._rows, self._relief = p3d.Texture("missiles"), Relief()
        self._node.set_shader_inputs(missile_rows=self._rows, missile_relief=self._relief.texture)
        self._parts: dict[tuple[str, int], list[p3d.NodePath]] = {}

    def show(self, frame: Frame, staging: Staging) -> Iterable[Light]:
        flight, cell = frame.missiles, staging.site.cell
        set_visible(self._node, flight is not None)
        if flight is None:
            return ()
        x, y = (
            origin + at for origin, at in zip(staging.origin, staging.shot.target, strict=False)
        )
        left, top = self._relief.centre_on(frame, x / cell, -y / cell)
        shift = np.tile((flight.anchor[0] - left, flight.anchor[1] - top), 3)
        self._node.get_children().detach()
        self._node.set_shader_input("missile_plot", (*staging.at(left, top)[:2], cell))
        shown, first, lights = [np.zeros((1, len(ROW)), np.float32)], 1, list[Light]()
        for flock in flight.flocks:
            rows, style = flock.rows.copy(), STYLES[flock.look]
            rows[:, :6] += shift
            rows = rows[((rows[:, :2] >= 0) & (rows[:, :2] < SPAN)).all(axis=1)]
            if not len(rows):
                continue
            sprites = (len(rows) > _CROWD and style.crowded) or style.sprites
            glare = min(1, max(_GLARE / (len(rows) * style.sprites), 0.02) ** 0.6)
            for part in self._parts_of(flock.look, sprites):
                part.reparent_to(self._node)
                part.set_instance_count(len(rows))
                part.set_shader_input("missile_first", p3d.LVecBase2i(first, round(100 * glare)))
            shown.append(rows)
            first += len(rows)
            lights += self._lights(flock.look, rows, staging, (left, top))
        self._upload(np.concatenate(shown))
        lights = sorted(lights, key=lambda light: -sum(light.rgb))[:_MOST_LIGHTS]
        gain = _MOST_BRIGHTNESS / max(_MOST_BRIGHTNESS, sum(sum(one.rgb) for one in lights))
        return [Light(at, (r * gain, g * gain, b * gain), reach) for at, (r, g, b), reach in lights]

    def _upload(self, rows: _Rows) -> None:
        """The buffer grows by doubling, so that it is seldom made anew."""
        room = np.zeros((1 << len(rows).bit_length(), len(ROW)), np.float32)
        room[: len(rows)] = rows
        if self._rows.get_x_size() != room.size // 4:
            texture, usage = p3d.Texture, p3d.GeomEnums.UH_dynamic
            self._rows.setup_buffer_texture(
                room.size // 4, texture.T_float, texture.F_rgba32, usage
            )
        self._rows.set_ram_image(room.tobytes())

    def _parts_of(self, look: str, sprites: int) -> list[p3d.NodePath]:
        if (look, sprites) not in self._parts:
            defines = look.upper(), f"DISC {_DISC}"
            quads = gpu.quads([[0] * 9 + [n, 0] for n in range(sprites)])
            soften(quads, self._pipeline.shader("missile_sprites", "missile_sprites", *defines))
            quads.set_two_sided(True)
            parts = self._parts[look, sprites] = [quads]
            if build := STYLES[look].body:
                build(mesh := Mesh())
                body = gpu.model(mesh.geometry())
                body.node().set_bounds(p3d.OmniBoundingVolume())
                body.node().set_final(True)
                body.set_shader(self._pipeline.shader("missile_body", "scene", "BARE", *defines))
                body.hide(CASTS)
                parts.append(body)
        return self._parts[look, sprites]

    def _lights(
        self, look: str, rows: _Rows, staging: Staging, corner: tuple[int, int]
    ) -> Iterator[Light]:
        """Those of one age and colour, such as a ring or a field of fire, shine as one."""
        if not (strength := STYLES[look].light):
            return
        age, life = rows[:, 8], rows[:, 9]
        is_new = (age[1:] != age[:-1]) | (rows[1:, 12] != rows[:-1, 12])
        starts = [0, *(np.flatnonzero(is_new) + 1).tolist(), len(rows)]
        for start, end in list(pairwise(starts))[-_MOST_LIGHTS:]:
            group, gone = rows[start:end], float(age[start] / life[start])
            x, y = group[:, :2].mean(axis=0).tolist()
            spread = float(np.abs(group[:, :2] - (x, y)).max())
            fade = min(1, float(life[start] - age[start]) / 6)
            share = {"blast": (1 - gone) ** 3, "meteor": 0.2 + 3 * gone**4}.get(look, fade)
            gain = (
                strength
                * share
                * min(len(group), 24 / strength + 1)
                * (1 + spread / 4)
                / (1 + spread / 8) ** 2
            )
            z = float(self._relief.heights[int(y), int(x)]) + 1.5 + spread / 3
            red, green, blue = (gain * part for part in group[0, 12:15].tolist())
            at = staging.at(corner[0] + x, corner[1] + y, z)
            yield Light(at, (red, green, blue), 9 + spread + 8 * (look == "blast"))
