"""The stage with the interface over it. Playing, replaying and filming all draw through here."""

import gc

from direct.showbase.ShowBase import ShowBase
from PIL import Image

from content.assets.folders import settle
from domain.space.assets import Assets
from render.frame import Frame
from render.lookout import Lookout
from render.stage import Quality, Stage
from render.ui.canvas import Canvas
from render.ui.hud import draw_bare, draw_hud, view_for
from render.ui.menus import Menus, Point
from render.ui.overlay import Overlay
from render.ui.sight import Sight
from replay.moment import Moment


class Picture:
    def __init__(
        self, base: ShowBase, lookout: Lookout, quality: Quality | None, *, hud: bool = True
    ) -> None:
        self._base = base
        self._lookout = lookout
        self._draw = draw_hud if hud else draw_bare
        self.stage = Stage(base, quality)
        self._overlay = Overlay(base)
        self._hurried = False
        self._assets: Assets | None = None

    def show(
        self,
        moment: Moment,
        menus: Menus,
        branch: str | None = None,
        film_speed: float = 1.0,
        *,
        patient: bool = True,
    ) -> Canvas:
        """Make the next frame show a moment. Unless it is patient, far detail may follow."""
        lookout, stage = self._lookout, self.stage
        if (assets := moment.content.assets) and assets is not self._assets:
            self._assets = assets
            settle(assets, lookout.history.at().content.assets, lookout.history.path)
        if not (patient or self._hurried):
            # A full collection of all that is loaded by now would take as long as ten frames.
            self._hurried = True
            gc.freeze()
        lookout.previews.develop(self._paint_preview)
        moment, frame, staged, *_ = lookout.seen(moment)
        echoes = lookout.echoes(moment, frame, branch) if menus.echoes else ()
        stage.show(staged, echoes, view_for(self._size, lookout.history, moment, menus), patient)
        sight = Sight(lookout, moment, frame, stage.anchors(), stage.bearings(), branch, film_speed)
        canvas = self._draw(self._size, sight, menus)
        self._overlay.show(canvas.sprites, self._size)
        return canvas

    def pick(self, pixel: Point) -> str | None:
        """The id of the entity under a pixel. The player's is ""."""
        width, height = self._size
        return self.stage.pick(2 * pixel[0] / width - 1, 1 - 2 * pixel[1] / height)

    def close(self) -> None:
        if self._hurried:
            gc.unfreeze()
        self.stage.close()
        self._base.destroy()

    @property
    def _size(self) -> tuple[int, int]:
        return max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1)

    def _paint_preview(self, frame: Frame, unhurried: bool) -> Image.Image | None:
        ready = unhurried or self.stage.is_near(frame)
        return self.stage.thumbnail(frame) if ready else None
