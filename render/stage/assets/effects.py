"""An effect as nodes, which every batch of it shares. Shaders move its particles."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from panda3d import core as p3d
from PIL import Image

from content.assets.model import Part
from content.assets.store import Store
from domain.space.effects import Effect, Emitter, Flipbook, Painted
from render.stage import gpu
from render.stage.assets.particles import Swarm, clock, into_cycle, sampled, swarm_of
from render.stage.assets.shapes import fitted, merged
from render.stage.assets.textures import reel_of
from render.stage.mesh import Geometry
from render.stage.paint import Floats, Vector
from render.stage.pipeline import Pipeline
from render.stage.scenery import set_visible, soften

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_BLADES = {"cross": (-30, 30), "star": (-60, 0, 60)}
"""Degrees by which each of a particle's upright quads is turned from the camera."""
_COLUMNS = ("vertex", "motion", "timing", "turning", "source", "corner")
_REEL_PIXELS = 512


class _Frame(NamedTuple):
    geometry: Geometry
    alpha: float


class Makings(NamedTuple):
    """All the slow work for one effect, which needs no Panda3D."""

    swarms: list[tuple[Emitter, Swarm, list[Image.Image]]]
    books: list[tuple[Flipbook, list[_Frame], list[Image.Image]]]
    reach: float


def makings_of(store: Store, id_: str, effect: Effect) -> Makings:
    seed = zlib.crc32(id_.encode())
    swarms = [
        (emitter, swarm_of(emitter, seed + index), _reel(store, emitter) or [_dot()])
        for index, emitter in enumerate(effect.emitters)
    ]
    files = {file: store.model(file) for file in dict.fromkeys(x.file for x in effect.meshes)}
    books, reaches = [], [swarm.reach() for _, swarm, _ in swarms]
    for book in effect.meshes:
        if model := files[book.file]:
            each = max(len(model.parts) // book.frames, 1)
            groups = (model.parts[at : at + each] for at in range(0, len(model.parts), each))
            frames = [_frame(group) for group, _ in zip(groups, range(book.frames), strict=False)]
            own = [store.decoded(book.file, data) for data in list(model.images.values())[:1]]
            white = Image.new("RGBA", (1, 1), "white")
            books.append((book, frames, _reel(store, book) or [*filter(None, own)] or [white]))
            reaches.append(float(np.abs(model.box()).max() + np.abs(book.path)[:, 1:].max()))
    return Makings([x for x in swarms if len(x[1].born)], books, max(reaches, default=0))


def _frame(parts: Sequence[Part]) -> _Frame:
    plain = (x._replace(material=x.material._replace(two_sided=True)) for x in parts)
    return _Frame(merged(list(plain), ())[0][1], parts[0].material.colour[3])


def _reel(store: Store, part: Painted) -> list[Image.Image]:
    images = [fitted(x, _REEL_PIXELS) for path in part.textures if (x := store.image(path))]
    return [image.resize(images[0].size) for image in images]


def _dot() -> Image.Image:
    across = np.linspace(-1, 1, 32)
    fall = (1 - np.hypot(across, across[:, None])).clip(0)
    # It fades in colour as well, for the blend that ignores alpha.
    return Image.fromarray((np.dstack([fall**0.4] * 3 + [fall]) * 255).astype(np.uint8))


class Sparkle:
    """Each placement shows the same moment of it."""

    def __init__(self, pipeline: Pipeline, effect: Effect, makings: Makings) -> None:
        self.node, self._effect = p3d.NodePath("effect"), effect
        self.box = np.array([[-1.0] * 3, [1.0] * 3]) * makings.reach
        self._pipeline = pipeline
        self._books = [(x, self._book(x, y, z)) for x, y, z in makings.books]
        self._swarms = [(x, y.period, self._swarm(x, y, z)) for x, y, z in makings.swarms]

    def set_time(self, seconds: float) -> None:
        for emitter, period, timing in self._swarms:
            until = emitter.cycles * emitter.cycle or 3 * period
            timing[0] = clock(emitter, period, seconds), period, until, emitter.texture_seconds
        for book, (node, alphas, state) in self._books:
            gone = into_cycle(book, seconds)
            set_visible(node, gone is not None)
            if gone is not None:
                frame = min(int(gone / book.cycle * len(alphas)), len(alphas) - 1)
                node.node().set_visible_child(frame)
                shown = (seconds - book.start) // (book.texture_seconds or np.inf) % 720720
                state[0] = tuple(sampled(book.tint, gone) * (1, 1, 1, alphas[frame]))
                state[1] = (*sampled(book.path, gone), shown)

    def lamps(self, seconds: float) -> Iterator[tuple[Floats, Vector, float]]:
        """The place, colour and reach of each that is lit."""
        for lamp in self._effect.lights:
            gone = into_cycle(lamp, seconds)
            if gone is not None and (reach := float(sampled(lamp.reach, gone)[0])) > 0:
                yield sampled(lamp.path, gone), lamp.colour, reach

    def _paint(self, node: p3d.NodePath, part: Painted, reel: p3d.Texture, *shader: str) -> None:
        node.reparent_to(self.node)
        soften(node, self._pipeline.shader(shader[0], "effect", part.blend.upper(), *shader[1:]))
        node.set_two_sided(True)
        node.set_shader_input("reel", reel)

    def _book(
        self, book: Flipbook, frames: list[_Frame], images: list[Image.Image]
    ) -> tuple[p3d.NodePath, list[float], p3d.PTA_LVecBase4f]:
        node, state = p3d.NodePath(p3d.SwitchNode("frames")), p3d.PTA_LVecBase4f.empty_array(2)
        for frame in frames:
            gpu.model(frame.geometry).reparent_to(node)
        self._paint(node, book, reel_of(images, self._pipeline.high), "flipbook")
        node.set_shader_input("state", state)
        # Maps use such meshes as scenery, which must hide what is behind it.
        node.set_depth_write(book.blend in ("alpha", "solid"))
        return node, [frame.alpha for frame in frames], state

    def _swarm(
        self, emitter: Emitter, swarm: Swarm, images: list[Image.Image]
    ) -> p3d.PTA_LVecBase4f:
        node = _quads(swarm, _BLADES.get(emitter.faces, (0,)))
        reel = reel_of(images, self._pipeline.high)
        reel.wrap_u = reel.wrap_v = p3d.SamplerState.WM_clamp
        faces = "UPRIGHT" if emitter.faces in _BLADES else emitter.faces.upper()
        self._paint(node, emitter, reel, "particle", "STRETCH" if emitter.stretch else faces)
        timing, ages = p3d.PTA_LVecBase4f.empty_array(1), p3d.PTA_LVecBase4f()
        for row in swarm.ages.reshape(-1, 4).tolist():
            ages.push_back(p3d.Vec4(*row))
        node.set_shader_inputs(clock=timing, ages=ages)
        return timing


def _quads(swarm: Swarm, blades: Sequence[int]) -> p3d.NodePath:
    rows = np.zeros((len(swarm.born), len(blades), 4, len(_COLUMNS), 4), np.float32)
    timing = np.column_stack([swarm.born, swarm.life, swarm.size])
    turning = np.column_stack([swarm.turning, swarm.first_texture])
    for column, values in enumerate(
        (swarm.position, swarm.velocity, timing, turning, swarm.origin)
    ):
        rows[:, :, :, column, : values.shape[1]] = values[:, None, None]
    rows[..., -1, :2], rows[..., -1, 2] = _CORNERS, np.radians(blades)[:, None]
    vertices = np.delete(rows.reshape(-1, 4 * len(_COLUMNS)), 3, axis=1)
    triangles = np.arange(len(rows) * len(blades))[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3])
    geometry = Geometry(vertices.copy(), triangles.astype(np.uint32), np.zeros((0, 2, 3)))
    return gpu.model(geometry, tuple((name, 4) for name in _COLUMNS[1:]))
