"""Every person, monster and echo of a frame: posed together, and drawn by instances."""

import math
import zlib
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from domain.space.models import Model
from render.frame import Figure, Frame
from render.stage.budget import Budget
from render.stage.figures import posing
from render.stage.figures.bodies import Body, body_of, skin_of
from render.stage.figures.drawing import HEADER, TRAIL_STEPS, Batch, Instances
from render.stage.figures.gear import GEAR, in_hand
from render.stage.figures.looks import is_rigged, look_of, model_id
from render.stage.figures.moves import RELEASE
from render.stage.figures.skeleton import BONES, Singles, skin_matrices
from render.stage.mesh import Light
from render.stage.paint import WARM, Vector
from render.stage.pipeline import Pipeline
from render.stage.staging import Staging

_SEAT = 0.56
"""Metres from the floor to a sitter's hips."""
_FINE_PIXELS, _LEAST_PIXELS = 44, 3
"""The heights on screen below which a figure is drawn coarsely, and not at all."""
_MOST_FINE, _MOST_TRAILS, _MOST_ROLES = 24, 6, 512
_SHADOW_MARGIN = 2.5
"""Metres beyond the picture's edge from which a figure may still reach into it."""
_AILMENTS = {"": 0, "chill": 1, "burn": 2, "poison": 3}
_TRAIL_SPAN, _TRAIL_END = 0.9, 2.5
"""In phases of an act."""
_HAND = BONES["right hand"]


_Cut = tuple[str, bool, bool]
"""What is held, whether the mesh is fine, and whether it is an echo's."""


class _Role:
    """A look, with the meshes that have been built for it."""

    def __init__(self, body: Body) -> None:
        self.body, self.scale = body, body.look.scale
        self.height = body.height * self.scale
        self.joints = body.joints.astype(np.float32)
        self.batches: dict[_Cut, Batch] = {}


class _Seen(NamedTuple):
    depth: float
    figure: Figure
    role: _Role
    at: Vector
    ghost: bool


class Troupe:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._instances = pipeline, Instances(pipeline)
        self._models: Mapping[str, Model] = {}
        self._roles: dict[Hashable, _Role] = {}
        self._has_built = False
        """In this frame."""

    def height(self, figure: Figure) -> float:
        """Metres to the top of its hat, for a figure of the frame on show."""
        return self._role(figure).height

    def show(self, frame: Frame, echoes: Sequence[Figure], staging: Staging) -> list[Light]:
        """Returns the light of what they carry."""
        if frame.models is not self._models and frame.models != self._models:
            self._roles.clear()
        self._models = frame.models
        figures = [*filter(is_rigged, frame.figures), *[frame.player] * frame.player_here]
        figures += (one.figure for one in (frame.fight.fighters if frame.fight else ()))
        pixels = self._pipeline.size[1] / 2 / math.tan(math.radians(staging.shot.fov / 2))
        seen = self._in_view(figures, echoes, staging, pixels)
        groups: dict[Batch, list[tuple[_Seen, str]]] = {}
        self._has_built = False
        for index, one in enumerate(seen):
            figure, role = one.figure, one.role
            held = in_hand(role.body.look.holds, figure.pose, figure.act.clip if figure.act else "")
            fine = index < _MOST_FINE and role.height * pixels > _FINE_PIXELS * one.depth
            budget = None if figure is frame.player else staging.budget
            if batch := self._batch(role, (held, fine, one.ghost), budget):
                groups.setdefault(batch, []).append((one, held))
        drawn = [member for members in groups.values() for member in members]
        if not drawn:
            self._instances.clear()
            return []
        rows = [_row(one, held, frame.time_ms, staging.site.cell) for one, held in drawn]
        joints = [one.role.joints for one, _ in drawn]
        striking = [index for index, (one, _) in enumerate(drawn) if _has_trail(one)]
        for index in sorted(striking, key=lambda index: drawn[index][0].depth)[:_MOST_TRAILS]:
            rows += _trail(*drawn[index], rows[index])
            joints += [joints[index]] * TRAIL_STEPS
        table = np.fromiter(chain.from_iterable(rows), float).reshape(len(rows), -1)
        poses = posing.blended(table[:, -3 * posing.LAYERS :])
        places = table[:, HEADER : HEADER + 6].astype(np.float32)
        matrices = skin_matrices(poses, np.array(joints), places)
        counts = [(batch, len(members)) for batch, members in groups.items()]
        self._instances.show(table[:, :HEADER], matrices, counts)
        return [
            _light(one.role.body, held, matrices[index, _HAND])
            for index, (one, held) in enumerate(drawn)
            if GEAR[held].shine and not one.ghost
        ]

    def _role(self, figure: Figure) -> _Role:
        key = figure.entity and figure.entity.id, model_id(figure), figure.worn, figure.rank
        if (role := self._roles.get(key)) is None:
            if len(self._roles) >= _MOST_ROLES:
                del self._roles[next(iter(self._roles))]
            role = self._roles[key] = _Role(body_of(look_of(figure, self._models)))
        return role

    def _batch(self, role: _Role, cut: _Cut, budget: Budget | None) -> Batch | None:
        """A frame always builds one mesh. Out of time for more, another of the role stands in."""
        if cut not in role.batches:
            held, fine, ghost = cut
            if self._has_built and budget and not budget.allows():
                return next((one for key, one in role.batches.items() if key[2] == ghost), None)
            self._has_built = True
            role.batches[cut] = self._instances.batch(skin_of(role.body, held, fine), ghost)
        return role.batches[cut]

    def _in_view(
        self, figures: Sequence[Figure], echoes: Sequence[Figure], staging: Staging, pixels: float
    ) -> list[_Seen]:
        """The nearest first."""
        camera, (width, height) = self._pipeline.camera, self._pipeline.size
        (rx, ry, rz), (fx, fy, fz), (ux, uy, uz) = (camera.get_mat().get_row3(i) for i in range(3))
        (ex, ey, ez), across, up = camera.get_pos(), width / 2 / pixels, height / 2 / pixels
        seen = []
        for index, figure in enumerate((*figures, *echoes)):
            role, at = self._role(figure), staging.at(figure.x, figure.y, figure.z)
            x, y, z, margin = at[0] - ex, at[1] - ey, at[2] - ez, role.height + _SHADOW_MARGIN
            depth = x * fx + y * fy + z * fz
            if (
                -margin < depth < role.height * pixels / _LEAST_PIXELS
                and abs(x * rx + y * ry + z * rz) < depth * across + margin
                and abs(x * ux + y * uy + z * uz) < depth * up + margin
            ):
                seen.append(_Seen(depth, figure, role, at, index >= len(figures)))
        return sorted(seen, key=lambda one: one.depth)


def _row(one: _Seen, held: str, time_ms: float, cell: float) -> tuple[float, ...]:
    """The header that `figure.glsl` reads, the place of `skin_matrices`, and the layers."""
    _, figure, role, (x, y, z), ghost = one
    body, scale, clip = role.body, role.scale, figure.act.clip if figure.act else ""
    # A crowd must not breathe, blink or step together.
    offset = zlib.crc32(figure.key.encode()) % 1000 / 50
    seconds = (time_ms if figure.held_ms is None else figure.held_ms) / 1000 + offset
    # Rounding in a motion's ends must not alter the gait's rate.
    speed = figure.speed and max(round(figure.speed * 4), 1) / 4
    pace = speed * cell / (body.leg * scale)
    cadence = 2.1 / role.height**0.7 if figure.model else 0
    shut = seconds % 3.7 < 0.13 or figure.pose in posing.LYING or clip in ("die", "stagger")
    speaking = figure.talking and seconds * 7 % 1 < 0.5 + 0.4 * math.sin(seconds * 2.3)
    speaking |= clip == "roar"
    seated = figure.pose in ("sit", "eat") and not pace
    lift = _SEAT - float(body.joints[BONES["thigh"], 2]) * scale if seated else 0
    shade = body.template.radius * scale * (1 - figure.fade) * (clip != "jump") * (not ghost)
    return (
        x, y, z, shade,
        figure.flash, _AILMENTS[figure.ailment], figure.fade, shut + 2 * speaking,
        x, y, z + lift, math.radians(90 - figure.facing), scale, body.leg,
        *posing.layers(figure, body.template.carriage, GEAR[held].grip, pace, seconds, cadence),
    )  # fmt: skip


def _has_trail(one: _Seen) -> bool:
    act = one.figure.act
    if act is None or not posing.move_of(act, one.role.body.template.carriage).trail:
        return False
    return RELEASE < posing.progress(act) < _TRAIL_END


def _trail(one: _Seen, held: str, row: tuple[float, ...]) -> list[tuple[float, ...]]:
    """The figure again at moments of its stroke so far, each headed by its blade and colour."""
    act, body = one.figure.act, one.role.body
    assert act is not None
    now, carriage = posing.progress(act), body.template.carriage
    first, last = max(now - _TRAIL_SPAN, RELEASE), min(now, 2)
    reach = max(GEAR[held].reach, 0.22) * body.template.gear
    head = (*body.joints[_HAND].tolist(), reach, *body.look.colours.glow.rgb)
    strength = min((_TRAIL_END - now) * 1.5, 1)
    moments = [first + (last - first) * step / (TRAIL_STEPS - 1) for step in range(TRAIL_STEPS)]
    start = (*head, strength, *row[HEADER:-3])
    return [
        start + layer
        for layer in posing.stroke_layers(act, moments, carriage, one.figure.speed > 0)
    ]


def _light(body: Body, held: str, hand: Singles) -> Light:
    gear = GEAR[held]
    x, y, z = body.joints[_HAND].tolist()
    x, y, z = (hand @ (x, y, z + gear.reach * body.template.gear, 1)).tolist()
    colour = body.look.colours.glow if held == "staff" else WARM
    return Light((x, y, z), (colour * gear.shine).rgb, 2 + 2 * gear.shine)
