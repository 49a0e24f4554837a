"""The ground, the water and the grass: small fixed meshes, drawn many times over the levels."""

from functools import cache

import numpy as np
from panda3d import core as p3d

from domain.land.cells import RISE, WATER_LEVEL
from domain.land.noise import Ints
from domain.shapes import Tile
from render.stage import gpu, solids
from render.stage.land.levels import BLOCK, COUNT, TEXELS, Level
from render.stage.land.stream import LEAST_SPAN, Stream
from render.stage.land.wedge import STEP, Wedge, stepped
from render.stage.mesh import Geometry
from render.stage.paint import BLOSSOMS, Floats
from render.stage.pipeline import CASTS, MIRRORED, Pipeline

WATER = WATER_LEVEL / RISE

_SWARD = 4
"""Metres along the side of a piece of grass."""
_THINNINGS = (1, 3, 9)
"""Each piece has one blade in so many of the first. grass.vert thins them out alike."""
_FLOWERS = 70


def _geometry(vertices: Floats, triangles: Ints) -> Geometry:
    return Geometry(vertices.astype(np.float32), triangles.astype(np.uint32), np.zeros((0, 2, 3)))


@cache
def _block() -> Geometry:
    """In samples, with y to the north. It is cut as `Terrain.height` has it."""
    vertices = np.zeros(((BLOCK + 1) ** 2, 11))
    vertices[:, 1], vertices[:, 0] = np.divmod(np.arange(len(vertices)), BLOCK + 1)
    return _geometry(vertices, solids.grid_triangles(BLOCK + 1, BLOCK + 1))


@cache
def _sward(count: int, thinning: int) -> Geometry:
    """A blade is a triangle, and a flower two more. The columns are those of grass.vert."""
    rng, kept = np.random.default_rng(7), count // thinning
    places = (
        np.arange(count)[:, None] * (0.7548777, 0.5698403) + rng.random((count, 2)) * 0.05
    ) % 1
    blades = np.zeros((count, 3, 11))
    blades[..., :2] = places[:, None] * _SWARD
    blades[..., 2] = (0, 0, 1)
    blades[..., 3] = (-1, 1, 0)
    blades[..., 4:6] = rng.random((count, 1, 2))
    blades[..., 9] = (np.arange(count) / count)[:, None]
    heads = blades[:kept:_FLOWERS, [2] * 6]
    heads[..., 3], heads[..., 10] = (-1, 0, 1, -1, 1, 0), (2, 1, 2, 2, 2, 3)
    colours = np.array([blossom.rgb for blossom in BLOSSOMS])
    heads[..., 6:9] = colours[np.arange(len(heads)) ** 2 // 3 % len(colours), None]
    vertices = np.concatenate([blades[:kept].reshape(-1, 11), heads.reshape(-1, 11)])
    return _geometry(vertices, np.arange(len(vertices)).reshape(-1, 3))


class Ground:
    def __init__(
        self, pipeline: Pipeline, parent: p3d.NodePath, stream: Stream, *defines: str
    ) -> None:
        self.wet = False
        """Some water may be in sight."""
        self._pipeline, self._stream = pipeline, stream
        self._keys: list[object] = [None] * COUNT
        self._shown: object = None
        self._wet = [False] * COUNT
        self._places = [p3d.PTA_LVecBase4f.empty_array(2) for _ in range(COUNT)]
        self._grounds, self._waters = [], []
        for number, level in enumerate(stream.levels):
            node, coarse = (
                parent.attach_new_node("level"),
                stream.levels[min(number + 1, COUNT - 1)],
            )
            node.hide(CASTS)
            node.set_shader_inputs(
                place=self._places[number],
                **level.textures,
                **{f"coarse_{name}": texture for name, texture in coarse.textures.items()},
            )
            if number == 0:
                self._grass = self._sow(node)
            ground, water = gpu.instanced(_block()), gpu.instanced(_block())
            ground.set_shader(pipeline.shader("ground", "ground", *defines))
            water.set_shader(pipeline.shader("ground", "lake", "LAKE"))
            water.set_transparency(p3d.TransparencyAttrib.M_alpha)
            water.set_bin("fixed", 2)
            water.hide(MIRRORED)
            ground.reparent_to(node)
            water.reparent_to(node)
            self._grounds.append(ground)
            self._waters.append(water)

    def show(self, focus: Tile, wedge: Wedge, origin: Tile) -> bool:
        """Whether that took any work."""
        stream = self._stream
        versions = [level.version for level in stream.levels]
        if self._shown == (shown := (focus, wedge, origin, stream.span, stream.ready, versions)):
            return False
        self._shown = shown
        for number, level in enumerate(stream.levels):
            top, step = number == COUNT - 1, max(STEP, 4 * level.spacing)
            seen = wedge._replace(eye=(stepped(wedge.eye[0], step), stepped(wedge.eye[1], step), 0))
            middles = _middle(focus, level.spacing), _middle(focus, max(level.spacing // 2, 1))
            blends = not top and stream.ready[number + 1]
            state = stream.span, stream.ready[number], blends, level.version
            if self._keys[number] != (
                key := (wedge if number == 0 else seen, middles, origin, state)
            ):
                self._keys[number] = key
                self._lay(number, middles, seen, origin)
                # The level has the next one's shape by the nearest that its edge can come.
                end, width = stream.span - BLOCK, stream.span / 2 - 12
                shifts = (
                    (along // spacing % TEXELS) for spacing in (level.spacing, 2 * level.spacing)
                    for along in (origin[0], -origin[1])
                )  # fmt: skip
                self._places[number][0] = p3d.Vec4(*shifts)
                self._places[number][1] = p3d.Vec4(level.spacing, end if blends else 1e6, width, 0)
                if number == 0:
                    self._mow(level, wedge, origin)
        self.wet = any(self._wet)
        return True

    def _lay(self, number: int, middles: tuple[Tile, Tile], wedge: Wedge, origin: Tile) -> None:
        level, span = self._stream.levels[number], self._stream.span
        side = BLOCK * level.spacing
        blocks = _square((LEAST_SPAN if number == COUNT - 1 else span) // BLOCK)
        left, top = blocks[0] * side + middles[0][0], blocks[1] * side + middles[0][1]
        x, y = left - origin[0], -top - side - origin[1]
        kept = wedge.holds(x + side / 2, y + side / 2, side * 1.1) & self._stream.ready[number]
        if number:
            off = np.maximum(
                abs(left + side / 2 - middles[1][0]), abs(top + side / 2 - middles[1][1])
            )
            kept &= off > span * level.spacing / 2
        rows = np.zeros((int(kept.sum()), 8), np.float32)
        rows[:, 0], rows[:, 1] = x[kept], y[kept]
        gpu.set_instances(self._grounds[number], rows)
        column, row = left[kept] // side, top[kept] // side
        low = _lowest(level.lows, row, column)
        if number < COUNT - 1:
            coarse = self._stream.levels[number + 1].lows
            low = np.minimum(low, _lowest(coarse, row // 2, column // 2))
        self._wet[number] = bool((low < WATER).any())
        gpu.set_instances(self._waters[number], rows[low < WATER])

    def _sow(self, parent: p3d.NodePath) -> list[p3d.NodePath]:
        preset, node = self._pipeline.preset, parent.attach_new_node("grass")
        node.set_shader(self._pipeline.shader("grass", "scene", "PLAIN", "BARE"))
        node.set_shader_input("meadow", p3d.Vec3(preset.grass, preset.grass / 4, preset.blades))
        node.set_two_sided(True)
        node.hide(MIRRORED)
        pieces = [gpu.instanced(_sward(preset.blades * _SWARD**2, one)) for one in _THINNINGS]
        for piece in pieces:
            piece.reparent_to(node)
        return pieces

    def _mow(self, level: Level, wedge: Wedge, origin: Tile) -> None:
        reach = self._pipeline.preset.grass
        x, y = _square(reach // _SWARD + 1) * _SWARD + np.array(wedge.eye[:2])[:, None]
        z = level.height_at(x + origin[0], -y - origin[1])
        far = wedge.distances(x + _SWARD / 2, y + _SWARD / 2, z) - _SWARD
        kept = wedge.holds(x + _SWARD / 2, y + _SWARD / 2, _SWARD * 0.7) & (far < reach)
        grades = np.searchsorted(np.sqrt(_THINNINGS[1:]) * reach / 4, far)
        rows = np.zeros((len(x), 8), np.float32)
        rows[:, 0], rows[:, 1] = x, y
        for grade, piece in enumerate(self._grass):
            gpu.set_instances(piece, rows[kept & (grades == grade)])


def _middle(focus: Tile, spacing: int) -> Tile:
    """Of a level. Its edges must fall on those of the next one's blocks."""
    return stepped(focus[0], 2 * BLOCK * spacing), stepped(focus[1], 2 * BLOCK * spacing)


def _lowest(lows: Floats, rows: Ints, columns: Ints) -> Floats:
    """A block's far edges belong to its neighbours."""
    lows = np.minimum(lows, np.roll(lows, -1, 0))
    return np.asarray(np.minimum(lows, np.roll(lows, -1, 1))[rows % len(lows), columns % len(lows)])


@cache
def _square(half: int) -> Ints:
    """The x and the y of each cell of a square about the origin, the nearest first."""
    cells = np.mgrid[-half:half, -half:half].reshape(2, -1)
    return np.asarray(cells[:, np.argsort(np.hypot(*(cells + 0.5)), kind="stable")])
