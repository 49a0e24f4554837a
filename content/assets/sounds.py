"""Whether a sound file is whole, and of a kind that the game decodes."""

import struct
import zlib

from content.shelf import Unreadable

_RATES = range(4000, 192_001)
_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_WIDTHS = {_PCM: (8, 16, 24, 32), _FLOAT: (32, 64)}
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_PAGE = struct.Struct("<4sxBq8xIB")
_LAST_PAGE = 4


def check_sound(path: str, data: bytes) -> None:
    check = {"wav": _check_wav, "ogg": _check_ogg, "mp3": _check_mp3}[path.rpartition(".")[2]]
    try:
        check(data)
    except struct.error:
        raise Unreadable("it is cut short") from None


def _require(condition: object, cause: str) -> None:
    if not condition:
        raise Unreadable(cause)


def _check_format(channels: int, rate: int) -> None:
    _require(channels in (1, 2), f"it has {channels} channels, and may have 1 or 2")
    _require(rate in _RATES, f"its rate is {rate:,} Hz, and may be 4,000 to 192,000")


def _check_wav(data: bytes) -> None:
    _require(data[:4] == b"RIFF" and data[8:12] == b"WAVE", "it is not a WAV file")
    at, block = 12, 0
    while True:
        name, size = struct.unpack_from("<4sI", data, at)
        at += 8
        if name == b"data":
            _require(block, "its samples come before their format")
            _require(at + size <= len(data), "it is cut short")
            _require(size >= block, "it has no samples")
            return
        if name == b"fmt ":
            tag, channels, rate, _, block, bits = struct.unpack_from("<HHIIHH", data, at)
            if tag == _EXTENSIBLE:
                (tag,) = struct.unpack_from("<H", data, at + 24)
            _require(bits in _WIDTHS.get(tag, ()), "its samples are neither PCM nor floating point")
            _check_format(channels, rate)
            _require(block == channels * bits // 8, "its format is damaged")
        at += size + size % 2


def _check_ogg(data: bytes) -> None:
    _require(data[:4] == b"OggS", "it is not an OGG file")
    _require(data[28:35] == b"\x01vorbis", "it is an OGG file, but not Vorbis")
    _check_format(*struct.unpack_from("<BI", data, 39))
    at = flags = samples = 0
    while not flags & _LAST_PAGE:
        magic, flags, samples, checksum, segments = _PAGE.unpack_from(data, at)
        body = at + _PAGE.size + segments
        end = body + sum(data[at + _PAGE.size : body])
        _require(end <= len(data), "it is cut short")
        page = data[at : at + 22] + bytes(4) + data[at + 26 : end]
        _require(
            magic == b"OggS" and _checksum(page) == checksum, f"it is damaged near byte {at:,}"
        )
        at = end
    _require(samples > 0, "it has no samples")


def _checksum(page: bytes) -> int:
    """Ogg's is zlib's with every bit in the other order, and nothing inverted."""
    mirrored = zlib.crc32(page.translate(_MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{mirrored:032b}"[::-1], 2)


def _check_mp3(data: bytes) -> None:
    (first,) = struct.unpack_from(">H", data)
    _require(data[:3] == b"ID3" or first >= 0xFFE0, "it is not an MP3 file")
