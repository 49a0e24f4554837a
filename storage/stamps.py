"""Stamps: beside each cell of a keyframe, the end of the last chapter that changed it.

They are the index that `blame` follows. A stamp leads to a chapter, that chapter's keyframe holds
the next stamp, and so on back. That costs no row, and is right on every branch.

A stamp is a seq, or `[seq, {field: seq}]` where some fields changed later than the rest. The first
world's cells have the empty stamp.
"""

from collections.abc import Sequence

import orjson


def _read(stamp: bytes) -> tuple[int, dict[str, int]]:
    value = orjson.loads(stamp or b"0")
    return (value, {}) if isinstance(value, int) else value


def cell_stamp(seq: int) -> bytes:
    return b"%d" % seq


def field_stamp(stamp: bytes, versions: Sequence[bytes], seq: int) -> bytes:
    """After a chapter that ends at `seq`, and took a cell from its first version to its last."""
    if not all(versions):
        return cell_stamp(seq)
    rest, changed = _read(stamp)
    first, *later = orjson.loads(b"[%b]" % b",".join(versions))
    for name in sorted(set(first).union(*later)):
        value = first.get(name, ())
        if any(version.get(name, ()) != value for version in later):
            changed[name] = seq
    return orjson.dumps((rest, changed))


def last_change(stamp: bytes, fields: Sequence[str] | None) -> int:
    """No later event changed any of these fields; with None, any at all."""
    rest, changed = _read(stamp)
    return max([rest, *(seq for name, seq in changed.items() if fields is None or name in fields)])
