"""A model as nodes, which every batch of it shares."""

from collections.abc import MutableMapping

import numpy as np
from panda3d import core as p3d

from render.stage import gpu
from render.stage.assets.shapes import Shape
from render.stage.assets.textures import texture_of
from render.stage.paint import Floats
from render.stage.pipeline import CASTS, Pipeline

_SMALLEST_WALL = 2.0
"""Metres. The camera passes through a model that is lower or narrower."""
_MARGIN = 0.4


class Picture:
    """A texture that lasts for as long as some model uses it."""

    def __init__(self, texture: p3d.Texture) -> None:
        self.texture = texture


class Model:
    def __init__(
        self, pipeline: Pipeline, pictures: MutableMapping[str, Picture], casts: bool, shape: Shape
    ) -> None:
        self.node, self.box, self._pictures = p3d.NodePath("model"), shape.box, []
        size = shape.box[1] - shape.box[0]
        self._walls = shape.walls[: None if min(size[2], size[:2].max()) > _SMALLEST_WALL else 0]
        a, b, c = self._walls.transpose(1, 2, 0)
        self._low, self._high = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
        for coat, geometry in shape.pieces:
            piece = gpu.model(geometry)
            piece.reparent_to(self.node)
            piece.set_two_sided(coat.two_sided)
            kind = "PATTERNED" if coat.patterned else "TEXTURED" if coat.texture else "PLAIN"
            pipeline.shade(piece, "asset", "scene", kind, "FADES", "CUT" if coat.cut else "SOLID")
            if (key := coat.texture) is not None:
                picture = pictures.get(key) or Picture(texture_of(shape.images[key], pipeline.high))
                pictures[key] = picture
                self._pictures.append(picture)
                sampler = p3d.SamplerState(picture.texture.default_sampler)
                if coat.cut and np.abs(geometry.vertices[:, 9:] - 0.5).max() <= 0.5:
                    # Or else a card's far edge would show as a line along its clear one.
                    sampler.wrap_u = sampler.wrap_v = sampler.WM_clamp
                piece.set_texture(picture.texture, sampler)
        if not casts:
            self.node.hide(CASTS)

    def way_in(self, start: Floats, end: Floats) -> float:
        """Where a line enters the model, as a share of its length, if it ends inside; else 1.

        What the line passes right through is left to fade, so the camera does not jump at pillars.
        """
        low, high = np.minimum(start, end) - _MARGIN, np.maximum(start, end) + _MARGIN
        near = ((self._low <= high[:, None]) & (self._high >= low[:, None])).all(axis=0)
        if not near.any():
            return 1
        a, b, c = self._walls[near].swapaxes(0, 1) - start
        way, normal = end - start, np.cross(b - a, c - a)
        sides = np.stack([np.cross(p, q) @ way for p, q in ((a, b), (b, c), (c, a))])
        facing = normal @ way
        crossed = ((sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)) & (facing != 0)
        shares, entering = (normal * a).sum(axis=1)[crossed] / facing[crossed], facing[crossed] < 0
        margin = _MARGIN / max(float(np.linalg.norm(way)), 1e-6)
        left = shares[~entering & (shares < 1)].max(initial=0)
        return float(shares[entering & (shares > left)].min(initial=1 + margin)) - margin
