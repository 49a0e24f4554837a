"""Keyframes: a whole world as a trie of content-addressed pages, read a page at a time.

A key's hash picks its way down, so a keyframe rewrites only the pages above what changed and
shares the rest with the one before. A removed cell stays as an empty one, to keep its stamp.

A leaf is lines, in pairs: a key, then its entry, which is its stamp, a tab and its cell. A fork is
a zero byte and the digests of its children.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain

from xxhash import xxh3_64_intdigest

from storage.blobs import DIGEST_BYTES, Blobs, digest_of
from storage.cache import Recent
from storage.errors import DamagedSave

_BITS = 3
_FANOUT = 2**_BITS
_DEEPEST = 64 // _BITS
_LEAF_BYTES = 6 * 1024
_CACHED_PAGES = 1024
_FEW_PAGES = 8
"""A reader that has wanted more than this gets each page's siblings in the same query."""
_FORK = b"\0"

Entries = dict[bytes, bytes]
_Page = bytes | list[bytes]


def entry(stamp: bytes, cell: bytes) -> bytes:
    return stamp + b"\t" + cell


def _entries(leaf: bytes) -> Entries:
    lines = iter(leaf[1:].split(b"\n"))
    return dict(zip(lines, lines, strict=False))


class Pages:
    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._cache: Recent[bytes, _Page] = Recent(_CACHED_PAGES)
        self._misses = 0
        self._fetched: dict[bytes, bytes] = {}
        self._kept: set[bytes] = set()

    def _page(self, digest: bytes, siblings: Sequence[bytes] = ()) -> _Page:
        page = self._cache.get(digest)
        if page is None:
            self._misses += 1
            if siblings and self._misses > _FEW_PAGES and digest not in self._fetched:
                if len(self._fetched) > _CACHED_PAGES:
                    self._fetched.clear()
                with suppress(DamagedSave):  # It may lie in a sibling that nobody asks for.
                    self._fetched |= self._blobs.fetch(siblings)
            page = data = self._blobs.get(digest, self._fetched.pop(digest, None))
            if data.startswith(_FORK):
                page = [data[i : i + DIGEST_BYTES] for i in range(1, len(data), DIGEST_BYTES)]
            self._cache.put(digest, page)
        return page

    def find(self, root: bytes, key: bytes) -> tuple[bytes, bytes]:
        """A key's stamp and cell."""
        page, way = self._page(root), xxh3_64_intdigest(key)
        while isinstance(page, list):
            page = self._page(page[way % _FANOUT], page)
            way >>= _BITS
        start = page.find(b"\n%b\n" % key)
        if start < 0:
            return b"", b""
        start += len(key) + 2
        stamp, _, cell = page[start : page.find(b"\n", start)].partition(b"\t")
        return stamp, cell

    def leaves(self, root: bytes, seen: set[bytes]) -> Iterator[bytes]:
        """Those under a root, less the pages in `seen`, to which it adds all that it visits."""
        if root not in seen:
            seen.add(root)
            page = self._page(root)
            if isinstance(page, list):
                for child in page:
                    yield from self.leaves(child, seen)
            else:
                yield page

    def entries(self, root: bytes) -> Entries:
        return dict(
            chain.from_iterable(_entries(leaf).items() for leaf in self.leaves(root, set()))
        )

    def cells(self, root: bytes) -> dict[bytes, bytes]:
        cells = ((key, entry.partition(b"\t")[2]) for key, entry in self.entries(root).items())
        return {key: cell for key, cell in cells if cell}

    def differing(self, a: bytes, b: bytes) -> set[bytes]:
        """The keys whose entries differ. The pages that both keyframes share are not read."""
        if a == b:
            return set()
        left, right = self._page(a), self._page(b)
        if isinstance(left, list) and isinstance(right, list):
            return set().union(*map(self.differing, left, right))
        return {key for key, _ in self.entries(a).items() ^ self.entries(b).items()}

    def keep(self, root: bytes) -> None:
        """Read all of a keyframe, and from now on drop nothing from the cache."""
        self._cache.size = sys.maxsize
        for _ in self.leaves(root, self._kept):
            pass

    def first(self, cells: Mapping[bytes, bytes], new: dict[bytes, bytes]) -> bytes:
        """The root of a first world. Its pages are added to `new`, for the caller to store."""
        return self._build({key: entry(b"", cell) for key, cell in cells.items()}, 0, new)

    def update(
        self, root: bytes, changes: Entries, new: dict[bytes, bytes], depth: int = 0
    ) -> bytes:
        """The root after some changes. The pages that this makes are added to `new`."""
        if not changes:
            return root
        page = self._page(root)
        self._cache.drop(root)  # What replaces it is what will be read next.
        if not isinstance(page, list):
            return self._build(_entries(page) | changes, depth, new)
        shares = zip(page, _share_out(changes, depth), strict=True)
        return self._add(
            [self.update(child, share, new, depth + 1) for child, share in shares], new
        )

    def _build(self, entries: Entries, depth: int, new: dict[bytes, bytes]) -> bytes:
        leaf = b"\n".join([b"", *chain.from_iterable(entries.items()), b""])
        if len(leaf) <= _LEAF_BYTES or len(entries) == 1 or depth == _DEEPEST:
            return self._add(leaf, new)
        return self._add(
            [self._build(share, depth + 1, new) for share in _share_out(entries, depth)], new
        )

    def _add(self, page: _Page, new: dict[bytes, bytes]) -> bytes:
        data = _FORK + b"".join(page) if isinstance(page, list) else page
        digest = digest_of(data)
        new[digest] = data
        self._cache.put(digest, page)
        return digest


def _share_out(entries: Entries, depth: int) -> list[Entries]:
    shares: list[Entries] = [{} for _ in range(_FANOUT)]
    shift = depth * _BITS
    for key, value in entries.items():
        shares[(xxh3_64_intdigest(key) >> shift) % _FANOUT][key] = value
    return shares
