"""The controls that work the player's body: walking, jumping, fighting, digging and building."""

from collections.abc import Callable, Iterable
from math import atan2, degrees, dist, hypot

from domain.combat.cells import YOU
from domain.combat.commands import Attack, Dodge, UseSkill
from domain.combat.loadout import build_of
from domain.commands import Jump
from domain.land.commands import Build, Work
from domain.shapes import Tile
from domain.space.cells import PLAYER, UNIT
from domain.story.cells import DIALOGUE
from render.ui.menus import Action, Menus, Point
from render.wilds.deeds import blocks_held, plan_for, standing, target
from replay.playhead import Playhead, engrossed

CHARGE_MS = 260
"""An attack that is held for so long becomes a charge."""
POINTER_MS = 2500
"""The pointer aims for so long after it was last moved or clicked."""

_CENTRE = 0.0, 0.0
_RUNS_FROM, _RUNS_UNTIL = 0.92, 0.75
"""How far a stick leans."""
_FARTHEST_AIM = 30
"""Map cells."""


def _side(stick: Point) -> Tile:
    """The step on the grid that a stick asks for."""
    x, y = ((at > 0) - (at < 0) for at in stick)
    return (x, 0) if abs(stick[0]) > abs(stick[1]) else (0, y)


class Hero:
    def __init__(
        self, playhead: Playhead, menus: Menus, ground: Callable[[Point], Point | None]
    ) -> None:
        self._playhead, self._menus, self._ground = playhead, menus, ground
        self.hurrying = False
        """Whether the stick leans far enough to run."""
        self._way: Point = _CENTRE
        self._stick: Point = _CENTRE
        self._pointing_ms = 0
        self._hands: list[str] = []
        self._planned: object = None

    @property
    def leaning(self) -> bool:
        return self._stick != _CENTRE

    def point(self, pointing: bool) -> None:
        self._pointing_ms = POINTER_MS * pointing

    def walk(self, ways: Iterable[Tile], changed: Tile, *, pressed: bool) -> None:
        """The directions held, oldest first. Of two that are opposed, the later counts."""
        x = y = 0
        for dx, dy in ways:
            x, y = dx or x, dy or y
        self._way = x, y
        if self._playhead.moment.content.gait:
            self._steer(pressed)
        elif pressed:
            self._playhead.press(changed)
        else:
            self._playhead.release(changed)

    def lean(self, stick: Point) -> None:
        begun, was, self._stick = not self.leaning, _side(self._stick), stick
        self.hurrying = hypot(*self._stick) > (_RUNS_UNTIL if self.hurrying else _RUNS_FROM)
        if self._playhead.moment.content.gait:
            if begun and self.leaning:
                self._steer(pressed=True)
        elif _side(stick) != was:
            self._playhead.release(was)
            if self.leaning:
                self._playhead.press(_side(stick))

    def keep_up(self, ms: int) -> None:
        """Follow the camera and the pointer."""
        if self._playhead.moment.content.gait:
            self._steer(pressed=False)
        if self._hands or self._menus.plan:
            self._pointing_ms = self._pointing_ms and POINTER_MS
        self._pointing_ms = max(self._pointing_ms - ms, 0)
        if self._hands:
            self._playhead.aim(self._aim()[0])
        if plan := self._menus.plan:
            self._plan(plan.block)

    def do(self, action: Action) -> bool:
        playhead = self._playhead
        match action:
            case Action("jump"):
                playhead.act_at_once(Jump())
            case Action("attack"):
                self._attack()
            case Action("guard"):
                self._hands.append("guard")
                playhead.aim(self._aim()[0])
                playhead.hold("guard")
            case Action("dodge"):
                playhead.act_at_once(Dodge(self._heading()))
            case Action("skill", slot) if not self._menus.panel:
                playhead.act_at_once(UseSkill(slot, *self._aim()))
            case Action("dig"):
                tile = target(playhead.moment.cells, self._pointed())
                playhead.act(Work(*tile))
            case Action("build", _, block):
                self._choose_block(block)
            case Action("place") if (plan := self._menus.plan) and not plan.refusal:
                playhead.act(Build(plan.block, *plan.tile))
                self._plan(plan.block)
            case Action("stop_building"):
                self._menus.plan = None
            case _:
                return False
        return True

    def let_go(self, action: Action) -> None:
        if action.name in self._hands:
            self._playhead.aim(self._aim()[0])
            self._hands.remove(action.name)
            self._playhead.hold("guard" if "guard" in self._hands else None)

    def _heading(self) -> int | None:
        x, y = self._stick if self.leaning else self._way
        return self._menus.view.heading(degrees(atan2(y, x))) if x or y else None

    def _steer(self, pressed: bool) -> None:
        if (heading := self._heading()) is not None and pressed:
            self._playhead.set_out(heading)
        else:
            self._playhead.head_for(heading)

    def _pointed(self) -> Point | None:
        pixel = self._menus.mouse
        return self._ground(pixel) if pixel and self._pointing_ms else None

    def _aim(self) -> tuple[int | None, int | None]:
        """A heading and centimetres, to where the pointer is; or else the way that is held."""
        if (there := self._pointed()) is None:
            return self._heading(), None
        player = standing(self._playhead.moment.cells)
        x, y = player.x / UNIT, player.y / UNIT
        heading = round(degrees(atan2(there[1] - y, there[0] - x))) % 360
        return heading, round(min(dist((x, y), there), _FARTHEST_AIM) * 100)

    def _attack(self) -> None:
        """A bow is drawn at once. Any other weapon strikes first, and charges if the key stays."""
        playhead, heading = self._playhead, self._aim()[0]
        weapon = build_of(playhead.moment.content, playhead.moment.cells, YOU).weapon
        drawn = bool(weapon and weapon.tiers and weapon.ammunition)
        if not drawn:
            playhead.act_at_once(Attack(heading))
        if weapon and weapon.tiers:
            self._hands.append("attack")
            playhead.aim(heading)
            playhead.hold("charge", 0 if drawn else CHARGE_MS)

    def _choose_block(self, block: str) -> None:
        """With none named, the next that is held. After the last, building ends."""
        moment, plan = self._playhead.moment, self._menus.plan
        held = [thing.id for thing, _ in blocks_held(moment.content, moment.cells)]
        if not held:
            self._playhead.say("no_blocks")
        elif moment.content.scenes[moment.cells[PLAYER].scene].land is None:
            self._playhead.say("indoors")
        later = held[held.index(plan.block) + 1 :] if plan and plan.block in held else held
        self._menus.plan = self._planned = None
        if block := block or next(iter(later), ""):
            self._plan(block)

    def _plan(self, block: str) -> None:
        """Building ends indoors, in a conversation, and when nothing is left to build with."""
        moment, pointed = self._playhead.moment, self._pointed()
        content, world = moment.content, moment.cells
        if self._planned == (key := (block, moment.event.state_hash, target(world, pointed))):
            return
        held = [thing.id for thing, _ in blocks_held(content, world)]
        distracted = engrossed(world) or world[DIALOGUE].entity is not None
        self._planned, self._menus.plan = key, None
        if block in held and content.scenes[world[PLAYER].scene].land and not distracted:
            self._menus.plan = plan_for(content, world, block, pointed)
