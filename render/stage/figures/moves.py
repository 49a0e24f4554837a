"""Clips that happen once, as keys along an action's phases.

Time runs from 0 to 3: the wind-up ends at 1, the stroke at 2 and the recovery at 3. An action's
table stretches each phase, so the pose of contact always falls on its first active frame.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from render.stage.figures.keys import Key
from render.stage.figures.loops import foreleg

RELEASE = 0.75
"""When a wind-up is let go."""


class Move(NamedTuple):
    keys: tuple[tuple[float, Key], ...]
    whole: bool = False
    """It takes the legs, even from a figure that is moving."""
    held: bool = False
    """Its last key stays until the act ends."""
    trail: bool = False


READY = Key(
    shift=(0, 0, -0.08), chest=(0, 6, 0), right=(24, 36, 0.8), left=(20, 30, 0.75),
    blade=(10, 55, 0), right_foot=(-0.18, 0, 0.08), left_foot=(0.2, 0, 0.08), cape=(8, 4, 0),
)  # fmt: skip


def _pose(twist: float, bow: float, step: float, sink: float, **parts: Any) -> Key:
    """The body turned left, bowed, gone forward and sunk, with the eyes kept to the front."""
    stance: dict[str, Any] = {
        "shift": (0, step, -sink),
        "hips": (twist * 0.4, bow * 0.4, 0),
        "chest": (twist * 0.6, bow * 0.6, 0),
        "head": (-twist * 0.7, -bow * 0.6, 0),
        "left_foot": (0.22 + max(step, 0) * 1.2, 0, 0.1),
        "right_foot": (-0.24, 0, 0.12),
        "cape": (10 + max(step, 0) * 70, 10, twist * 0.2),
    }
    return READY._replace(**stance | parts)


def _blow(wound: Key, contact: Key, through: Key, rest: Key = READY, **flags: bool) -> Move:
    """The wind-up is reached early and held, so that it can be read."""
    times = (0, 0.5, RELEASE, 1, 1.625, 2.25, 3)
    keys = (rest, wound, wound, contact, through, through, rest)
    return Move(tuple(zip(times, keys, strict=True)), **flags)


def _hold(key: Key, rest: Key = READY) -> Move:
    return Move(((0, rest), (1, key), (3, key)), held=True)


def _jolt(key: Key, rest: Key) -> Move:
    return Move(((0, key), (1.25, key), (3, rest)))


_RAISED = _pose(
    -22, -16, -0.12, 0.08, right=(4, 168, 0.85), left=(-24, 150, 0.8), blade=(0, -62, 0)
)
_HEAVED = _pose(-48, -20, -0.2, 0.2, right=(20, 172, 0.8), left=(-40, 150, 0.8), blade=(10, -85, 0))
_CLEFT = _pose(10, 22, 0.26, 0.2, right=(-12, 100, 0.98), left=(-30, 88, 0.9), blade=(0, 60, 0))
_BURIED = _pose(14, 42, 0.32, 0.32, right=(-12, 80, 0.98), left=(-30, 72, 0.9), blade=(0, 56, 0))
_DRAWN_BACK = _pose(
    -52, 0, -0.14, 0.14, right=(92, 122, 0.82), left=(-10, 70, 0.8), blade=(140, 38, 70)
)
_ACROSS = _pose(56, 14, 0.24, 0.2, right=(-48, 62, 0.92), left=(70, 40, 0.8), blade=(-82, 104, 70))
_LEVEL = _pose(4, 12, 0.22, 0.18, right=(4, 92, 1), left=(50, 36, 0.8), blade=(4, 78, 90))
_PIERCED = _pose(42, 16, 0.42, 0.26, right=(42, 100, 1), left=(100, 50, 0.9), blade=(42, 78, 0))
_WIDE = _pose(
    0, 8, 0, 0.2, right=(70, 88, 1), left=(80, 76, 1), blade=(70, 88, 90), cape=(55, 20, 0)
)
_DRAWN = _pose(-62, 0, 0, 0.08, left=(52, 92, 1), off_hand=(62, 0, 0), right=(-64, 104, 0.36))
_LOOSED = _DRAWN._replace(right=(10, 108, 0.45))
_CROUCH = _pose(0, 26, 0, 0.34, right=(30, -16, 0.9), left=(30, -16, 0.9))
_TUCKED = Key(
    shift=(0, 0, 0), chest=(0, 52, 0), head=(0, 34, 0), right=(-10, 60, 0.55), left=(-10, 60, 0.55),
    blade=(80, 90, 0), right_foot=(0.2, 0.7, 0), left_foot=(0.24, 0.72, 0), toes=(50, 50),
    cape=(-4, -30, 0), rise=-0.38,
)  # fmt: skip
_LEAP = Key(
    chest=(0, -4, 0), right=(50, 60, 0.85), left=(40, 125, 0.8), right_foot=(-0.3, 0.12, 0),
    left_foot=(0.3, 0.5, 0), toes=(50, 20), cape=(6, -8, 0),
)  # fmt: skip
_FALL = _LEAP._replace(
    chest=(0, 10, 0), left=(70, 85, 0.9), right_foot=(-0.12, 0.24, 0.04),
    left_foot=(0.2, 0.08, 0.04), cape=(58, 30, 0),
)  # fmt: skip
_REELING = _pose(
    16, -30, -0.22, 0.16, head=(10, -16, 8), right=(70, 70, 0.85), left=(60, 96, 0.8),
    left_foot=(0.3, 0.14, 0.1), cape=(34, 10, 0),
)  # fmt: skip
_FALLEN = Key(
    head=(34, 0, 0), right=(90, 52, 0.95), left=(90, 104, 0.8), blade=(90, 130, 0),
    left_foot=(0.04, 0.16, 0.16), right_foot=(0, 0, 0.12), cape=(-8, 0, 0), whole=(0, -88, 0),
    rise=-0.9,
)  # fmt: skip
_FLUNG = _pose(0, -22, -0.06, 0.1, right=(80, 120, 0.9), left=(80, 120, 0.9), head=(0, -24, 0))
_BUTT = _pose(0, 36, 0.36, 0.22, right=(30, -20, 0.9), left=(30, -20, 0.9))
_RUSH = _pose(-14, 40, 0.2, 0.3, right=(30, -30, 0.95), left=(-20, 80, 0.6), blade=(160, 120, 0))
_REACHED = _pose(14, 8, 0.08, 0.06, left=(4, 82, 0.96))
_STOOPED = _pose(-10, 62, 0, 0.42, left=(-6, 78, 1), right=(30, 30, 0.8))
_TAPPED = _pose(6, 34, 0.05, 0.3, right=(-10, 76, 0.85), left=(-14, 70, 0.9), blade=(0, 62, 0))
_SPADED = _pose(8, 32, 0.12, 0.2, right=(-14, 52, 0.9), left=(-40, 60, 0.9), blade=(-8, 112, 0))

UPRIGHT: Mapping[str, Move] = {
    "swing": _blow(_DRAWN_BACK, _LEVEL, _ACROSS, trail=True),
    "backswing": _blow(
        _pose(54, 4, -0.08, 0.16, right=(-66, 66, 0.75), blade=(-125, 104, -90)),
        _LEVEL._replace(blade=(4, 78, -90)),
        _pose(-46, 8, 0.22, 0.18, right=(72, 124, 1), blade=(84, 46, -90)),
        trail=True,
    ),
    "overhead": _blow(_RAISED, _CLEFT, _BURIED, trail=True),
    "heavy": _blow(_HEAVED, _CLEFT, _BURIED._replace(shift=(0, 0.42, -0.42)), trail=True),
    "charge": _hold(_HEAVED),
    "execute": _blow(_HEAVED._replace(rise=0.55, toes=(40, 40)), _BURIED, _BURIED, trail=True),
    "thrust": _blow(
        _pose(-48, -4, -0.2, 0.16, right=(30, 14, 0.6), left=(-20, 80, 0.9), blade=(-48, 88, 0)),
        _PIERCED,
        _PIERCED,
        trail=True,
    ),
    "spin": Move(
        (
            (0, READY), (0.5, _DRAWN_BACK), (RELEASE, _DRAWN_BACK),
            (1, _WIDE._replace(whole=(70, 0, 0))), (2, _WIDE._replace(whole=(410, 0, 0))),
            (3, READY._replace(whole=(360, 0, 0))),
        ),
        whole=True,
        trail=True,
    ),
    "slam": _blow(
        _pose(0, -24, -0.1, 0.02, right=(0, 172, 0.95), left=(0, 172, 0.95), blade=(0, -40, 0)),
        pounded := _BURIED._replace(chest=(0, 34, 0), hips=(0, 20, 0), left=(-12, 80, 0.98)),
        pounded,
        trail=True,
    ),
    "claw": _blow(
        _pose(-40, -8, -0.1, 0.1, right=(60, 150, 0.8), blade=(60, -30, 0)),
        _LEVEL,
        _pose(44, 28, 0.26, 0.24, right=(-44, 56, 0.95), blade=(-50, 120, 0)),
        trail=True,
    ),
    "bite": _blow(_pose(0, -18, -0.16, 0.1), _BUTT, _BUTT),
    "spit": _blow(_FLUNG, _BUTT, _BUTT),
    "lunge": _blow(_CROUCH, _PIERCED, _PIERCED, whole=True, trail=True),
    "shoot": Move(((0, _DRAWN), (0.875, _DRAWN), (1, _LOOSED), (2.25, _LOOSED), (3, READY))),
    "aim": _hold(_DRAWN),
    "cast": _blow(
        _pose(-26, -12, -0.1, 0.06, right=(24, 140, 0.85), left=(-40, 70, 0.6), blade=(0, -8, 0)),
        sent := _pose(22, 12, 0.22, 0.16, right=(18, 96, 1), left=(84, 66, 1), blade=(18, 42, 0)),
        sent,
    ),
    "roar": _blow(_CROUCH._replace(right=(-40, 70, 0.5), left=(-40, 70, 0.5)), _FLUNG, _FLUNG),
    "dodge": Move(
        (
            (0, _CROUCH), (1, _TUCKED._replace(whole=(0, 40, 0))),
            (2, _TUCKED._replace(whole=(0, 330, 0))), (2.375, _CROUCH._replace(whole=(0, 360, 0))),
            (3, READY._replace(whole=(0, 360, 0))),
        ),
        whole=True,
    ),
    "dash": _blow(_CROUCH, _RUSH, _RUSH, whole=True),
    "guard": _hold(
        _pose(-8, 10, -0.06, 0.2, right=(4, 84, 0.7), left=(-24, 88, 0.66), blade=(-84, 62, 0))
    ),
    "stagger": _jolt(_REELING, READY),
    "flinch": _jolt(_pose(10, -14, -0.08, 0.1, head=(0, 14, 0)), READY),
    "die": Move(
        (
            (0, _REELING), (0.75, _REELING._replace(shift=(0, -0.2, -0.36))), (1.625, _FALLEN),
            (1.75, _FALLEN._replace(rise=-0.82)), (2, _FALLEN), (3, _FALLEN),
        ),
        whole=True,
        held=True,
    ),
    "jump": Move(
        ((0, READY), (0.75, _CROUCH), (1, _LEAP), (1.375, _LEAP), (1.875, _FALL), (2.25, _CROUCH),
         (3, Key())),
        whole=True,
    ),
    "land": _jolt(_CROUCH, Key()),
    "use": _blow(Key(left=(-10, 60, 0.6)), _REACHED, _REACHED, Key()),
    "chop": _blow(
        _DRAWN_BACK._replace(right=(60, 120, 0.75), left=(-60, 100, 0.8), blade=(130, 20, 90)),
        bitten := _LEVEL._replace(left=(-36, 80, 0.95), right=(-10, 84, 0.95)),
        bitten,
    ),
    "dig": _blow(
        _pose(-20, 4, -0.06, 0.06, right=(10, 60, 0.55), left=(-40, 70, 0.8), blade=(-20, 128, 0)),
        _SPADED,
        _pose(34, 2, 0, 0.12, right=(-20, 56, 0.8), left=(-20, 84, 0.8), blade=(-20, 66, 0)),
    ),
    "gather": _blow(_CROUCH, _STOOPED, _STOOPED._replace(left=(-20, 70, 0.6))),
    "build": _blow(_TAPPED._replace(right=(6, 135, 0.7), blade=(0, -40, 0)), _TAPPED, _TAPPED),
}  # fmt: skip


def _low(step: float, sink: float, rear: float, skull: float, jaw: float, **parts: Any) -> Key:
    """On all fours, `neck` turns the skull, `head` opens the jaw, and `cape` is the tail."""
    paw = (0, 50 - rear * 0.3, 0.75) if rear > 12 else foreleg(-step * 0.3, 0, rear / 60 - sink)
    stance: dict[str, Any] = {
        "shift": (0, step, -sink), "hips": (0, -rear, 0), "neck": (0, skull, 0),
        "head": (0, jaw, 0), "right": paw, "left": paw, "blade": (0, 0, 0), "off_hand": (0, 0, 0),
        "right_foot": (step * 0.4, 0, 0.04), "left_foot": (step * 0.4, 0, 0.04),
        "cape": (rear * 0.8 + sink * 60, 10, 0),
    }  # fmt: skip
    return Key(**stance | parts)


_STANDING = _low(0, 0.07, 0, 0, 6)
_COILED = _low(-0.34, 0.3, -6, -16, 30)
_REARED = _low(-0.15, 0.12, 36, -6, 28)
_SNAPPED = _low(0.6, 0.14, 0, 6, 0)
_SPAT = _low(0.3, 0.16, -6, -6, 48)
_POUNCE = _low(0.5, 0, 16, 4, 42, right=(0, 80, 1), left=(0, 70, 1), rise=0.3)
_STAMPED = _low(0.3, 0.32, -6, 10, 10)
_HOWL = _low(0, 0.14, 11, -42, 44)
_KNOCKED = _low(-0.3, 0.24, 10, -22, 30, whole=(14, 0, 12))
_KEELED = _low(0, 0.07, 0, 12, 22, whole=(0, 0, 92), rise=-0.66)
_BITE = _blow(_COILED, _SNAPPED, _SNAPPED, _STANDING)
_SPIT = _blow(_low(-0.2, 0.1, 22, -18, 0), _SPAT, _SPAT, _STANDING)
_SPRING = _blow(_COILED, _POUNCE, _POUNCE, _STANDING, whole=True)

LOW: Mapping[str, Move] = {
    **dict.fromkeys(UPRIGHT, _BITE),
    **dict.fromkeys(("spit", "shoot", "cast"), _SPIT),
    **dict.fromkeys(("lunge", "dash", "dodge", "jump"), _SPRING),
    **dict.fromkeys(("charge", "aim", "guard"), _hold(_COILED, _STANDING)),
    **dict.fromkeys(("slam", "heavy", "overhead"), _blow(_REARED, _STAMPED, _STAMPED, _STANDING)),
    **dict.fromkeys(
        ("claw", "swing", "backswing"),
        _blow(
            _REARED._replace(right=(40, 130, 0.9)),
            _low(0.4, 0.1, 16, 0, 30, right=(0, 90, 1)),
            _low(0.4, 0.2, 0, 6, 14, right=(-40, 40, 1)),
            _STANDING,
        ),
    ),
    "spin": Move(
        (
            (0, _STANDING),
            (1, _COILED),
            *((t, _STANDING._replace(whole=(360, 0, 0))) for t in (2, 3)),
        ),
        whole=True,
    ),
    "roar": _blow(_COILED, _HOWL, _HOWL, _STANDING),
    "stagger": _jolt(_KNOCKED, _STANDING),
    **dict.fromkeys(("flinch", "land"), _jolt(_low(-0.14, 0.2, 0, -12, 22), _STANDING)),
    "die": Move(((0, _KNOCKED), (1.5, _KEELED), (3, _KEELED)), whole=True, held=True),
}
