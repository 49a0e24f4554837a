"""Compressed byte strings, stored once each under their hash."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import orjson
import zstandard
from sqlalchemy import Select, bindparam, or_, select
from xxhash import xxh3_128_digest

from storage.database import Database
from storage.errors import DamagedSave
from storage.schema import blobs

DIGEST_BYTES = 16
MAX_UNPACKED_BYTES = 128 * 2**20

_STEP = 2**16


@cache
def _by_digests(count: int) -> Select[Any]:
    return select(blobs).where(or_(*(blobs.c.digest == bindparam(f"d{n}") for n in range(count))))


digest_of = xxh3_128_digest


class Unpacker:
    def __init__(self) -> None:
        self._zstd = zstandard.ZstdDecompressor(max_window_size=2**23)

    def unpack(self, data: bytes) -> bytes | None:
        """None if this is no zstd frame, or holds more than the limit."""
        chunks: list[bytes] = []
        try:
            if 0 < zstandard.frame_content_size(data) <= min(_STEP, MAX_UNPACKED_BYTES):
                return self._zstd.decompress(data)
            stream = self._zstd.stream_reader(data)
            while chunk := stream.read(_STEP):
                chunks.append(chunk)
                if len(chunks) * _STEP > MAX_UNPACKED_BYTES:
                    return None
        except (zstandard.ZstdError, TypeError):
            return None
        return b"".join(chunks)


class Blobs:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._packer = zstandard.ZstdCompressor()
        self._unpacker = Unpacker()

    def fetch(self, digests: Sequence[bytes]) -> dict[bytes, bytes]:
        """Still packed, and not yet checked. A query costs more than a few small blobs do."""
        return dict(self._db.run(_by_digests(len(digests)), *digests))

    def get(self, digest: bytes, packed: bytes | None = None) -> bytes:
        packed = packed or self.fetch([digest]).get(digest)
        data = self._unpacker.unpack(packed) if packed else None
        if data is None or digest_of(data) != digest:
            state = "fails its checksum" if packed else "is missing"
            raise DamagedSave(self._db.name, f"the stored page or pack file {digest.hex()} {state}")
        return data

    def put(self, by_digest: Mapping[bytes, bytes]) -> None:
        rows = [(digest, self._packer.compress(data)) for digest, data in by_digest.items()]
        self._db.insert(blobs, rows, on_conflict="IGNORE")

    def put_files(self, files: Mapping[str, bytes]) -> bytes:
        """Store files and a list of them, and give the list's digest."""
        listing = _listing(files)
        self.put({digest_of(data): data for data in (listing, *files.values())})
        return digest_of(listing)


def files_digest(files: Mapping[str, bytes]) -> bytes:
    """What `Blobs.put_files` would give."""
    return digest_of(_listing(files))


def _listing(files: Mapping[str, bytes]) -> bytes:
    return orjson.dumps({name: digest_of(files[name]).hex() for name in sorted(files)})


class StoredFiles(Mapping[str, bytes]):
    """What `Blobs.put_files` stored. The names are only ever looked up, never opened."""

    def __init__(self, store: Blobs, listing: bytes) -> None:
        self._store = store
        names = orjson.loads(store.get(listing))
        self.digests = {name: bytes.fromhex(digest) for name, digest in names.items()}

    def __getitem__(self, name: str) -> bytes:
        return self._store.get(self.digests[name])

    def __contains__(self, name: object) -> bool:
        return name in self.digests

    def __iter__(self) -> Iterator[str]:
        return iter(self.digests)

    def __len__(self) -> int:
        return len(self.digests)
