"""The world behind the main menu: a game that nobody plays, and that is never saved."""

from collections.abc import Iterator
from math import sin, tau

from attrs import evolve

from domain.commands import Advance, CloseDialogue, Command, SetWeather, Skip, Teleport
from domain.content import Content
from domain.reduce import reduce
from domain.shapes import HOUR_SECONDS
from domain.space.cells import PLAYER
from domain.world import World
from render.frame import Aim, Frame
from render.projection import project
from replay.beginning import Wishes

_EVENING = 18.25 * HOUR_SECONDS
_SWAY_MS = 140_000
_LIFETIME_MS = 3 * _SWAY_MS
"""Then it starts again, before the town goes to bed or the player's life runs out."""
_SETTLE_MS = 350
"""New land is dear, so it waits until the player has stopped typing."""


class Backdrop:
    def __init__(self, content: Content, wishes: Wishes) -> None:
        self._content, self._wishes = content, wishes
        self._world, self._ms = self._begin(), 0
        self._due: int | None = None

    def wish(self, wishes: Wishes) -> None:
        if wishes != self._wishes:
            self._wishes, self._due = wishes, self._ms + _SETTLE_MS

    def frame(self, ms: int) -> Frame:
        """After some more real time."""
        before, self._ms = self._ms, self._ms + ms
        stale = before // _LIFETIME_MS != self._ms // _LIFETIME_MS
        if stale or (self._due is not None and self._ms >= self._due):
            self._world, self._due = self._begin(), None
        elif ms:
            self._world = reduce(self._content, self._world, Advance(ms)).world
        frame, sway = project(self._content, self._world), sin(tau * self._ms / _SWAY_MS)
        frame = evolve(frame, markers=(), in_reach=None)
        x, y = frame.player.x, frame.player.y
        if frame.scene.land is None:
            return evolve(frame, aim=Aim(x, y, yaw=10 * sway, grip=0))
        aim = Aim(x - 10, y - 6, yaw=6 + 18 * sway, pitch=3, zoom=-2.6)
        return evolve(frame, aim=aim, story_seconds=_EVENING)

    def _begin(self) -> World:
        world = self._wishes.world(self._content)
        opening: tuple[Command, ...] = Skip(), CloseDialogue(), SetWeather("clear")
        for command in opening:  # A pack with no use for one refuses it.
            world = reduce(self._content, world, command).world
        for way_out in self._ways_out():
            if self._content.scenes[world[PLAYER].scene].land:
                break
            world = reduce(self._content, world, way_out).world
        return world

    def _ways_out(self) -> Iterator[Teleport]:
        for scene in self._content.scenes.values():
            for tile in scene.anchors.values() if scene.land else ():
                yield Teleport(scene.id, *tile)
