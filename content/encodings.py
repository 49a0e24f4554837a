"""The text of other games' files, which do not say how they are encoded."""

import codecs
from contextlib import suppress

from domain.errors import EverwhenError

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Undecodable(Exception):
    """Its text is the cause, to follow a file's name."""


def known_encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        if b"Start 0\\:\n".decode(name) == "Start 0\\:\n":
            return name
    raise EverwhenError(
        f"{name!r} is not an encoding that extends ASCII, such as cp949, gbk, cp1252 or utf-8."
    )


def decoded(data: bytes, *encodings: str) -> str:
    """By its byte-order mark, or else in the first of these that fits, or else as UTF-8.

    A mod mixes the game's own files with ones that an editor has saved as UTF-8.
    """
    mark = next(filter(data.startswith, _MARKS), b"")
    data, faults = data.removeprefix(mark), {}
    for encoding in (_MARKS[mark],) if mark else (*encodings, "utf-8"):
        try:
            return data.decode(encoding)
        except UnicodeError as error:
            faults[encoding] = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    if mark:
        raise Undecodable(f"line {faults[encoding]} is not {encoding}, as its byte-order mark says")
    named = encodings[-1]
    raise Undecodable(
        f"line {faults[named]} is not {named} text; name the files' encoding with --encoding"
    )
