"""The heights around the camera, as a texture by which the shaders follow the ground."""

import numpy as np
from panda3d import core as p3d

from domain.land.cells import RISE, SIDE, WATER_LEVEL
from domain.space.cells import UNIT
from render.frame import Frame
from render.stage import gpu

_CHUNKS = 5
SPAN = _CHUNKS * SIDE
"""In map cells, along each side. No missile beyond it is drawn."""


class Relief:
    def __init__(self) -> None:
        self.texture = gpu.clamped(p3d.Texture("relief"))
        self.heights = np.zeros((SPAN + 1, SPAN + 1), np.float32)
        """Of the corners of cells, by y and then x."""
        self._made_from: object = None

    def centre_on(self, frame: Frame, x: float, y: float) -> tuple[int, int]:
        """Gives the map cell at its top left."""
        column, row = (int(along // SIDE) - _CHUNKS // 2 for along in (x, y))
        (left, top), land, span = (column * SIDE, row * SIDE), frame.land, range(_CHUNKS)
        survey, heights = frame.scene.map.survey, self.heights
        patches = [land.patch(column + i, row + j) for j in span for i in span] if land else []
        source = (survey, left, top) if survey else patches
        if source == self._made_from:
            return left, top
        self._made_from, heights[:] = source, 0
        for n, patch in enumerate(patches):
            j, i = (SIDE * along for along in divmod(n, _CHUNKS))
            heights[j : j + SIDE + 1, i : i + SIDE + 1] = (
                np.maximum(patch.heights, WATER_LEVEL) / RISE
            )
        if survey:
            # It has a height at every other corner.
            xs, ys = (range(at * UNIT, (at + SPAN + 1) * UNIT, 2 * UNIT) for at in (left, top))
            heights[::2, ::2] = [[survey.ground_height(i, j) / UNIT for i in xs] for j in ys]
            heights[1::2, ::2] = (heights[:-1:2, ::2] + heights[2::2, ::2]) / 2
            heights[:, 1::2] = (heights[:, :-1:2] + heights[:, 2::2]) / 2
        self.texture.setup_2d_texture(*heights.shape, p3d.Texture.T_float, p3d.Texture.F_r32)
        self.texture.set_ram_image(heights.tobytes())
        return left, top
