"""What the window does when the player dies: it stops time, and opens the timeline."""

from domain.body.cells import DEATH, Death
from domain.combat.cells import UNHURT, YOU, wounds_key
from render.ui.menus import Menus
from replay.moment import Moment
from replay.playhead import Playhead

GOING_BACK = (20, 120, 600)
"""The seconds on offer. The first is Enter's."""
FALL_MS = 1400
"""Time runs on for this long, so that the fall is seen."""


def death_at(moment: Moment) -> Death | None:
    """The body's death or, in a pack without bodies, a fall in a fight that nobody gets up from."""
    content, world = moment.content, moment.cells
    if content.survival or not content.combat or content.combat.revive_seconds:
        death: Death | None = world.get(DEATH)
        return death
    died = world.get(wounds_key(YOU), UNHURT).died
    return None if died is None else Death("injury", died)


class Mourner:
    def __init__(self, playhead: Playhead, menus: Menus) -> None:
        self._playhead, self._menus = playhead, menus
        self._mourned: tuple[str, Death] | None = None
        self._opened = False
        """Whether it opened the lanes, which it closes when play goes on."""

    def keep_up(self) -> None:
        """Once for each death, so that the player may still let time run."""
        playhead = self._playhead
        death = death_at(playhead.moment)
        if death is None and playhead.live and self._opened:
            self._opened = self._menus.lanes = False
        if death is None or not playhead.live:
            return
        which = playhead.timeline.current_branch, death
        over = playhead.moment.time_ms >= death.ms + FALL_MS or not playhead.playing
        if over and which != self._mourned:
            self._opened |= not self._menus.lanes
            self._mourned, self._menus.lanes = which, True
            playhead.pause()

    def go_back(self, seconds: int) -> None:
        """To so long before the death. Whatever the player does there starts a branch."""
        playhead = self._playhead
        if death := death_at(playhead.moment):
            self._menus.panel = None
            playhead.seek(playhead.timeline.cursor_at_time(max(death.ms - seconds * 1000, 0)))
