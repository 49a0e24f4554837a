"""The inside of a .gr2 file: records, whose members the file's own tree of types lays out."""

import struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from content.metin2.granny.sections import Address, Sections

END, INLINE, POINTER, ARRAY, POINTERS, VARIANT = range(6)
VARIANT_ARRAY, TEXT, TRANSFORM, REAL = range(7, 11)
INT16, INT32 = 15, 19

_NUMBERS = {
    REAL: "<f4", 11: "i1", 12: "u1", 13: "i1", 14: "u1", INT16: "<i2", 16: "<u2", 17: "<i2",
    18: "<u2", INT32: "<i4", 20: "<u4", 21: "<f2",
}  # fmt: skip
_FRACTIONS = (13, 14, 17, 18)
"""Whole numbers that stand for a share of their largest value."""
_SIZES = {
    POINTER: 4, ARRAY: 8, POINTERS: 8, VARIANT: 8, 6: 4, VARIANT_ARRAY: 12, TEXT: 4,
    TRANSFORM: 68, 22: 4,
} | {kind: np.dtype(name).itemsize for kind, name in _NUMBERS.items()}  # fmt: skip
_MEMBER = struct.Struct("<I8xI16x")
_MOST_DEPTH = 16
_MOST_STEPS = 100_000
"""Members and records visited. Pointers can form cycles, and share what they point to."""


class _Member(NamedTuple):
    kind: int
    offset: int
    width: int
    type: Address | None


class Layout(NamedTuple):
    members: dict[str, _Member]
    size: int


class Types:
    def __init__(self, sections: Sections) -> None:
        self.sections, self.bad = sections, sections.source.bad
        self._layouts: dict[Address, Layout] = {}
        self._steps = 0

    def root(self) -> "Record":
        return Record(self, self.layout(self.sections.root_type), self.sections.root)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise self.bad(f"it has more than {_MOST_STEPS:,} records")

    def layout(self, at: Address | None, depth: int = 0) -> Layout:
        if at is None or depth > _MOST_DEPTH:
            raise self.bad("a type is missing, or contains itself")
        if at not in self._layouts:
            self._layouts[at] = self._lay_out(at, depth)
        return self._layouts[at]

    def _lay_out(self, at: Address, depth: int) -> Layout:
        sections, members, offset = self.sections, {}, 0
        while sections.whole(at) != END:
            self.spend(1)
            kind, width = _MEMBER.unpack(sections.read(at, _MEMBER.size))
            if kind != INLINE and kind not in _SIZES:
                raise self.bad(f"a type has a member of the unknown kind {kind:,}")
            member = _Member(kind, offset, max(width, 1), sections.follow(at.plus(8)))
            members[sections.text(at.plus(4))] = member
            size = self.layout(member.type, depth + 1).size if kind == INLINE else _SIZES[kind]
            offset, at = offset + size * member.width, at.plus(_MEMBER.size)
        return Layout(members, offset)


class Table(NamedTuple):
    """Records that lie one after another."""

    types: Types
    layout: Layout
    at: Address
    length: int

    def records(self) -> list["Record"]:
        self.types.spend(self.length)
        places = (self.at.plus(row * self.layout.size) for row in range(self.length))
        return [Record(self.types, self.layout, at) for at in places]

    def column(self, name: str) -> NDArray[Any] | None:
        """A member that holds numbers, as a row for each record."""
        member = self.layout.members.get(name)
        if member is None or member.kind not in _NUMBERS or not self.length:
            return None
        kind, stride = np.dtype(_NUMBERS[member.kind]), self.layout.size
        data = self.types.sections.read(self.at, stride * self.length)
        shape, strides = (self.length, member.width), (stride, kind.itemsize)
        values: NDArray[Any] = np.ndarray(shape, kind, data, member.offset, strides)
        return values / np.iinfo(kind).max if member.kind in _FRACTIONS else values


class Record(NamedTuple):
    """A member that is absent, or of another kind than is asked for, reads as empty."""

    types: Types
    layout: Layout
    at: Address

    def _place(self, name: str, *kinds: int) -> tuple[_Member, Address] | None:
        member = self.layout.members.get(name)
        return (member, self.at.plus(member.offset)) if member and member.kind in kinds else None

    def text(self, name: str) -> str:
        found = self._place(name, TEXT)
        return self.types.sections.text(found[1]) if found else ""

    def whole(self, name: str) -> int:
        found = self._place(name, INT32)
        return self.types.sections.whole(found[1]) if found else 0

    def reals(self, name: str, count: int) -> NDArray[np.float32] | None:
        found = self._place(name, REAL)
        if found is None or found[0].width != count:
            return None
        return np.frombuffer(self.types.sections.read(found[1], 4 * count), "<f4")

    def transform(self, name: str) -> NDArray[np.float32] | None:
        """A position, a quaternion that ends in w, and a matrix of scale and shear."""
        found = self._place(name, TRANSFORM)
        return found and np.frombuffer(self.types.sections.read(found[1].plus(4), 64), "<f4")

    def record(self, name: str) -> "Record | None":
        if (found := self._place(name, POINTER, VARIANT)) is None:
            return None
        (member, at), follow = found, self.types.sections.follow
        kind, target = member.type, follow(at)
        if member.kind == VARIANT:
            kind, target = target, follow(at.plus(4))
        return target and Record(self.types, self.types.layout(kind), target)

    def table(self, name: str) -> Table:
        types, sections = self.types, self.types.sections
        if found := self._place(name, ARRAY, VARIANT_ARRAY):
            (member, at), kind = found, found[0].type
            if member.kind == VARIANT_ARRAY:
                kind, at = sections.follow(at), at.plus(4)
            if (length := sections.whole(at)) > 0 and (target := sections.follow(at.plus(4))):
                return Table(types, types.layout(kind), target, length)
        return Table(types, Layout({}, 0), self.at, 0)

    def records(self, name: str) -> list["Record"]:
        if (found := self._place(name, POINTERS)) is None:
            return self.table(name).records()
        (member, at), types, sections = found, self.types, self.types.sections
        length, first = max(sections.whole(at), 0), sections.follow(at.plus(4))
        types.spend(length)
        targets = (sections.follow(first.plus(4 * row)) for row in range(length) if first)
        return [Record(types, types.layout(member.type), target) for target in targets if target]
