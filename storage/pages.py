"""Keyframes: a whole world as a trie of content-addressed pages, read a page at a time.

A key's hash picks its way down, so a keyframe rewrites only the pages above what changed and
shares the rest with the one before. A removed cell stays as an empty one, to keep its stamp.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from xxhash import xxh3_64_intdigest

from storage.blobs import DIGEST_BYTES, Blobs, digest_of
from storage.cache import Recent
from storage.stamps import Version, restamp

_BITS = 3
_FANOUT = 2**_BITS
_DEEPEST = 64 // _BITS
_LEAF_BYTES = 16 * 1024
_CACHED_PAGES = 256
_FORK = b"\0"
"""Starts a page of digests. A leaf has lines instead: key, cell, stamp, key, and so on."""

Entry = tuple[bytes, bytes]
"""A cell and its stamp."""
Entries = dict[bytes, Entry]
_Page = Entries | list[bytes]

_V = TypeVar("_V")
_ABSENT = (b"", b"")


class Pages:
    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._cache: Recent[bytes, _Page] = Recent(_CACHED_PAGES)
        self._kept: set[bytes] = set()

    def _page(self, digest: bytes) -> _Page:
        page = self._cache.get(digest)
        if page is None:
            data = self._blobs.get(digest)
            if data.startswith(_FORK):
                page = [data[i : i + DIGEST_BYTES] for i in range(1, len(data), DIGEST_BYTES)]
            else:
                lines = iter(data.split(b"\n"))
                page = dict(zip(lines, zip(lines, lines, strict=False), strict=False))
            self._cache.put(digest, page)
        return page

    def find(self, root: bytes, key: bytes) -> Entry:
        page, way = self._page(root), xxh3_64_intdigest(key)
        while isinstance(page, list):
            page = self._page(page[way % _FANOUT])
            way >>= _BITS
        return page.get(key, _ABSENT)

    def walk(self, root: bytes, seen: set[bytes]) -> Iterator[Entries]:
        """The leaves under a root, less the pages in `seen`, to which it adds those it visits."""
        if root not in seen:
            seen.add(root)
            page = self._page(root)
            if isinstance(page, list):
                for child in page:
                    yield from self.walk(child, seen)
            else:
                yield page

    def differing(self, a: bytes, b: bytes) -> set[bytes]:
        """The keys whose entries differ. The pages that both keyframes share are not read."""
        if a == b:
            return set()
        pages = self._page(a), self._page(b)
        if isinstance(pages[0], list) and isinstance(pages[1], list):
            return set().union(*map(self.differing, *pages))
        return {key for key, _ in self.entries(a).items() ^ self.entries(b).items()}

    def entries(self, root: bytes) -> Entries:
        return dict(chain.from_iterable(leaf.items() for leaf in self.walk(root, set())))

    def cells(self, root: bytes) -> dict[bytes, bytes]:
        return {key: cell for key, (cell, _) in self.entries(root).items() if cell}

    def keep(self, root: bytes) -> None:
        """Read all of a keyframe, and from now on drop nothing from the cache."""
        self._cache.size = sys.maxsize
        for _ in self.walk(root, self._kept):
            pass

    def first(self, cells: Mapping[bytes, bytes], new: dict[bytes, bytes]) -> bytes:
        """The root of a first world. Its pages are added to `new`, for the caller to store."""
        return self._build({key: (cell, b"") for key, cell in cells.items()}, 0, new)

    def update(
        self,
        root: bytes,
        changes: Mapping[bytes, Sequence[Version]],
        new: dict[bytes, bytes],
        depth: int = 0,
    ) -> bytes:
        """The root after some changes. The pages that this makes are added to `new`."""
        if not changes:
            return root
        page = self._page(root)
        self._cache.drop(root)  # What replaces it is what will be read next.
        if isinstance(page, list):
            shares = _share_out(changes, depth)
            children = [self.update(c, shares[i], new, depth + 1) for i, c in enumerate(page)]
            return self._add(children, _FORK + b"".join(children), new)
        entries = dict(page)
        for key, versions in changes.items():
            entries[key] = changed_entry(entries.get(key, _ABSENT), versions)
        return self._build(entries, depth, new)

    def _build(self, entries: Entries, depth: int, new: dict[bytes, bytes]) -> bytes:
        data = b"\n".join(chain.from_iterable((key, *entries[key]) for key in sorted(entries)))
        if len(data) <= _LEAF_BYTES or len(entries) == 1 or depth == _DEEPEST:
            return self._add(entries, data, new)
        children = [self._build(share, depth + 1, new) for share in _share_out(entries, depth)]
        return self._add(children, _FORK + b"".join(children), new)

    def _add(self, page: _Page, data: bytes, new: dict[bytes, bytes]) -> bytes:
        digest = digest_of(data)
        new[digest] = data
        self._cache.put(digest, page)
        return digest


def changed_entry(entry: Entry, versions: Sequence[Version]) -> Entry:
    return (versions[-1][1], restamp(*entry, versions)) if versions else entry


def _share_out(by_key: Mapping[bytes, _V], depth: int) -> list[dict[bytes, _V]]:
    shares: list[dict[bytes, _V]] = [{} for _ in range(_FANOUT)]
    shift = depth * _BITS
    for key, value in by_key.items():
        shares[(xxh3_64_intdigest(key) >> shift) % _FANOUT][key] = value
    return shares
