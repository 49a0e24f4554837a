"""An effect's .mde file: meshes with a shape for every frame."""

from typing import NamedTuple

import numpy as np

from content.assets.model import Material, Part, Tally
from content.metin2.files import Cursor, Source
from content.metin2.units import METRES
from content.shelf import Unreadable
from domain.space.effects import MAX_FRAMES, MAX_PARTS

FIXED_COUNTS, COUNTS_BY_FRAME = b"EffectData\0", b"MDEData002\0"

_NOTHING = Part(np.zeros((1, 3)), np.zeros((1, 3), int), uvs=np.zeros((1, 2)))


class Reel(NamedTuple):
    texture: str
    frames: tuple[Part, ...]
    """A frame's visibility is its material's alpha."""


def read_reels(source: Source) -> list[Reel]:
    cursor = Cursor(source)
    if (magic := cursor.take(len(FIXED_COUNTS))) not in (FIXED_COUNTS, COUNTS_BY_FRAME):
        raise source.bad("it is not an effect's mesh: the magic is wrong")
    count, frames = cursor.unpack("2I")
    if count > MAX_PARTS or not 0 < frames <= MAX_FRAMES:
        raise source.bad(
            f"it counts {count:,} parts and {frames:,} frames; "
            f"the limits are {MAX_PARTS} and 1 to {MAX_FRAMES:,}"
        )
    reels, tally = [], Tally()
    try:
        for _ in range(count):
            texture = cursor.take(160)[32:].partition(b"\0")[0].decode(source.encoding, "replace")
            counts = cursor.unpack("3I") if magic == FIXED_COUNTS else ()
            for _ in range(frames):
                visibility, *own = cursor.unpack("f" if counts else "xf3I")
                tally.add(_frame(cursor, visibility, *(counts or own)))
            reels.append(Reel(texture, tuple(tally.parts[-frames:])))
    except Unreadable as error:
        raise source.bad(str(error)) from None
    return reels


def _frame(cursor: Cursor, visibility: float, points: int, corners: int, uv_count: int) -> Part:
    positions, to_position = cursor.array("f4", 3 * points), cursor.array("u4", corners)
    uvs, to_uv = cursor.array("f4", 2 * uv_count), cursor.array("u4", corners)
    if not corners:
        return _NOTHING
    if corners % 3 or to_position.max() >= points or to_uv.max() >= uv_count:
        raise Unreadable("a triangle is not whole, or names a vertex that is not there")
    pairs, triangles = np.unique(to_position.astype(np.int64) << 32 | to_uv, return_inverse=True)
    alpha = round(visibility, 2) if 0 <= visibility <= 1 else float(visibility > 1)
    with np.errstate(all="ignore"):
        return Part(
            positions.reshape(-1, 3)[pairs >> 32] * METRES,
            triangles.reshape(-1, 3),
            uvs=uvs.reshape(-1, 2)[pairs & 0xFFFFFFFF] * (1, -1),
            material=Material(colour=(1.0, 1.0, 1.0, alpha), two_sided=True),
        )
