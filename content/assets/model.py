"""A static model as plain arrays, in metres east, north and up."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from content.shelf import Unreadable

MAX_TRIANGLES = 2_000_000
MAX_PARTS = 10_000
MAX_METRES = 100_000

Floats = NDArray[np.floating[Any]]
Y_UP = np.array([(1.0, 0, 0), (0, 0, -1), (0, 1, 0)])
"""Takes a column vector from glTF's axes to ours."""


class Material(NamedTuple):
    texture: str | None = None
    """A key of the model's `images`, or else the name of a file that is yet to be found."""
    colour: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    """Linear, with alpha."""
    cut: bool = False
    """The texture's alpha cuts holes."""
    two_sided: bool = False


class Part(NamedTuple):
    positions: Floats
    triangles: NDArray[np.integer[Any]]
    normals: Floats | None = None
    uvs: Floats | None = None
    """The texture's top left corner is (0, 0)."""
    material: Material = Material()
    colours: Floats | None = None

    def moved(self, matrix: Floats) -> "Part":
        """By a 4×4 matrix for column vectors."""
        with np.errstate(all="ignore"):
            turn, normals = matrix[:3, :3], self.normals
            cofactors = np.cross(turn[[1, 2, 0]], turn[[2, 0, 1]])
            mirrored = turn[0] @ cofactors[0] < 0
            if normals is not None:
                normals = _unit(normals @ cofactors.T * (-1 if mirrored else 1))
            return self._replace(
                positions=self.positions @ turn.T + matrix[:3, 3],
                triangles=self.triangles[:, ::-1] if mirrored else self.triangles,
                normals=normals,
            )

    def faceted(self) -> "Part":
        """With normals: its own, or else those of its faces."""
        if self.normals is not None:
            return self
        a, b, c = self.positions[self.triangles].swapaxes(0, 1)
        part = self.picked(self.triangles.ravel(), np.arange(self.triangles.size))
        return part._replace(normals=_unit(np.cross(b - a, c - a)).repeat(3, axis=0))

    def picked(self, vertices: NDArray[Any], triangles: NDArray[Any]) -> "Part":
        normals, uvs, colours = (
            None if x is None else x[vertices] for x in (self.normals, self.uvs, self.colours)
        )
        corners = triangles.reshape(-1, 3)
        return Part(self.positions[vertices], corners, normals, uvs, self.material, colours)

    def checked(self) -> "Part":
        count = len(self.positions)
        if self.triangles.size and not 0 <= self.triangles.min() <= self.triangles.max() < count:
            raise Unreadable("a triangle names a vertex that is not there")
        columns = ((self.positions, 3), (self.normals, 3), (self.uvs, 2), (self.colours, 3))
        if any(x is not None and x.shape != (count, width) for x, width in columns):
            raise Unreadable("a mesh's positions, normals and texture coordinates do not match")
        with np.errstate(all="ignore"):
            if not (np.abs(self.positions) <= MAX_METRES).all():
                raise Unreadable(f"a vertex is not within {MAX_METRES:,} m of the origin")
            # Exporters leave these undefined on faces that have no area.
            normals, uvs, colours = (
                None if x is None else np.nan_to_num(x).clip(-1e6, 1e6)
                for x in (self.normals, self.uvs, self.colours)
            )
        return self._replace(normals=normals, uvs=uvs, colours=colours)


class Model(NamedTuple):
    parts: tuple[Part, ...]
    images: Mapping[str, bytes] = {}
    missing: tuple[tuple[str, str], ...] = ()
    """Each picture or material file that it names and that cannot be had, and why."""

    def box(self) -> Floats:
        """The lowest corner and the highest."""
        points = np.concatenate([part.positions for part in self.parts])
        return np.array([points.min(axis=0), points.max(axis=0)])


class Tally:
    """Counts a model's parts as they are made, since a small file can repeat one many times."""

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self._size = 0

    def add(self, part: Part) -> None:
        self._size += max(len(part.triangles), len(part.positions) // 3)
        if self._size > MAX_TRIANGLES or len(self.parts) >= MAX_PARTS:
            raise Unreadable(f"it passes {MAX_TRIANGLES:,} triangles or {MAX_PARTS:,} meshes")
        if len(part.triangles):
            self.parts.append(part.checked())

    def finished(self) -> tuple[Part, ...]:
        if not self.parts:
            raise Unreadable("it holds no triangles")
        return tuple(self.parts)


def _unit(vectors: Floats) -> Floats:
    """One with no length points up."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.where(lengths > 1e-30, vectors / np.maximum(lengths, 1e-30), (0, 0, 1))
