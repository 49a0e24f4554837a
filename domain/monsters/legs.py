"""One monster's turn, as far as getting about goes. A move is a motion that lasts till its next."""

from domain.combat.cells import body_key
from domain.combat.definitions import Kind, units
from domain.combat.roster import THINK_MS, place_of
from domain.combat.shoving import footing_mask
from domain.draft import Draft
from domain.monsters.cells import Brain
from domain.monsters.senses import Scene
from domain.shapes import Tile
from domain.space.angles import bearing, length
from domain.space.cells import UNIT, Actor, Motion, centre

NODE_BUDGET = 240
SEARCH_MS = 1200
"""A monster looks for a path at most once in so long."""

Push = tuple[int, int, bool]
"""From the crowd: an x, a y, and whether someone stands between it and the player."""

_STALE_CELLS = 2
"""A path is looked for again when its goal has moved further than this from its end."""
_QUEUE_TURNS = 2
_SLIGHT = UNIT // 12


class Legs:
    __slots__ = ("actor", "at", "draft", "id", "mask", "path", "push", "scene", "searched", "speed")

    def __init__(
        self, draft: Draft, scene: Scene, id_: str, kind: Kind, brain: Brain, push: Push
    ) -> None:
        self.draft, self.scene, self.id, self.push = draft, scene, id_, push
        self.actor: Actor = draft[body_key(id_)]
        self.at = place_of(self.actor, draft.now)
        self.mask = footing_mask(draft, id_)
        self.speed = units(kind.speed)
        self.path, self.searched = brain.path, brain.searched

    def distance_to(self, point: Tile) -> int:
        return length(point[0] - self.at[0], point[1] - self.at[1])

    def bearing_of(self, point: Tile) -> int:
        return bearing(point[0] - self.at[0], point[1] - self.at[1])

    def go(self, goal: Tile, pace: int, *, short: int = 0, turns: int = 1) -> None:
        """Towards a point, round what is in the way, stopping `short` of it."""
        if self.scene.field.is_clear(self.at, goal, self.mask):
            self.path = ()
        else:
            self._plan((goal[0] // UNIT, goal[1] // UNIT))
        if self.path:
            goal, short, turns = centre(self.path[0]), 0, 1
        distance = self.distance_to(goal)
        stride = min(self.stride(pace, turns), distance - short)
        if stride <= 0:
            self.step(0, 0, self.bearing_of(goal))
            return
        dx, dy = goal[0] - self.at[0], goal[1] - self.at[1]
        self.step(dx * stride // distance, dy * stride // distance, bearing(dx, dy), turns)

    def stride(self, pace: int, turns: int = 1) -> int:
        return self.speed * pace * THINK_MS * turns // 100_000

    def _plan(self, goal: Tile) -> None:
        field, now, path = self.scene.field, self.draft.now, self.path
        end = path[-1] if path and field.is_clear(self.at, centre(path[0]), self.mask) else None
        stale = end is None or max(abs(end[0] - goal[0]), abs(end[1] - goal[1])) > _STALE_CELLS
        if stale and self.scene.searches and now - self.searched >= SEARCH_MS:
            self.scene.searches -= 1
            here = self.at[0] // UNIT, self.at[1] // UNIT
            way = field.find_way(here, goal, self.mask, NODE_BUDGET)
            path, self.searched = field.pulled_tight(self.at, way, self.mask), now
        if path and (
            self.distance_to(centre(path[0])) < _SLIGHT
            or (len(path) > 1 and field.is_clear(self.at, centre(path[1]), self.mask))
        ):
            path = path[1:]
        self.path = path

    def step(self, dx: int, dy: int, facing: int, turns: int = 1) -> None:
        """With its share of the crowd's push. One that has to queue sidles round the queue."""
        (x, y), (push_x, push_y, queued), actor = self.at, self.push, self.actor
        foe = self.scene.foe
        if queued and dx * (foe[0] - x) + dy * (foe[1] - y) > 0:
            way = 1 if self.id[-1] in "02468" else -1
            dx, dy, turns = -dy * way // (2 * turns), dx * way // (2 * turns), _QUEUE_TURNS
        if self.speed and abs(push_x) + abs(push_y) > _SLIGHT:
            against, square = dx * push_x + dy * push_y, push_x * push_x + push_y * push_y
            if against < 0:
                dx, dy = dx - push_x * against // square, dy - push_y * against // square
            dx, dy = dx + push_x, dy + push_y
        to = self.scene.field.move(x, y, dx, dy, self.mask) if dx or dy else self.at
        if to != self.at:
            motion = Motion(to[0], to[1], self.draft.now, self.draft.now + THINK_MS * turns)
            self.draft[body_key(self.id)] = Actor(actor.scene, x, y, facing, motion)
        elif actor.motion or facing != actor.facing:
            self.draft[body_key(self.id)] = Actor(actor.scene, x, y, facing)

    def wait(self) -> None:
        self.path = ()
        self.step(0, 0, self.actor.facing)
