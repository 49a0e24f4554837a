"""A client's files as bytes or text, with faults that name the file."""

import os
import stat
import struct
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from content.encodings import Undecodable, decoded
from content.metin2 import DEFAULT_ENCODING
from domain.errors import EverwhenError

MAX_BYTES = 64 * 2**20
MAX_TEXT_BYTES = 4 * 2**20


class BadFile(EverwhenError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}."


class Source(NamedTuple):
    name: str
    data: bytes
    encoding: str = DEFAULT_ENCODING

    def bad(self, cause: str) -> BadFile:
        return BadFile(self.name, cause)

    def text(self) -> str:
        if len(self.data) > MAX_TEXT_BYTES:
            raise self.bad(f"it is larger than the limit of {MAX_TEXT_BYTES >> 20} MiB for text")
        try:
            return decoded(self.data, self.encoding)
        except Undecodable as error:
            raise self.bad(str(error)) from None

    def expect_size(self, *sizes: int) -> None:
        if len(self.data) not in sizes:
            wanted = " or ".join(f"{size:,}" for size in dict.fromkeys(sizes))
            cut = "it is cut short: " * (len(self.data) < min(sizes))
            raise self.bad(f"{cut}it has {len(self.data):,} bytes, and should have {wanted}")


def read(path: Path, encoding: str = DEFAULT_ENCODING) -> Source:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise BadFile(str(path), "it is not a plain file")
        if status.st_size > MAX_BYTES:
            raise BadFile(str(path), f"it is larger than the limit of {MAX_BYTES >> 20} MiB")
        return Source(str(path), path.read_bytes(), encoding)
    except OSError as error:
        raise BadFile(str(path), f"it cannot be read: {error.strerror}") from error


class Cursor:
    """Reads little-endian values in turn, and never past the end."""

    def __init__(self, source: Source) -> None:
        self.source, self.offset = source, 0

    @property
    def left(self) -> int:
        return len(self.source.data) - self.offset

    def take(self, size: int) -> bytes:
        if not 0 <= size <= self.left:
            raise self.source.bad(
                f"it is cut short, or a count is wrong: {size:,} bytes are wanted "
                f"at byte {self.offset:,}, and {self.left:,} are left"
            )
        self.offset += size
        return self.source.data[self.offset - size : self.offset]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        layout = "<" + layout.removeprefix("<")
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def array(self, dtype: DTypeLike, count: int) -> NDArray[Any]:
        kind = np.dtype(dtype).newbyteorder("<")
        return np.frombuffer(self.take(count * kind.itemsize), kind)
