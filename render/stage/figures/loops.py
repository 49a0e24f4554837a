"""Clips that repeat. Each gives the key at a share of its cycle."""

from cmath import polar
from collections.abc import Callable, Mapping
from functools import partial
from math import cos, log, pi, sin, sqrt, tau
from typing import NamedTuple

from render.frame import eased
from render.stage.figures.keys import Key


class Gait(NamedTuple):
    stride: float
    """How far the body goes in a cycle, in legs."""
    stroke: float
    """How far it goes while one foot is down."""
    duty: float
    """The share of the cycle for which that is."""
    effort: float


def _gait(stride: float) -> Gait:
    stroke = min(0.58 * stride, 0.88 + 0.03 * stride)
    return Gait(stride, stroke, stroke / stride, min(max((stride - 1.3) / 3.3, 0), 1))


_SHORTEST, _LONGER = 0.4, 1.13
GAITS = tuple(_gait(_SHORTEST * _LONGER**number) for number in range(24))
"""From a shuffle to a sprint."""


def gait_number(stride: float) -> int:
    return min(max(round(log(stride / _SHORTEST, _LONGER)), 0), len(GAITS) - 1)


def _footfall(gait: Gait, at: float) -> tuple[float, float, float]:
    """Forward, up, and how far the toes point down. The foot lands at 0."""
    at %= 1
    if at <= gait.duty:
        return gait.stroke * (0.5 - at / gait.duty), 0, 0
    gone = (at - gait.duty) / (1 - gait.duty)
    overshoot = -sin(gone * tau) * 0.3 * gait.effort
    lift = sin(pi * gone**0.75) * (0.13 + 0.42 * gait.effort)
    toes = sin(pi * gone) * (1 - gone * 1.3) * (70 + 60 * gait.effort)
    return gait.stroke * (eased(gone, 1) - 0.5) + overshoot, lift, toes


def _hip_height(gait: Gait, at: float) -> float:
    """Low enough for a leg to reach both ends of its stroke. A walk vaults, and a run bounds."""
    lowest = sqrt(1 - (gait.stroke / 2) ** 2) - 1.005
    if gait.duty > 0.5:
        return lowest * (1 - 0.8 * sin(pi * max(at % 0.5 - gait.duty + 0.5, 0) / (1 - gait.duty)))
    step = at % 0.5
    if step < gait.duty:
        return lowest - 0.02 * sin(pi * step / gait.duty)
    return lowest + 0.11 * gait.effort * sin(pi * (step - gait.duty) / (0.5 - gait.duty))


def _stride(gait: Gait, at: float) -> Key:
    right, left, effort = _footfall(gait, at), _footfall(gait, at + 0.5), gait.effort
    swing = cos(tau * (at + 0.08 * effort))
    arm, bent = 26 * gait.stroke + 30 * effort, 0.96 - 0.3 * effort
    flutter = sin(2 * tau * at)
    return Key(
        shift=(-0.02 * sin(tau * at), 0, _hip_height(gait, at)),
        hips=(0, 2 + 5 * effort, 0),
        chest=(-(6 + 10 * effort) * swing, 2 + 10 * effort, 0),
        head=((5 + 8 * effort) * swing, -3 - 11 * effort, 0),
        right=(4, 10 + 12 * effort - arm * swing, bent),
        left=(4, 10 + 12 * effort + arm * swing, bent),
        right_foot=(*right[:2], -0.02),
        left_foot=(*left[:2], -0.02),
        toes=(right[2], left[2]),
        cape=(10 + 32 * effort + 4 * flutter, 6 + (6 + 12 * effort) * cos(2 * tau * at), 5 * swing),
    )


def _trot(gait: Gait, at: float) -> Key:
    height = _hip_height(gait, at)
    right, left = _footfall(gait, at), _footfall(gait, at + 0.5)
    return Key(
        shift=(0, 0, height),
        neck=(0, 6 * gait.effort + 3 * sin(2 * tau * at), 0),
        head=(0, 14 * gait.effort, 0),
        right=foreleg(*left[:2], height),
        left=foreleg(*right[:2], height),
        blade=(0, left[2], 0),
        off_hand=(0, right[2], 0),
        right_foot=(*right[:2], 0),
        left_foot=(*left[:2], 0),
        toes=(right[2], left[2]),
        cape=(8 * sin(2 * tau * at), 10 * cos(2 * tau * at), 8 * sin(tau * at)),
    )


def foreleg(forward: float, up: float, height: float) -> tuple[float, float, float]:
    """The arm that puts a paw there, under shoulders that are shifted up by `height`."""
    reach, angle = polar(complex(1 + height - up, forward))
    return 0, angle * 180 / pi, reach


def _idle(at: float) -> Key:
    breath, sway = sin(3 * tau * at), sin(tau * at)
    return Key(
        shift=(0.035 * sway, 0, -0.022 + 0.006 * breath),
        hips=(0, 0, -2 * sway),
        chest=(2 * sway, -1.2 * breath, 3 * sway),
        head=(24 * sin(tau * at + 1) ** 5, -4 + breath, -2 * sway),
        right=(20, 7 + breath, 0.965),
        left=(20, 7 + breath, 0.965),
        right_foot=(-0.04, 0, 0.04),
        left_foot=(0.05, 0, 0.04),
        cape=(4 + 1.5 * breath, 3 * cos(3 * tau * at), 2 * sin(2 * tau * at)),
    )


def _prowl(at: float) -> Key:
    breath = sin(4 * tau * at)
    height = -0.07 + 0.015 * breath
    return Key(
        shift=(0, 0, height),
        neck=(18 * sin(tau * at) ** 3, 2 * breath, 0),
        head=(0, 7 + 4 * breath, 0),
        right=foreleg(0.05, 0, height),
        left=foreleg(-0.05, 0, height),
        blade=(0, 0, 0),
        off_hand=(0, 0, 0),
        cape=(0, 5 * breath, 14 * sin(3 * tau * at)),
    )


def _hover(lean: float, at: float) -> Key:
    bob = sin(3 * tau * at)
    return Key(
        whole=(0, lean + 2 * cos(3 * tau * at), 3 * sin(tau * at)),
        head=(10 * sin(tau * at), 6 - lean, 0),
        left=(25, 38 + 5 * bob, 0.85),
        right=(25, 38 - 5 * bob, 0.85),
        cape=(5 + lean + 4 * bob, 9 * cos(6 * tau * at), 6 * sin(2 * tau * at)),
        rise=0.07 * bob,
    )


def _sit(at: float) -> Key:
    dangle = 0.05 * sin(2 * tau * at)
    return _idle(at)._replace(
        shift=(0, 0, 0),
        hips=(0, 0, 0),
        right=(-16, 34, 0.9),
        left=(-16, 34, 0.9),
        right_foot=(0.52 + dangle, 0.45, 0.02),
        left_foot=(0.52 - dangle, 0.45, 0.02),
        cape=(0, 0, 0),
    )


def _rest(at: float) -> Key:
    arm = (4, 62, 0.9)
    return _idle(at)._replace(
        shift=(0, 0, -0.95),
        hips=(0, -14, 0),
        chest=(0, 26 + sin(3 * tau * at), 0),
        right=arm,
        left=arm,
        right_foot=(0.6, 0, 0.1),
        left_foot=(0.7, 0, 0.1),
        cape=(14, 50, 0),
    )


def _lie(at: float) -> Key:
    arm = (-50, 36, 0.72)
    chest = (0, 1.5 * sin(2 * tau * at), 0)
    return Key(chest=chest, right=arm, left=arm, cape=(-8, 0, 0), whole=(0, -88, 0), rise=-0.92)


def _eat(at: float) -> Key:
    bite = max(sin(tau * at), 0) ** 2
    return Key(
        head=(0, 10 - 12 * bite, 0),
        right=(-20 - 25 * bite, 62 + 42 * bite, 0.85 - 0.3 * bite),
        blade=(-70 - 60 * bite, 85, 0),
        left=(-14, 60, 0.82),
    )


def _work(at: float) -> Key:
    across, along = sin(tau * at), cos(tau * at)
    return Key(
        chest=(6 * across, 14, 0),
        head=(0, 8, 0),
        left=(-14, 58, 0.85),
        right=(-12 + 20 * across, 68, 0.86 + 0.1 * along),
    )


def _play(at: float) -> Key:
    sway = sin(tau * at)
    return Key(
        chest=(8 * sway, -3, 4 * sway),
        head=(-6 * sway, -10, 8 * sway),
        left=(8 + 5 * sin(2 * tau * at), 72, 0.72),
        right=(-38, 44 + 8 * sin(6 * tau * at), 0.8),
    )


def _talk(at: float) -> Key:
    beat = sin(4 * tau * at) * sin(tau * at)
    return Key(head=(3 * beat, 5 * beat - 4, 3 * beat), left=(26 + 14 * beat, 48 + 12 * beat, 0.74))


def _fixed(key: Key) -> Callable[[float], Key]:
    return lambda _: key


LOOPS: Mapping[str, Callable[[float], Key]] = {
    **{f"gait {number}": partial(_stride, gait) for number, gait in enumerate(GAITS)},
    **{f"trot {number}": partial(_trot, gait) for number, gait in enumerate(GAITS)},
    "idle": _idle,
    "prowl": _prowl,
    "hover": partial(_hover, 0),
    "glide": partial(_hover, 16),
    "still": _fixed(Key()),
    "sit": _sit,
    "rest": _rest,
    "lie": _lie,
    "eat": _eat,
    "work": _work,
    "play": _play,
    "talk": _talk,
    "carry": _fixed(Key(right=(-6, 64, 0.84), left=(-6, 64, 0.84))),
    "hold upright": _fixed(Key(right=(48, 52, 0.8), blade=(70, 7, 0))),
    "hold slanted": _fixed(Key(right=(30, 26, 0.82), blade=(14, 42, 0))),
    "hold low": _fixed(Key(right=(36, 20, 0.9), blade=(28, 128, 0))),
}
