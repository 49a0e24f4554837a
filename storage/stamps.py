"""Stamps: beside each cell of a keyframe, when it and each of its fields last changed.

They are the index that `blame` follows. A stamp leads to an event, the keyframe before that event
holds the next stamp, and so on back. That costs no row, and is right on every branch.

A stamp is `[born, {field: seq}]`, where `born` is when the cell last appeared or vanished. The
first world's cells have the empty stamp.
"""

from collections.abc import Sequence

import orjson

Version = tuple[int, bytes]
"""An event's seq, and the cell as it left it."""


def _read(stamp: bytes) -> tuple[int, dict[str, int]]:
    return orjson.loads(stamp) if stamp else (0, {})


def restamp(cell: bytes, stamp: bytes, versions: Sequence[Version]) -> bytes:
    born, changed = _read(stamp)
    old = orjson.loads(cell) if cell else None
    for seq, version in versions:
        new = orjson.loads(version) if version else None
        if old is None or new is None:
            born, changed = seq, {}
        else:
            for name, value in new.items():
                if old.pop(name, new) != value:
                    changed[name] = seq
            for name in old:
                changed[name] = seq
        old = new
    return orjson.dumps((born, changed))


def last_change(stamp: bytes, fields: Sequence[str] | None) -> int:
    """When any of some fields last changed; with None, any at all."""
    born, changed = _read(stamp)
    return max([born, *(seq for name, seq in changed.items() if fields is None or name in fields)])
