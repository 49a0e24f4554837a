"""Cells to canonical bytes and back. Hooks are built on first use, to keep start-up short."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

import orjson
from cattrs import Converter

from domain import cells as registry
from events.upcasters import upcast

RawCells = Mapping[bytes, bytes]
"""Encoded cells by encoded key. Neither holds a line break, and an empty cell is an absent one."""

_converter = Converter(omit_if_default=True, detailed_validation=False)


@lru_cache(maxsize=2**14)
def encode_key(key: str) -> bytes:
    return orjson.dumps(key)


def decode_key(raw: bytes) -> str:
    key: str = orjson.loads(raw)
    return key


@cache
def _unstructurer(cls: type) -> Callable[[Any], Any]:
    return _converter.get_unstructure_hook(cls)


@cache
def _structurer(cls: type) -> Callable[[Any, type], Any]:
    return _converter.get_structure_hook(cls)


def encode_cell(cell: object) -> bytes:
    """Fields in the order of their class, less those at their default."""
    cls: type = type(cell)
    return b"" if cell is None else orjson.dumps(_unstructurer(cls)(cell))


def encode_cells(cells: Mapping[str, Any]) -> dict[bytes, bytes]:
    return {encode_key(key): encode_cell(cell) for key, cell in cells.items()}


def decode_cell(key: str, raw: bytes, rules: int) -> Any:
    """The cell that was stored under a rules version, in today's shape."""
    if not raw:
        return None
    fields = orjson.loads(raw)
    if rules != registry.RULES_VERSION:
        fields = upcast(key, fields, rules)
    cls = registry.CELL_TYPES[key.partition("/")[0]]
    return _structurer(cls)(fields, cls)
