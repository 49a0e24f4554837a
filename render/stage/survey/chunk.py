"""One chunk of a survey on stage, built in steps that are each a small part of a frame."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from panda3d import core as p3d
from PIL import Image

from content.assets.store import Store
from domain.land.survey import VOID, Survey
from domain.land.survey_definitions import CHUNK, Layer, chunk_name
from domain.shapes import Tile
from render.stage import gpu
from render.stage.scenery import set_visible
from render.stage.survey import relief, splat
from render.stage.survey.relief import CELLS, PATCH_CELLS
from render.stage.survey.textures import fitted, sheets

_PATCH_REACH = PATCH_CELLS * math.sqrt(2)


class Materials(NamedTuple):
    survey: Survey
    store: Store
    layers: Mapping[int, tuple[int, Layer]]
    """By number, each with its sheet of the texture."""
    slots: int
    """How many layers the shader has room for."""


class Chunk:
    def __init__(self, materials: Materials, at: Tile) -> None:
        self.ground, self.water = p3d.NodePath("ground"), p3d.NodePath("water")
        self.numbers: list[int] = []
        """Of the layers that it draws."""
        self.steps = self._build(materials, at)
        self._patches: list[tuple[p3d.NodePath, tuple[int, int]]] = []

    def cull(self, point: tuple[float, float], reach: float) -> None:
        """Hide what is out of reach of a point, which is in tiles from the chunk's corner."""
        for patch, middle in self._patches:
            set_visible(patch, math.dist(middle, point) < reach + _PATCH_REACH)

    def _build(self, materials: Materials, at: Tile) -> Iterator[None]:
        survey = materials.survey
        if (splat.window(survey.attributes, at, CHUNK, 0, 0) & VOID).all():
            return
        vertices = relief.vertices(survey, at)
        yield
        if survey.plan.visible:
            self._shape(vertices)
            yield
            yield from self._paint(materials, at)
        yield from self._flood(survey, at, vertices[..., 2])

    def _shape(self, vertices: np.ndarray) -> None:
        data = _vertex_data(vertices)
        for row in range(0, CELLS, PATCH_CELLS):
            for column in range(0, CELLS, PATCH_CELLS):
                geom, node = p3d.Geom(data), p3d.GeomNode("patch")
                geom.add_primitive(_patch_triangles(column, row))
                z = vertices[row : row + PATCH_CELLS + 1, column : column + PATCH_CELLS + 1, 2]
                low = (2 * column, -2 * (row + PATCH_CELLS), z.min())
                high = (2 * (column + PATCH_CELLS), -2 * row, z.max())
                geom.set_bounds(p3d.BoundingBox(p3d.Point3(*low), p3d.Point3(*high)))
                node.add_geom(geom)
                middle = (2 * column + PATCH_CELLS, 2 * row + PATCH_CELLS)
                self._patches.append((self.ground.attach_new_node(node), middle))

    def _paint(self, materials: Materials, at: Tile) -> Iterator[None]:
        tiles = splat.tiles_around(materials.survey.ground, at)
        present = np.flatnonzero(np.bincount(tiles.ravel()))[::-1].tolist()
        self.numbers = [n for n in present if n in materials.layers] or [min(materials.layers)]
        yield
        groups = -(-len(self.numbers) // 4)
        weights = np.zeros((groups, splat.SIDE, splat.SIDE, 4), np.uint8)
        placings, sheet_numbers = np.zeros((2, materials.slots, 4), np.float32)
        for slot, weight in enumerate(splat.weights(tiles, self.numbers)):
            weights[slot // 4, :, :, slot % 4] = weight
            sheet, layer = materials.layers[self.numbers[slot]]
            # Counted from the chunk's corner, so that single precision is enough anywhere.
            corner = np.multiply(at, CHUNK) * layer.repeats + layer.offset
            placings[slot], sheet_numbers[slot // 4, slot % 4] = (
                (*layer.repeats, *corner % 1),
                sheet,
            )
            yield
        self.ground.set_shader_inputs(
            weights=gpu.clamped(sheets(weights)),
            groups=groups,
            placings=[p3d.Vec4(*row) for row in placings.tolist()],
            sheets=[p3d.Vec4(*row) for row in sheet_numbers[: materials.slots // 4].tolist()],
        )
        yield
        file = (materials.survey.plan.shadows or {}).get(chunk_name(at))
        shade = (file and materials.store.image(file)) or Image.new("RGBA", (1, 1), "white")
        yield
        pixels = np.asarray(fitted(shade, min(shade.width, 2 * CHUNK)))[None]
        self.ground.set_shader_input("baked_shadow", gpu.clamped(sheets(pixels)))
        yield

    def _flood(self, survey: Survey, at: Tile, z: np.ndarray) -> Iterator[None]:
        """A sheet for each level. Its shader keeps it to its own cells, and knows its depth."""
        steps = splat.window(survey.water, at, CELLS, 0, 1)
        surface = relief.levels(survey, steps)
        lowest = np.minimum.reduce([z[:-1, :-1], z[1:, :-1], z[:-1, 1:], z[1:, 1:]])
        wet = (steps[:-1, :-1] > 0) & (surface[:-1, :-1] > lowest)
        if not wet.any():
            return
        bed = np.stack([z, np.where(steps, surface, -1e6)], axis=2)[None]
        self.water.set_shader_input("bed", gpu.clamped(sheets(bed, p3d.Texture.F_rg32)))
        yield
        rows, columns = np.nonzero(wet)
        levels, which = np.unique(surface[rows, columns], return_inverse=True)
        edges = np.zeros((4, len(levels)), np.int64) + np.array([[CELLS], [CELLS], [0], [0]])
        for edge, extreme, cells in zip(
            edges, (np.minimum,) * 2 + (np.maximum,) * 2, (columns, rows, columns + 1, rows + 1),
            strict=True,
        ):  # fmt: skip
            extreme.at(edge, which, cells)
        corners = np.zeros((len(levels), 6, 6), np.float32)
        corners[..., 0] = 2 * edges[[0, 0, 2, 0, 2, 2]].T
        corners[..., 1] = -2 * edges[[1, 3, 3, 1, 3, 1]].T
        corners[..., 2] = levels[:, None]
        geom, triangles = p3d.Geom(_vertex_data(corners)), p3d.GeomTriangles(p3d.Geom.UH_static)
        triangles.add_next_vertices(6 * len(levels))
        geom.add_primitive(triangles)
        self.water.attach_new_node(p3d.GeomNode("water")).node().add_geom(geom)


def _vertex_data(vertices: np.ndarray) -> p3d.GeomVertexData:
    data = p3d.GeomVertexData("survey", gpu.vertex_format((("facing", 3),)), p3d.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(vertices)
    return data


@cache
def _patch_triangles(column: int, row: int) -> p3d.GeomTriangles:
    triangles = p3d.GeomTriangles(p3d.Geom.UH_static)
    triangles.set_index_type(p3d.Geom.NT_uint16)
    triangles.modify_vertices().modify_handle().copy_data_from(relief.triangles(column, row))
    return triangles
