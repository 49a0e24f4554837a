"""The scene graph of one frame."""

from collections.abc import Sequence
from typing import Literal

from direct.showbase.ShowBase import ShowBase

from render.frame import Figure, Frame
from render.stage.camera import View

Quality = Literal["low", "high"]
_FOLLOW = View()


class Stage:
    def __init__(self, base: ShowBase, quality: Quality | None = None) -> None:
        self._anchors: dict[str, tuple[float, float]] = {}
        base.setBackgroundColor(0.2, 0.15, 0.25)

    def show(self, frame: Frame, echoes: Sequence[Figure] = (), view: View = _FOLLOW) -> None:
        me = frame.player
        self._anchors = {
            one.entity.id if one.entity else "": ((one.x - me.x) / 16, (me.y - one.y) / 12)
            for one in (me, *frame.figures)
        }

    def anchors(self) -> dict[str, tuple[float, float]]:
        return self._anchors

    def pick(self, x: float, y: float) -> str | None:
        near = (k for k, at in self._anchors.items() if abs(at[0] - x) + abs(at[1] - y) < 0.1)
        return next(near, None)

    def close(self) -> None:
        self._anchors = {}
