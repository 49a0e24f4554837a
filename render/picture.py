"""The stage with the interface over it. Playing, replaying and filming all draw through here."""

from direct.showbase.ShowBase import ShowBase

from render.lookout import Lookout
from render.projection import project
from render.stage import Quality, Stage
from render.ui.canvas import Canvas
from render.ui.hud import draw_hud
from render.ui.menus import Menus
from render.ui.overlay import Overlay
from replay.moment import Moment
from replay.playhead import Playhead


class Picture:
    def __init__(self, base: ShowBase, lookout: Lookout, quality: Quality | None) -> None:
        self._base = base
        self._lookout = lookout
        self._stage = Stage(base, quality)
        self._overlay = Overlay(base)

    def show(
        self,
        moment: Moment,
        menus: Menus | None,
        branch: str | None = None,
        playhead: Playhead | None = None,
    ) -> Canvas | None:
        """Make the next frame show a moment. With no menus it has no interface."""
        frame = project(moment.content, moment.cells)
        self._stage.show(frame)
        if menus is None:
            return None
        size = max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1)
        sight = self._lookout.sight(moment, frame, self._stage.anchors(), branch, playhead)
        canvas = draw_hud(size, sight, menus)
        self._overlay.show(canvas.sprites, size)
        return canvas

    def close(self) -> None:
        self._stage.close()
        self._base.destroy()
