"""Bringing cells that were stored under older rules into today's shape, as they are read."""

from collections.abc import Callable
from typing import Any

from domain import cells

Fields = dict[str, Any]

UPCASTERS: dict[int, Callable[[str, Fields], Fields]] = {}
"""By rules version: from a cell's key and its fields under that version, to those of the next.

A version that changes no shape, or only adds fields with defaults, needs none.
"""


def upcast(key: str, fields: Fields, rules: int) -> Fields:
    for version in range(rules, cells.RULES_VERSION):
        if version in UPCASTERS:
            fields = UPCASTERS[version](key, fields)
    return fields
