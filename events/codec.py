"""Cells to canonical bytes and back. Hooks are built on first use, to keep start-up short."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import orjson
from cattrs import Converter

from domain import cells as registry
from events.upcasters import upcast

RawCells = Mapping[bytes, bytes]
"""Encoded cells by encoded key. Neither holds a line break, and an empty cell is an absent one."""

_K = TypeVar("_K")
_V = TypeVar("_V")
_MOST_REMEMBERED = 2**15

_BREAK = orjson.Fragment(b"\n")
_NOTHING = orjson.Fragment(b"")

_converter = Converter(omit_if_default=True, detailed_validation=False)
_converter.register_structure_hook(bool | int, lambda value, _: value)


class _Made(dict[_K, _V]):
    """Values that are made on first use, and then cost a plain look-up."""

    def __init__(self, make: Callable[[_K], _V]) -> None:
        self._make = make

    def __missing__(self, key: _K) -> _V:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._make(key)
        return value


def compact_json(value: object) -> bytes:
    """For bytes that are kept: orjson's own come with 4 KiB of spare room, and a slice has none."""
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)[:-1]


_keys: _Made[str, bytes] = _Made(compact_json)
_unstructurers: _Made[type, Callable[[Any], Any]] = _Made(_converter.get_unstructure_hook)
_structurers: _Made[type, Callable[[Any, type], Any]] = _Made(_converter.get_structure_hook)

encode_key = _keys.__getitem__

OFTEN_ASKED_ABOUT = frozenset(map(encode_key, registry.CENTRAL_CELLS))


def decode_key(raw: bytes) -> str:
    key: str = orjson.loads(raw)
    return key


def encode_cells(cells: Mapping[str, Any]) -> dict[bytes, bytes]:
    """Each cell's fields in the order of their class, less those at their default."""
    # One call encodes them all, with line breaks between, which JSON itself never holds. That
    # spares each cell the room that `compact_json` tells of.
    parts = [_BREAK] * (2 * len(cells))
    parts[::2] = [_NOTHING if c is None else _unstructurers[type(c)](c) for c in cells.values()]
    raw = orjson.dumps(parts)[1:-3].split(b",\n,")
    return dict(zip(map(encode_key, cells), raw, strict=False))


def encode_cell(cell: object) -> bytes:
    return encode_cells({"": cell})[b'""']


def decode_cell(key: str, raw: bytes, rules: int) -> Any:
    """The cell that was stored under a rules version, in today's shape."""
    if not raw:
        return None
    fields = orjson.loads(raw)
    if rules != registry.RULES_VERSION:
        fields = upcast(key, fields, rules)
    cls = registry.CELL_TYPES[key.partition("/")[0]]
    return _structurers[cls](fields, cls)
