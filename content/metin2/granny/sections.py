"""The outside of a .gr2 file: sections of bytes, and the pointers between them."""

import struct
import zlib
from typing import NamedTuple

from content.metin2.files import Cursor, Source
from content.metin2.granny import oodle

SIGNATURES = {
    6: bytes.fromhex("b867b0caf86db10f84728c7e5e19001e"),
    7: bytes.fromhex("29de6cc0baa4532b25f5b7a5f666e2ee"),
}
"""Those of little-endian files with 32-bit pointers."""
MAX_INFLATED = 32 * 2**20
PLAIN, OODLE1 = 0, 2

_HEADER = 32
_MOST_SECTIONS = 64
_OTHER_CODECS = {1: "Oodle0", 3: "BitKnit", 4: "BitKnit"}


class Address(NamedTuple):
    section: int
    offset: int

    def plus(self, size: int) -> "Address":
        return Address(self.section, self.offset + size)


class _Section(NamedTuple):
    codec: int
    start: int
    stored: int
    size: int
    alignment: int
    first_stop: int
    second_stop: int
    pointers_start: int
    pointer_count: int


class Sections:
    """Each is inflated when it is first read, so animations and embedded pictures cost nothing."""

    def __init__(self, source: Source) -> None:
        self.source, cursor = source, Cursor(source)
        if cursor.take(_HEADER)[:16] not in SIGNATURES.values():
            raise source.bad("it is not a 32-bit, little-endian Granny file: the magic is wrong")
        version, size, checksum, table, count, *root = cursor.unpack("9I")
        if version not in SIGNATURES:
            raise source.bad(f"it is Granny version {version}, and only 6 and 7 can be read")
        source.expect_size(size)
        if count > _MOST_SECTIONS:
            raise source.bad(f"it counts {count:,} sections; the limit is {_MOST_SECTIONS}")
        if zlib.crc32(memoryview(source.data)[_HEADER + table :]) != checksum:
            raise source.bad("it is damaged: the checksum does not match")
        self.root_type, self.root = Address(*root[:2]), Address(*root[2:])
        cursor.offset = _HEADER + table
        self._sections = [_Section(*cursor.unpack("9I8x")) for _ in range(count)]
        self._inflated: dict[int, bytes] = {}
        self._pointers: dict[int, dict[int, Address]] = {}
        if sum(section.pointer_count for section in self._sections) * 12 > size:
            raise source.bad("it counts more pointers than it has room for")

    def read(self, at: Address, size: int) -> bytes:
        data = self._data(at.section)
        if size < 0 or at.offset + size > len(data):
            raise self.source.bad(
                f"a count or a pointer leads past the end of section {at.section}"
            )
        return data[at.offset : at.offset + size]

    def whole(self, at: Address) -> int:
        return int.from_bytes(self.read(at, 4), "little", signed=True)

    def follow(self, at: Address) -> Address | None:
        """Where the pointer at an address leads."""
        if at.section not in self._pointers:
            section = self._section(at.section)
            table = self._stored(section.pointers_start, 12 * section.pointer_count)
            rows = struct.iter_unpack("<3I", table)
            self._pointers[at.section] = {row[0]: Address(*row[1:]) for row in rows}
        return self._pointers[at.section].get(at.offset)

    def text(self, pointer: Address) -> str:
        """A name that is not in the files' encoding is no reason to lose a model."""
        at = self.follow(pointer)
        raw = self._data(at.section)[at.offset : at.offset + 512] if at else b""
        return raw.partition(b"\0")[0].decode(self.source.encoding, errors="replace")

    def _section(self, index: int) -> _Section:
        if index >= len(self._sections):
            raise self.source.bad(f"a pointer leads to section {index:,}, which is not there")
        return self._sections[index]

    def _stored(self, start: int, size: int) -> bytes:
        cursor = Cursor(self.source)
        cursor.offset = start if size else 0
        return cursor.take(size)

    def _data(self, index: int) -> bytes:
        if index not in self._inflated:
            self._inflated[index] = self._inflate(index, self._section(index))
        return self._inflated[index]

    def _inflate(self, index: int, section: _Section) -> bytes:
        bad, block = self.source.bad, self._stored(section.start, section.stored)
        if section.size + sum(map(len, self._inflated.values())) > MAX_INFLATED:
            raise bad(f"once inflated it is larger than the limit of {MAX_INFLATED >> 20} MiB")
        if section.codec == PLAIN or not section.size:
            return block[: section.size]
        if section.codec != OODLE1:
            codec = _OTHER_CODECS.get(section.codec, f"method {section.codec}")
            raise bad(f"section {index} is compressed with {codec}, and only Oodle1 can be read")
        stops = [min(stop, section.size) for stop in (section.first_stop, section.second_stop)]
        try:
            return oodle.decompress(block, [*stops, section.size])
        except oodle.Corrupt as error:
            raise bad(f"section {index} cannot be decompressed: {error}") from None
