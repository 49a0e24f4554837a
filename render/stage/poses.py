"""The angles of a person's joints, as a function of what they are doing and the time."""

import math
from typing import NamedTuple

from domain.space.look import Outfit
from render.frame import Figure
from render.stage.paint import Vector
from render.stage.people import HIP, scale_of

_SEAT = 0.55
"""Metres from the floor to a sitter's hips."""


class Pose(NamedTuple):
    lift: float
    angles: dict[str, Vector]
    """Each joint's heading, pitch and roll, in degrees."""
    shown: frozenset[str]
    """Those of `people.EXTRAS` that can be seen."""


def pose(figure: Figure, outfit: Outfit, seconds: float) -> Pose:
    """`seconds` should be offset for each person, so that a crowd does not breathe in step."""
    lift, angles = _upright(figure, outfit, seconds)
    shown = {"skirt"}
    match figure.pose:
        case "sit" | "eat":
            lift += _SEAT - HIP * scale_of(outfit)
            angles |= _seated(figure, seconds)
            shown = {"lap", "spoon"} if figure.pose == "eat" else {"lap"}
        case "work":
            angles |= _working(seconds)
            shown.add("held" if outfit.holds != "nothing" else "rag")
        case "carry":
            angles |= {"left arm": (-8, -72, 0), "right arm": (8, -72, 0)}
            shown.add("tray")
        case "play":
            angles |= _playing(seconds)
            shown.add("lute")
        case _:
            shown.add("held")
    return Pose(lift, angles, frozenset(shown))


def _upright(figure: Figure, outfit: Outfit, seconds: float) -> tuple[float, dict[str, Vector]]:
    breath, walking = math.sin(seconds * 1.9), figure.speed > 0
    running = figure.speed > 7.5
    stride = math.sin(seconds * (19 if running else 13)) * walking
    swing, lean = (48 if running else 34) * stride, (10 if running else 4) * walking
    chat = math.sin(seconds * 5) * math.sin(seconds * 1.3) * figure.talking
    glance = 0 if walking or figure.talking else 16 * math.sin(seconds * 0.5) ** 3
    busy = outfit.holds != "nothing"
    return 0.05 * (1 - abs(stride)) * walking + 0.006 * breath, {
        "body": (swing * 0.12, lean, 0),
        "head": (glance, 5 * chat - 5, 2 * chat),
        "left arm": (0, swing * 0.9 - (38 + 18 * chat) * figure.talking, -9 - breath),
        "right arm": (0, -32 - swing * 0.2 if busy else -swing * 0.9, (16 if busy else 9) + breath),
        "left leg": (0, -swing, 0),
        "right leg": (0, swing, 0),
        "left shin": (0, max(-swing, 0) * 0.8, 0),
        "right shin": (0, max(swing, 0) * 0.8, 0),
        "cape": (0, 5 + 1.5 * breath + lean * 3 + 4 * abs(stride), 2 * math.sin(seconds * 1.4)),
    }


def _seated(figure: Figure, seconds: float) -> dict[str, Vector]:
    dangle = 5 * math.sin(seconds * 1.6)
    angles: dict[str, Vector] = {
        "left leg": (6, -82, 0),
        "right leg": (-6, -82, 0),
        "left shin": (0, 74 + dangle, 0),
        "right shin": (0, 74 - dangle, 0),
        "right arm": (14, -36, 0),
        "cape": (0, -2, 0),
    }
    if not figure.talking:
        angles["left arm"] = (-14, -36, 0)
    if figure.pose == "eat":
        bite = max(math.sin(seconds * 2.2), 0)
        angles |= {"right arm": (20 + 20 * bite, -58 - 42 * bite, 0), "left arm": (-10, -56, 0)}
        angles["head"] = (0, 10 - 12 * bite, 0)
    return angles


def _working(seconds: float) -> dict[str, Vector]:
    across, along = math.sin(seconds * 6), math.cos(seconds * 6)
    return {
        "body": (4 * across, 7, 0),
        "head": (0, 8, 0),
        "left arm": (-12, -46, 0),
        "right arm": (12 + 16 * across, -56 + 9 * along, 0),
    }


def _playing(seconds: float) -> dict[str, Vector]:
    sway = math.sin(seconds * 2.6)
    return {
        "body": (7 * sway, -2, 2.5 * sway),
        "head": (-6 * sway, -12, 7 * sway),
        "left arm": (26 + 5 * math.sin(seconds * 3.1), -78, 0),
        "right arm": (30, -46 + 8 * math.sin(seconds * 15.6), 0),
        "right leg": (0, -8 * max(math.sin(seconds * 5.2), 0), 0),
    }
