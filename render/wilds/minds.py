"""Whose senses and path the debugger shows."""

from heapq import nsmallest
from math import hypot

from render.fight.frame import Combatant
from render.frame import Frame
from render.view import View

_RANGE_CELLS, _MOST = 28, 8


def minds_on_show(frame: Frame, view: View) -> list[Combatant]:
    """The monster that is being inspected, and with the collision, the nearest few."""

    def away(one: Combatant) -> float:
        figure, hero = one.figure, frame.player
        return 0 if figure.key == view.watched else hypot(figure.x - hero.x, figure.y - hero.y)

    if not (frame.fight and (view.collision or view.watched)):
        return []
    reach = _RANGE_CELLS if view.collision else 0
    near = (one for one in frame.fight.fighters if one.mind and away(one) <= reach)
    return nsmallest(_MOST, near, key=away)
