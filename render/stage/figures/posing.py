"""From what a figure is doing to its pose. Clips are sampled into a table, and blended in bulk."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import sin
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from render.frame import Act, Figure
from render.stage.figures import moves
from render.stage.figures.keys import numbers, solved
from render.stage.figures.loops import GAITS, LOOPS, gait_number
from render.stage.figures.skeleton import BONES, Singles

_STEPS = 72
"""The samples of a clip, less one. A move's keys fall on samples."""
_MOVES = {**moves.UPRIGHT, **{f"low {name}": move for name, move in moves.LOW.items()}}
_SLOTS = {name: index * (_STEPS + 2) for index, name in enumerate((*LOOPS, *_MOVES))}
_TABLE = np.zeros((len(_SLOTS) * (_STEPS + 2), len(BONES), 4), np.float32)

_ARM = ("clavicle", "arm", "forearm", "hand")
_RIGHT_ARM = tuple(f"right {bone}" for bone in _ARM)
_ARMS = (*_ARM, *_RIGHT_ARM)
_GROUPS = (tuple(BONES), (*_ARMS, "torso", "neck", "head"), _ARMS, _RIGHT_ARM, (*_ARM, "head"))
_ALL, _UPPER, _BOTH_ARMS, _WIELDING, _GESTURING = range(len(_GROUPS))
_MASKS = np.array([[bone in group for bone in BONES] for group in _GROUPS], np.float32)

_MANNERS = {"eat": (2.9, _UPPER), "work": (1.05, _UPPER), "play": (2.4, _UPPER)}
_MANNERS["carry"] = (1, _BOTH_ARMS)
"""By pose, the seconds of its cycle and the bones that it takes."""
LYING = ("lie", "dead")
_IDLE_SECONDS, _TALK_SECONDS = 9, 4
_TAKING_UP_MS = 120
_QUICK_MS, _WOUND = 160, 0.4
"""A wind-up so short starts so far in, or a combo would pass through the idle pose each time."""
_RUNNING = 3.2
"""Leg lengths a second."""
_MOST_CYCLES = 5.5
"""A second. Small legs slip rather than blur."""

Layer = tuple[float, float, float]
"""A row of the table, its weight, and the bones that it takes."""
_NOTHING: Layer = (0, 0, 0)
LAYERS = 4
_LAYER_NUMBERS = np.arange(LAYERS)


class Carriage(NamedTuple):
    """How a body moves."""

    rest: str = "idle"
    low: bool = False
    """On all fours."""
    drift: str = ""
    """For a body without legs, the clip that stands in for every gait."""


@cache
def _slot(clip: str) -> int:
    """Where a clip's rows start. It is sampled when first needed."""
    if clip in LOOPS:
        rows = numbers([LOOPS[clip](step % _STEPS / _STEPS) for step in range(_STEPS + 2)])
    else:
        times, keys = zip(*_MOVES[clip].keys, strict=True)
        along = np.interp(np.arange(_STEPS + 2) * 3 / _STEPS, times, range(len(times)))
        before = np.minimum(along.astype(int), len(times) - 2)
        share, start = along - before, np.array(times)[before]
        # A blow gathers speed up to its contact and loses it afterwards.
        smooth = share * share * (3 - 2 * share)
        share = np.where(start == moves.RELEASE, share**1.5, smooth)
        share = np.where(start == 1, 1 - (1 - along + before) ** 1.6, share)[:, None]
        known = numbers(keys)
        rows = known[before] * (1 - share) + known[before + 1] * share
    _TABLE[_SLOTS[clip] : _SLOTS[clip] + len(rows)] = solved(rows)
    return _SLOTS[clip]


def progress(act: Act) -> float:
    """From 0 to 3, one for each phase."""
    ms = max(act.ms, 0)
    for index, length in enumerate(act.phases):
        if ms < length:
            start = _WOUND if index == 0 and length < _QUICK_MS else 0
            return index + start + (1 - start) * ms / length
        ms -= length
    return 3


def move_of(act: Act, carriage: Carriage) -> moves.Move:
    return (moves.LOW if carriage.low else moves.UPRIGHT)[act.clip]


def layers(
    figure: Figure,
    carriage: Carriage,
    grip: str,
    legs_a_second: float,
    seconds: float,
    cadence: float = 0,
) -> tuple[float, ...]:
    """The legs' clip, then how the hands are busy, then speech, then the act.

    A gait's phase is the time times its rate, so it jumps when the rate changes. One whose speed
    keeps changing is given a `cadence`, and alters only the length of its steps.
    """
    manner = speech = acted = _NOTHING
    clip, cycles = carriage.rest, 1 / _IDLE_SECONDS
    if legs_a_second and carriage.drift:
        clip = carriage.drift
    elif legs_a_second:
        number = gait_number(legs_a_second / cadence if cadence else 0.9 * legs_a_second**0.75)
        cycles = cadence or min(legs_a_second / GAITS[number].stride, _MOST_CYCLES)
        clip = f"trot {number}" if carriage.low else f"gait {number}"
    elif figure.pose in ("sit", "eat", "rest"):
        clip = "rest" if figure.pose == "rest" else "sit"
    elif figure.pose in LYING:
        clip = "lie"
    if figure.pose in _MANNERS:
        period, bones = _MANNERS[figure.pose]
        manner = _looped(figure.pose, seconds / period), 1, bones
    elif grip and figure.pose not in LYING:
        running = grip == "hold upright" and legs_a_second > _RUNNING
        manner = _slot("hold slanted" if running else grip), 0.8 if running else 1, _WIELDING
    if figure.talking and figure.pose not in ("carry", "play"):
        speech = _looped("talk", seconds / _TALK_SECONDS), 1, _GESTURING
    if figure.act:
        acted = act_layer(figure.act, progress(figure.act), carriage, legs_a_second > 0)
    return _looped(clip, seconds * cycles), 1, _ALL, *manner, *speech, *acted


def act_layer(act: Act, at: float, carriage: Carriage, moving: bool) -> Layer:
    move = move_of(act, carriage)
    if move.held and not move.whole:
        at = min(max(act.ms, 0) / min(act.phases[0] or _TAKING_UP_MS, 2 * _TAKING_UP_MS), 1)
        at -= (at == 1 and act.clip == "charge") * 0.07 * (1 + sin(act.ms / 11))
    weight = min(at * 4, 1) if move.keys[0][1] != move.keys[1][1] else 1
    if not move.held:
        weight = min(weight, (3 - at) * 1.6)
    slot = _slot(f"low {act.clip}" if carriage.low else act.clip)
    return slot + at * (_STEPS / 3), weight, _UPPER if moving and not move.whole else _ALL


def _looped(clip: str, cycles: float) -> float:
    return _slot(clip) + cycles % 1 * _STEPS


def stroke_layers(
    act: Act, moments: Sequence[float], carriage: Carriage, moving: bool
) -> list[Layer]:
    """`act_layer` for moments from the release to the end of the stroke."""
    contact, weight, bones = act_layer(act, 1, carriage, moving)
    return [(contact + (at - 1) * (_STEPS / 3), weight, bones) for at in moments]


def blended(stacks: ArrayLike) -> Singles:
    """The pose that each stack of `layers` gives."""
    stack = np.reshape(stacks, (-1, LAYERS, 3)).swapaxes(0, 1)
    layer, figure = stack[..., 1].nonzero()
    places, weights, groups = stack[layer, figure].T
    rows = places.astype(int)
    samples: Singles = _TABLE.take(rows, axis=0)
    between = (places - rows).astype(np.float32)[:, None, None]
    samples += (_TABLE.take(rows + 1, axis=0) - samples) * between
    shares = _MASKS.take(groups.astype(int), axis=0) * weights.astype(np.float32)[:, None]
    ends = layer.searchsorted(_LAYER_NUMBERS, "right").tolist()
    poses = samples[: ends[0]]
    for start, end in pairwise(ends):
        if start < end:
            who, over, share = figure[start:end], samples[start:end], shares[start:end]
            under = poses.take(who, axis=0)
            # Of a turn's two quaternions, the nearer. The first row is a shift, and no turn.
            signed = np.copysign(share, np.einsum("nbi,nbi->nb", under, over))
            signed[:, 0] = share[:, 0]
            poses[who] = under * (1 - share)[..., None] + over * signed[..., None]
    return poses
