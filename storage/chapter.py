"""A chapter: one keyframe, and the events of one branch up to the next.

The bodies of a chapter's events are successive flushes of one zstd stream. So each is written
and made durable alone, yet packs as if with all before it, and one call unpacks them all. Unpacked
they are lines, in pairs: an empty line and the event's story, then each changed key and its cell.
"""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from struct import Struct
from struct import error as StructError

import zstandard

from events.event import Event
from storage.blobs import Unpacker
from storage.database import Row
from storage.schema import checksum, event_id

_NUMBERS = Struct("<5q").pack
_SIGN = 2**63
_END_OF_FRAME = b"\x01\x00\x00"
"""An empty last block. Without one, zstd's reader may hold back the end of what it has unpacked."""
_ZSTD = zstandard.ZstdCompressionParameters(
    compression_level=3, window_log=18, hash_log=14, chain_log=14, min_match=4
)


def _row_checksum(
    id_: int, parent: int | None, time: int, rules: int, hash_: int, body: bytes
) -> int:
    return checksum(_NUMBERS(id_, -1 if parent is None else parent, time, rules, hash_) + body)


def intact_prefix(rows: Sequence[Row], first_id: int) -> int:
    """How many rows, from the first, are consecutive events that pass their checksums."""
    count = 0
    try:
        for id_, parent, time, rules, hash_, body, stored in rows:
            if id_ != first_id + count or stored != _row_checksum(
                id_, parent, time, rules, hash_, body
            ):
                break
            count += 1
    except (StructError, TypeError):
        pass
    return count


class Chapter:
    def __init__(self, branch: int, first: int, root: bytes, content: bytes) -> None:
        self.branch = branch
        self.first = first
        self.root = root
        """The world before the first event."""
        self.content = content
        self._rows: list[Row] = []
        self._lines: list[bytes] = []
        self._starts = [0]
        """Where each event's lines start, and where the last one's end."""

    @property
    def last(self) -> int:
        """The last event that is loaded."""
        return self.first + len(self._rows) - 1

    def load(self, rows: list[Row], unpacker: Unpacker) -> bool:
        """Take intact rows, and say whether their bodies make sense."""
        text = unpacker.unpack(b"".join([row[5] for row in rows]) + _END_OF_FRAME)
        if text is None:
            return False
        lines = text.split(b"\n")
        starts = [2 * index for index, key in enumerate(lines[::2]) if not key]
        self._rows, self._lines, self._starts = rows, lines, starts
        return len(starts) == len(rows) + 1

    def time(self, seq: int) -> int:
        time_ms: int = self._rows[seq - self.first][2]
        return time_ms

    def rules_of(self, seq: int) -> int:
        rules: int = self._rows[seq - self.first][3]
        return rules

    def last_by(self, time_ms: int, latest: int) -> int:
        """The last event up to `latest` that was over by a time."""
        end = min(latest, self.last) - self.first + 1
        return self.first - 1 + bisect_right(self._rows, time_ms, hi=end, key=lambda row: row[2])

    def event(self, seq: int) -> Event:
        index = seq - self.first
        _, _, time_ms, rules, hash_, *_ = self._rows[index]
        start, end = self._starts[index], self._starts[index + 1]
        lines = iter(self._lines[start + 2 : end])
        snapshot = tuple(zip(lines, lines, strict=True))
        return Event(seq, time_ms, rules, hash_ + _SIGN, self._lines[start + 1], snapshot)

    def changed_by(self, seq: int) -> dict[bytes, bytes]:
        """The cells that differ from the keyframe after an event."""
        lines = iter(self._lines[: self._starts[seq - self.first + 1]])
        cells = dict(zip(lines, lines, strict=True))
        cells.pop(b"", None)
        return cells

    def versions(self, key: bytes, seq: int) -> list[tuple[int, bytes]]:
        """Each event up to one that wrote a key, with the cell that it wrote."""
        keys, found, index = self._keys(seq), [], -1
        with suppress(ValueError):
            while True:
                index = keys.index(key, index + 1)
                at = self.first + bisect_right(self._starts, 2 * index) - 1
                found.append((at, self._lines[2 * index + 1]))
        return found

    def _keys(self, seq: int) -> list[bytes]:
        return self._lines[: self._starts[seq - self.first + 1] : 2]


class OpenChapter(Chapter):
    """The chapter being written. All its events have the same rules version."""

    def __init__(self, branch: int, first: Event, root: bytes, content: bytes) -> None:
        super().__init__(branch, first.seq, root, content)
        self.rules = first.rules
        self._stream = zstandard.ZstdCompressor(compression_params=_ZSTD).compressobj()
        self.size = 0

    def append(self, event: Event, parent: int | None) -> Row:
        lines = [b"", event.story]
        for pair in event.snapshot:
            lines += pair
        text = b"\n".join(lines) + b"\n"
        body = self._stream.compress(text) + self._stream.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
        id_ = event_id(self.branch, event.seq)
        fields = (id_, parent, event.time_ms, event.rules, event.state_hash - _SIGN, body)
        row = (*fields, _row_checksum(*fields))
        self._rows.append(row)
        self._lines += lines
        self._starts.append(len(self._lines))
        self.size += len(text)
        return row
