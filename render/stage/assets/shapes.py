"""A model's file or its stand-in, as arrays that are ready to draw. No Panda3D is needed."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

from content.assets.model import Part
from content.assets.store import Store
from domain.space.assets import ModelAsset
from render.stage.mesh import Geometry, Mesh
from render.stage.paint import Floats, Pattern, paint
from render.stage.props.catalogue import KINDS
from render.stage.props.piece import Piece
from render.stage.solids import BOX
from render.stage.themes import THEMES

_STONE = "9a9286"
_CRATE = ((-0.5, -0.5, 0.0), (0.5, 0.5, 1.0))
_LEAFY = ("tree", "pine", "bush", "plant")


class Coat(NamedTuple):
    """What a draw call's triangles have in common."""

    texture: str | None = None
    cut: bool = False
    two_sided: bool = False
    patterned: bool = False
    """Its vertices end in a glow and a pattern, as the stage's own do, and not in a uv."""


class Shape(NamedTuple):
    pieces: list[tuple[Coat, Geometry]]
    images: dict[str, Image.Image]
    box: Floats
    walls: Floats
    """The corners of each triangle that the camera keeps out of."""


def box_of(asset: ModelAsset) -> Floats:
    """As far as is known before the file is read."""
    if asset.box or asset.stand_in == "box":
        return np.array(asset.box or _CRATE)
    kind = KINDS[asset.stand_in]
    return np.array(
        [(-kind.width / 2, -kind.depth / 2, 0), (kind.width / 2, kind.depth / 2, kind.height)]
    )


def shape_of(store: Store, id_: str, asset: ModelAsset, most_pixels: int) -> Shape:
    model = store.model(asset.file, asset.scale, asset.up) if asset.file else None
    if model is None:
        return _stand_in(id_, asset)
    decoded = {key: store.decoded(asset.file or "", data) for key, data in model.images.items()}
    images = {key: fitted(image, most_pixels) for key, image in decoded.items() if image}
    pieces = merged(model.parts, images)
    solid = (geometry for coat, geometry in pieces if not coat.cut)
    return Shape(pieces, images, model.box(), _walls(solid))


def fitted(image: Image.Image, most_pixels: int) -> Image.Image:
    """Each band shrinks by itself, so that colours under a clear alpha survive."""
    if (factor := -(-max(image.size) // most_pixels)) == 1:
        return image
    return Image.merge("RGBA", [band.reduce(factor) for band in image.split()])


def merged(parts: Sequence[Part], images: Container[str | None]) -> list[tuple[Coat, Geometry]]:
    groups: dict[Coat, list[Part]] = defaultdict(list)
    for part in parts:
        texture, _, cut, two_sided = part.material
        texture = texture if texture in images and part.uvs is not None else None
        groups[Coat(texture, cut and texture is not None, two_sided)].append(part.faceted())
    return [(coat, _geometry(group)) for coat, group in groups.items()]


def _geometry(parts: list[Part]) -> Geometry:
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    vertices = np.zeros((starts[-1], 11), np.float32)
    for part, start in zip(parts, starts, strict=False):
        rows = vertices[start : start + len(part.positions)]
        rows[:, :3], rows[:, 3:6] = part.positions, part.normals
        rows[:, 6:9] = np.array(part.material.colour[:3]) * (
            1 if part.colours is None else part.colours
        )
        rows[:, 9:] = 0 if part.uvs is None else part.uvs
    triangles = np.concatenate([x.triangles + at for x, at in zip(parts, starts, strict=False)])
    return Geometry(vertices, triangles.astype(np.uint32, "C"), np.zeros((0, 2, 3)))


def _stand_in(id_: str, asset: ModelAsset) -> Shape:
    """One of the stage's own models, stretched to fill the box."""
    mesh, (low, high) = Mesh(), box_of(asset)
    size = np.maximum(high - low, 0.05)
    if asset.stand_in == "box":
        mesh.add(BOX, (0, 0, 0), tuple(size), paint(asset.colour or _STONE, Pattern.BRICKS))
    else:
        kind, colour = KINDS[asset.stand_in], paint(asset.colour) if asset.colour else None
        kind.build(mesh, Piece(kind.width, kind.depth, THEMES["village"], Random(id_), colour))
    geometry = mesh.geometry()
    points = geometry.vertices[:, :3]
    if asset.box:
        least = points.min(axis=0)
        points[:] = (points - least) * size / np.maximum(points.max(axis=0) - least, 1e-6) + low
    box = np.array([points.min(axis=0), points.max(axis=0)])
    walls = _walls([geometry] * (asset.stand_in not in _LEAFY))
    return Shape([(Coat(patterned=True), geometry)], {}, box, walls)


def _walls(geometries: Iterable[Geometry]) -> Floats:
    corners = (geometry.vertices[:, :3][geometry.triangles] for geometry in geometries)
    return np.concatenate([np.zeros((0, 3, 3), np.float32), *corners])
