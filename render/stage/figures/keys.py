"""A pose as an animator would describe it, and the turns of the bones that give it."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from render.stage.figures.skeleton import BONES, INVERSE, about, product
from render.stage.paint import Floats, Vector

_X, _Y, _Z = range(3)
_HIP = 0.135
"""From the spine to a hip, in leg lengths."""
_CLEARANCE = 11
"""Degrees by which a hanging arm stands off from the body."""


class Key(NamedTuple):
    """Angles are in degrees, and lengths in legs, so that one key fits every body.

    The three angles of a part of the spine turn it left, bow it, and lean it left.
    """

    shift: Vector = (0, 0, -0.015)
    """Of the hips: left, forward and up. The feet stay where they are."""
    hips: Vector = (0, 0, 0)
    chest: Vector = (0, 0, 0)
    neck: Vector = (0, 0, 0)
    head: Vector = (0, 0, 0)
    right: Vector = (0, 6, 0.975)
    """From the shoulder to the hand: outwards, raised from hanging, and the share of full reach."""
    left: Vector = (0, 6, 0.975)
    blade: Vector = (0, 20, 0)
    """What the right hand holds, as the chest sees it: outwards, down from upright, and twisted."""
    off_hand: Vector = (0, 20, 0)
    right_foot: Vector = (0, 0, 0.02)
    """Forward, up and outwards."""
    left_foot: Vector = (0, 0, 0.02)
    toes: tuple[float, float] = (0, 0)
    """How far down the right and the left point."""
    cape: Vector = (3, 0, 0)
    """Lifted at the shoulders, lifted half way down, and swung left."""
    whole: Vector = (0, 0, 0)
    """Turns everything about the hips, feet included."""
    rise: float = 0
    """Lifts everything."""


_WIDTHS = [np.size(part) for part in Key()]
_COLUMNS = {
    name: slice(end - width, end)
    for name, width, end in zip(Key._fields, _WIDTHS, accumulate(_WIDTHS), strict=True)
}


def numbers(keys: Sequence[Key]) -> Floats:
    """A row for each key. Rows may be blended."""
    return np.array([[*chain(*key[:-1]), key.rise] for key in keys], float)


def solved(rows: Floats) -> Floats:
    """The poses of `skeleton.skin_matrices`."""
    key = {name: rows[:, columns].T for name, columns in _COLUMNS.items()}
    poses = np.zeros((len(rows), len(BONES), 4))
    spine = np.stack([key[name] for name in ("hips", "whole", "chest", "neck", "head")], axis=1)
    hips, whole, chest, neck, head = product(*map(about, (_Z, _X, _Y), spine))
    shift = key["shift"].T * (1, -1, 1)
    poses[:, 0, :3] = shift + key["rise"].T * (0, 0, 1)
    turns = {
        "pelvis": product(whole, hips),
        "torso": chest,
        "neck": neck,
        "head": head,
        "cape": product(about(_X, key["cape"][0]), about(_Y, -key["cape"][2])),
        "hem": product(about(_X, key["cape"][1]), about(_Y, -key["cape"][2])),
    }
    for name, turn in turns.items():
        poses[:, BONES[name]] = turn

    def both(left: str, right: str) -> Floats:
        return np.stack([key[left], key[right]], axis=1)

    limbs = _arms(both("left", "right"), both("off_hand", "blade"))
    limbs |= _legs(both("left_foot", "right_foot"), key["toes"][::-1], shift, hips)
    for name, (left, right) in limbs.items():
        poses[:, BONES[name]], poses[:, BONES[f"right {name}"]] = left, right
    return poses


_SIDE = np.array([[1.0], [-1.0]])


def _arms(arm: Floats, held: Floats) -> dict[str, Floats]:
    out, raised, reach = arm
    half = np.degrees(np.arccos(np.clip(reach, 0, 1)))
    shrug = about(_Y, -_SIDE * np.maximum(raised - 70, 0) * 0.14)
    clear = about(_Y, -_SIDE * _CLEARANCE)
    upper = product(about(_Z, _SIDE * out), about(_X, -raised), clear, about(_X, half))
    elbow = about(_X, -2 * half)
    grip = product(about(_Z, _SIDE * held[0]), about(_X, held[1]), about(_Z, -_SIDE * held[2]))
    return {
        "clavicle": shrug,
        "arm": product(shrug * INVERSE, upper),
        "forearm": elbow,
        "hand": product(product(upper, elbow) * INVERSE, grip),
    }


def _legs(foot: Floats, toes: Floats, shift: Floats, hips: Floats) -> dict[str, Floats]:
    forward, up, out = foot
    way = np.stack([0 * up, _SIDE * (_HIP + out), -forward, up - 1], axis=-1)
    way[..., 1:] -= shift
    _, x, y, z = np.moveaxis(product(hips * INVERSE, way, hips), -1, 0)
    x = x - _SIDE * _HIP
    length = np.maximum(np.sqrt(x * x + y * y + z * z), 0.05)
    half = np.degrees(np.arccos(np.minimum(length, 1)))
    swing, splay = np.degrees(np.arctan2(y, -z)), np.degrees(np.arcsin(x / length))
    thigh = product(about(_X, swing), about(_Y, -splay), about(_X, -half))
    knee = about(_X, 2 * half)
    ankle = product(product(hips, thigh, knee) * INVERSE, about(_X, toes))
    return {"thigh": thigh, "shin": knee, "foot": ankle}
