"""The stage with the interface over it. Playing, replaying and filming all draw through here."""

import gc
import math
from collections.abc import Sequence

from direct.showbase.ShowBase import ShowBase
from PIL import Image

from content.assets.folders import settle
from domain.space.assets import Assets
from render.fight.frame import Combatant
from render.frame import Figure, Frame
from render.lookout import Lookout
from render.stage import Quality, Stage
from render.ui.canvas import Canvas
from render.ui.hud import draw_bare, draw_hud, view_for
from render.ui.keeping import Keeper
from render.ui.menus import Menus, Point
from render.ui.overlay import Overlay
from render.ui.sight import Sight
from replay.history import History
from replay.moment import Moment

_LEAST_MONSTER = 0.7
"""Map cells from its middle, within which a pointer is on it."""
_LOWER = (0, 0.3, 0.6, 1.0)


class Picture:
    def __init__(
        self, base: ShowBase, lookout: Lookout | None, quality: Quality | None, *, hud: bool = True
    ) -> None:
        self._base = base
        self._lookout = lookout
        self._hud = hud
        self.stage = Stage(base, quality)
        self._overlay = Overlay(base)
        self._keeper = Keeper()
        self._hurried = False
        self._monsters: Sequence[Combatant] = ()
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
        assert lookout
        self._find_assets(moment.content.assets, lookout.history)
        if not (patient or self._hurried):
            # A full collection of all that is loaded by now would take as long as ten frames.
            self._hurried = True
            gc.freeze()
        measure = lookout.profile.measure
        with measure("project"):
            moment, frame, staged, *_ = lookout.seen(moment)
            echoes = lookout.echoes(moment, frame, branch) if menus.echoes else ()
        with measure("scene"):
            lookout.previews.develop(self._paint_preview)
            view = view_for(self.size, lookout.history, moment, menus, self._hud)
            stage.show(staged, echoes, view, patient)
        with measure("interface"):
            places = stage.anchors(), stage.bearings(), branch, film_speed, stage.to_screen
            keeper = Keeper() if patient else self._keeper
            sight = Sight(lookout, moment, frame, *places, view, patient, keeper)
            canvas = (draw_hud if self._hud else draw_bare)(self.size, sight, menus)
            self._overlay.show(canvas.sprites, self.size)
        self._monsters = frame.fight.fighters if frame.fight else ()
        return canvas

    def show_bare(self, frame: Frame) -> None:
        """A frame of no save. A stall is better than a town with no ground under it."""
        self.stage.show(frame, patient=False)
        if not self.stage.whole:
            self.stage.show(frame)

    def prepare(self, moment: Moment) -> None:
        """Build a little of what a moment needs."""
        assert self._lookout
        self._find_assets(moment.content.assets, self._lookout.history)
        self.stage.show(self._lookout.seen(moment).staged, patient=False)

    def thumbnail(self, history: History, frame: Frame) -> Image.Image:
        self._find_assets(frame.assets, history)
        return self.stage.thumbnail(frame)

    def turn_to(self, lookout: Lookout | None) -> None:
        """Another save, or none. The stage keeps what it has built."""
        self._lookout, self._keeper, self._monsters = lookout, Keeper(), ()
        self._overlay.show((), self.size)
        if self._hurried:
            self._hurried = False
            gc.unfreeze()
        elif lookout:
            gc.collect()  # Or the last game would be frozen with the next.

    def restage(self, quality: Quality | None) -> None:
        self.stage.close()
        self.stage = Stage(self._base, quality)

    def pick(self, pixel: Point) -> str | None:
        """The key of the monster under a pixel, or the id of the entity. The player's is ""."""
        monster = self._monster_at(pixel)
        return monster.key if monster else self.stage.pick(*self._on_screen(pixel))

    def ground(self, pixel: Point) -> Point | None:
        """Where on the map a pixel points: at a monster's feet, the ground, or below the sky."""
        if monster := self._monster_at(pixel):
            return monster.x, monster.y
        x, y = self._on_screen(pixel)
        places = (self.stage.to_ground(x, y - lower) for lower in _LOWER)
        return next(filter(None, places), None)

    def _find_assets(self, assets: Assets | None, history: History) -> None:
        if assets and assets is not self._assets:
            self._assets = assets
            settle(assets, history.at().content.assets, history.path)

    def _monster_at(self, pixel: Point) -> Figure | None:
        (x, y), (width, height), near = self._on_screen(pixel), self.size, []
        for one in self._monsters:
            figure, size = one.figure, max(one.radius * 2, _LEAST_MONSTER)
            foot, top = (
                self.stage.to_screen(figure.x, figure.y, figure.z + up) for up in (0, size)
            )
            if one.alive and foot and top:
                reach = max(top[1] - foot[1], size / foot[2])
                if math.hypot((x - top[0]) * width / height, y - top[1]) < reach:
                    near.append((foot[2], figure))
        return min(near, key=lambda pair: pair[0])[1] if near else None

    def _on_screen(self, pixel: Point) -> Point:
        width, height = self.size
        return 2 * pixel[0] / width - 1, 1 - 2 * pixel[1] / height

    def close(self) -> None:
        if self._hurried:
            gc.unfreeze()
        self.stage.close()
        self._base.destroy()

    @property
    def size(self) -> tuple[int, int]:
        return max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1)

    def _paint_preview(self, frame: Frame, unhurried: bool) -> Image.Image | None:
        ready = unhurried or self.stage.is_near(frame)
        return self.stage.thumbnail(frame) if ready else None
