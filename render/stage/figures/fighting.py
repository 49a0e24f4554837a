"""The feel of a fight: warnings on the ground, sparks, numbers, bars, and the camera's shake.

Each is a closed form of how long ago something happened, so it plays backwards as well.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import nsmallest

from panda3d import core as p3d

from domain.space.cells import UNIT
from domain.space.models import Model
from render.fight.frame import Combatant, Fight, Hit, Windup
from render.frame import Figure, Frame
from render.stage import gpu
from render.stage.figures.bodies import body_of
from render.stage.figures.drawing import Batch, Table
from render.stage.figures.glyphs import GLYPHS, glyph_texture
from render.stage.figures.looks import look_of
from render.stage.mesh import Light
from render.stage.paint import Vector, paint
from render.stage.pipeline import MIRRORED, Pipeline
from render.stage.scenery import soften
from render.stage.staging import Staging

Row = tuple[float, ...]
"""Twelve numbers, which the shader that draws it describes."""

_ELEMENTS = {
    "fire": "ff8030", "cold": "70d0ff", "poison": "90e030", "lightning": "f8f070",
    "magic": "d890ff",
}  # fmt: skip
_KINDS = {"critical": "ffac18", "guarded": "a8b8d0", "perfect": "70f0ff", "executed": "ff50a0"}
_SIGNS = {"guarded": "shield", "perfect": "star", "executed": "hourglass", "dodged": "swerve"}
_PLAIN, _HURT, _SAND = (paint(colour).rgb for colour in ("fff4e0", "ff4838", "ffc860"))
_BAR_COLOURS = {"common": "d02820", "elite": "f08818", "boss": "b848e0"}
_BAR_WIDTHS = {"common": 0.075, "elite": 0.11, "boss": 0.24}
"""Like every size on the screen here, in heights of the picture."""
_SHAPES = ("arc", "ring", "box")
_BAR = -1
_NUMBER_MS, _SPARK_MS, _FLASH_MS, _SHAKE_MS = 900, 420, 140, 320
_SHAKE_DEGREES = 1.1
_SPARKS = 16
_CHEST = 0.9
"""Metres from the ground to where a hit is shown."""
_RANGE = 30
"""Map cells from the player, beyond which nothing is marked."""
_MOST = 32
"""Of each kind of mark. The nearest, or the latest, are kept."""


class FightLayer:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._root = pipeline.root.attach_new_node("fight")
        self._root.hide(MIRRORED)
        self._table = Table(self._root, "marks", 12)
        self._batches = [
            self._batch(name, quads)
            for name, quads in (("warning", 1), ("spark", _SPARKS), ("tally", 1))
        ]
        tallies = self._batches[-1].node
        tallies.set_shader_input("glyphs", glyph_texture())
        tallies.set_depth_test(False)

    def _batch(self, shader: str, quads: int) -> Batch:
        node = gpu.quads([[number, *[0] * 10] for number in range(quads)])
        soften(node, self._pipeline.shader(shader, shader))
        node.set_two_sided(True)
        return Batch(node, self._root)

    def show(self, frame: Frame, staging: Staging) -> Iterable[Light]:
        self._root.get_children().detach()
        fight, now = frame.fight, frame.time_ms
        if fight is None or not (fight.fighters or fight.hits or fight.windups):
            return ()

        def away(one: Figure | Hit | Windup) -> float:
            return math.hypot(one.x - frame.player.x, one.y - frame.player.y)

        hits = [hit for hit in fight.hits if away(hit) < _RANGE and now - hit.time_ms < _NUMBER_MS]
        hits = sorted(hits, key=lambda hit: (hit.on_player, hit.time_ms))[-_MOST:]
        marked = [
            one for one in fight.fighters if _is_marked(one, fight) and away(one.figure) < _RANGE
        ]
        marked = nsmallest(_MOST, marked, key=lambda one: (one.rank != "boss", away(one.figure)))
        self._draw(
            [_warning(one, frame, staging) for one in nsmallest(_MOST, fight.windups, key=away)],
            [*_sparks(hits, now, staging), *_sand(marked, staging)],
            [*_bars(marked[::-1], frame, staging), *_numbers(hits, now, staging)],
        )
        if staging.view.shake and any(turn := shake(hits, now)):
            camera = self._pipeline.camera
            camera.set_hpr(camera, p3d.Vec3(*turn) * staging.view.shake)
        return [
            Light(_struck(hit, staging), _dimmed(_colour(hit), 5 * left), 3.5)
            for hit in hits[-2:]
            if hit.amount and (left := 1 - (now - hit.time_ms) / _FLASH_MS) > 0
        ]

    def _draw(self, *kinds: Sequence[Row]) -> None:
        first = 0
        for batch, rows in zip(self._batches, kinds, strict=True):
            if rows:
                batch.draw(first, len(rows))
                batch.node.reparent_to(self._root)
                first += len(rows)
        if first:
            self._table.rows(first)[:] = [row for rows in kinds for row in rows]
            self._table.send()


def shake(hits: Iterable[Hit], now: float) -> Vector:
    """The camera's heading, pitch and roll, in degrees."""
    strength = sum(hit.shake * max(1 - (now - hit.time_ms) / _SHAKE_MS, 0) ** 2 for hit in hits)
    degrees = min(strength, 1) * _SHAKE_DEGREES
    return degrees * math.sin(now / 13), degrees * math.sin(now / 9.7), degrees * math.sin(now / 17)


def _is_marked(one: Combatant, fight: Fight) -> bool:
    if not one.alive:
        return one.figure.fade > 0
    targeted = one.figure.key == fight.you.target
    return one.health < 1 or one.poise < 1 or one.rank == "boss" or targeted


def _dimmed(rgb: Vector, gain: float) -> Vector:
    return rgb[0] * gain, rgb[1] * gain, rgb[2] * gain


def _colour(hit: Hit) -> Vector:
    if hit.on_player and hit.kind in ("hit", "critical"):
        return _HURT
    colour = _KINDS.get(hit.kind) or _ELEMENTS.get(hit.element)
    return paint(colour).rgb if colour else _PLAIN


def _struck(hit: Hit, staging: Staging) -> Vector:
    x, y, z = staging.at(hit.x, hit.y, hit.z)
    return x, y, z + _CHEST


def _scatter(hit: Hit) -> float:
    """From 0 to 1, and the same whenever the hit is drawn."""
    return (hit.time_ms * 0.618034 + hit.x * 0.377 + hit.y * 0.713) % 1


def _warning(one: Windup, frame: Frame, staging: Staging) -> Row:
    cell, slope = staging.site.cell, [0.0, 0.0]
    if land := frame.land:
        x, y, step = round(one.x * UNIT), round(one.y * UNIT), max(round(one.reach * UNIT / 2), 1)
        slope = [
            (land.height(x + dx, y + dy) - land.height(x - dx, y - dy)) / (2 * step)
            for dx, dy in ((step, 0), (0, -step))
        ]
    width = one.width * cell if one.shape == "box" else math.radians(one.width)
    return (
        *staging.at(one.x, one.y, one.z), math.radians(-one.facing),
        one.reach * cell, one.inner * cell, width, one.progress,
        *slope, _SHAPES.index(one.shape), one.hostile,
    )  # fmt: skip


def _sparks(hits: Sequence[Hit], now: float, staging: Staging) -> Iterator[Row]:
    for hit in hits:
        if (age := (now - hit.time_ms) / _SPARK_MS) < 1 and hit.kind != "dodged":
            power = 1.0 if hit.kind in ("hit", "guarded") else 1.7
            heading = math.radians(-hit.heading + 180 * (hit.kind in ("guarded", "perfect")))
            at = _struck(hit, staging)
            yield *at, age, heading, power, _scatter(hit), 0, *_colour(hit), 0


def _sand(marked: Sequence[Combatant], staging: Staging) -> Iterator[Row]:
    for one in marked:
        if (figure := one.figure).fade:
            at, spread = staging.at(figure.x, figure.y, figure.z), one.radius * staging.site.cell
            yield *at, figure.fade, 0, spread + 0.25, figure.x % 1, 1, *_SAND, 0


@lru_cache(maxsize=256)
def _stature(id_: str, model: Model | None, rank: int) -> float:
    models: Mapping[str, Model] = {id_: model} if model else {}
    look = look_of(Figure("", None, 0, 0, 0, 0, model=id_, rank=rank), models)
    return body_of(look).height * look.scale


def _bars(marked: Sequence[Combatant], frame: Frame, staging: Staging) -> Iterator[Row]:
    for one in marked:
        if one.alive:
            figure, colour = one.figure, paint(_BAR_COLOURS[one.rank]).rgb
            x, y, z = staging.at(figure.x, figure.y, figure.z)
            z += _stature(figure.model, frame.models.get(figure.model), figure.rank) + 0.25
            yield x, y, z, _BAR, one.health, one.poise, _BAR_WIDTHS[one.rank], 0, *colour, 1
            if frame.fight and figure.key == frame.fight.you.target:
                bob = 0.026 + 0.003 * math.sin(staging.seconds * 6)
                yield x, y, z, GLYPHS["pointer"], 0, bob, 0.032, 0, *_SAND, 1


def _numbers(hits: Sequence[Hit], now: float, staging: Staging) -> Iterator[Row]:
    for hit in hits:
        age, side = (now - hit.time_ms) / _NUMBER_MS, _scatter(hit) * 2 - 1
        names = [_SIGNS[hit.kind]] if hit.kind in _SIGNS else []
        names += str(max(round(hit.amount), 1)) * (hit.amount > 0)
        size = 0.05 if hit.kind in ("hit", "guarded", "dodged") else 0.07
        size *= 1 + 0.7 * max(1 - age * 8, 0) ** 2
        flown, opacity = 1 - (1 - age) ** 3, min((1 - age) * 4, 1)
        widths = [size * (0.5 if len(name) == 1 else 0.8) for name in names]
        left, at = side * 0.07 * flown - sum(widths) / 2, _struck(hit, staging)
        for name, width in zip(names, widths, strict=True):
            up = 0.04 + flown * (0.1 - 0.03 * abs(side))
            yield *at, GLYPHS[name], left + width / 2, up, size, 0, *_colour(hit), opacity
            left += width
