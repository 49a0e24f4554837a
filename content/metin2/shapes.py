"""A model's .mdatr file: the shapes that stop a character, and the floors that carry one."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from content.metin2.files import Cursor, Source

_MAGIC = b"AttributeData\0"
_NAME_BYTES = 32
_MAX_CM = 1e6
_MAX_SHAPES = 4096


class Form(IntEnum):
    PLANE = 0
    BOX = 1
    SPHERE = 2
    CYLINDER = 3
    ALIGNED_BOX = 4
    ORIENTED_BOX = 5


_DIMENSIONS = (2, 3, 1, 2, 3, 3)


class Shape(NamedTuple):
    """In the model's own frame, in centimetres."""

    form: Form
    at: NDArray[np.float64]
    size: NDArray[np.float64]
    quaternion: NDArray[np.float64]
    """x, y, z and w."""


class Bulk(NamedTuple):
    shapes: list[Shape]
    floors: NDArray[np.float64]
    """By triangle, corner and axis."""


def read_bulk(source: Source) -> Bulk:
    cursor = Cursor(source)
    if cursor.take(len(_MAGIC)) != _MAGIC:
        raise source.bad("it should begin with AttributeData")
    shape_count, floor_count = cursor.unpack("2I")
    if max(shape_count, floor_count) > _MAX_SHAPES:
        raise source.bad(f"it counts more than the limit of {_MAX_SHAPES:,} shapes or floors")
    shapes, floors = [], [np.zeros((0, 3, 3))]
    for _ in range(shape_count):
        (kind,) = cursor.unpack(f"I{_NAME_BYTES}x")
        if kind >= len(Form):
            raise source.bad(f"it has a shape of the unknown kind {kind}")
        parts = (_lengths(cursor, count) for count in (3, _DIMENSIONS[kind], 4))
        shapes.append(Shape(Form(kind), *parts))
    for _ in range(floor_count):
        (corners,) = cursor.unpack(f"{_NAME_BYTES}xI")
        if corners % 3:
            raise source.bad(f"a floor has {corners:,} corners, which make no whole triangles")
        floors.append(_lengths(cursor, corners * 3).reshape(-1, 3, 3))
    if cursor.left:
        raise source.bad(f"{cursor.left:,} bytes are left after all that it counts")
    return Bulk(shapes, np.concatenate(floors))


def _lengths(cursor: Cursor, count: int) -> NDArray[np.float64]:
    values = cursor.array(np.float32, count)
    if not (np.isfinite(values).all() and (abs(values) <= _MAX_CM).all()):
        raise cursor.source.bad(f"a number before byte {cursor.offset:,} is not a sane length")
    return values.astype(np.float64)
