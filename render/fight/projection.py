"""From a world to its fight: who is doing what, what is about to land, and what just has."""

import math
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from domain.clock.cells import TIME
from domain.combat.cells import (
    FRAY,
    NO_FRAY,
    UNHURT,
    UNTRIED,
    YOU,
    Fighter,
    Fray,
    Wounds,
    body_key,
    fighter_key,
    monster_kind,
    wounds_key,
)
from domain.combat.damage import MARK_MS, POISE_REGAIN
from domain.combat.definitions import POINT, TIERS, Combat, frames_ms
from domain.combat.dying import CORPSE_MS
from domain.combat.loadout import Build, health_left, monster_build
from domain.combat.roster import kind_of, place_of, rules_of
from domain.combat.timing import deed_now, elapsed
from domain.content import Content
from domain.land.terrain import Terrain
from domain.missiles.ailments import ailment_of
from domain.monsters.cells import HUNTING, Brain, brain_key
from domain.monsters.definitions import Traits
from domain.shapes import Tile
from domain.space.cells import PLAYER, UNIT, Actor
from domain.world import World
from render.fight.frame import Combatant, Fight, Hit, Mind, Point, Windup
from render.fight.readiness import readiness
from render.frame import Act, Figure

_FLASH_MS = 140
_FADE_MS = 900
_IN_VIEW = 48
"""Map cells from the player."""
_IN_DETAIL = 64
"""In a crowd, common monsters behind so many others show no wounds and no mind."""
_RAISING = (120.0, 0.0, 0.0)
_FALLING = (250.0, 450.0, 0.0)
_FLINCHING = (50.0, 30.0, 170.0)
_FLINCH_MS = sum(_FLINCHING)
_WOUNDING = ("hit", "critical", "executed")


_Bearing = tuple[Act | None, int | None, float, int | None]
"""What the fight decides of a figure: its act, facing, flash and `held_ms`."""


def in_combat(content: Content, world: World, hero: Figure) -> Figure:
    """The player's figure, with what the fight has them doing."""
    if content.combat is None:
        return hero
    fighter: Fighter = world.get(fighter_key(YOU), UNTRIED)
    wounds: Wounds = world.get(wounds_key(YOU), UNHURT)
    act, facing, flash, held_ms = _bearing(content.combat, YOU, fighter, wounds, world[TIME].ms)
    if hero.pose == "dead" or (hero.act and facing is None and wounds.died is None):
        act = hero.act
    return evolve(
        hero,
        facing=hero.facing if facing is None else facing,
        speed=0.0 if fighter.shove else hero.speed,
        pose=hero.pose if wounds.died is None else "dead",
        act=act,
        flash=flash,
        ailment=ailment_of(world, YOU),
        held_ms=held_ms,
    )


def _bearing(combat: Combat, id_: str, fighter: Fighter, wounds: Wounds, now: int) -> _Bearing:
    since_hit, (stopped, until) = MARK_MS, fighter.stopped
    for mark in wounds.marks:
        if mark.amount and mark.kind in _WOUNDING:
            since_hit = now - mark.ms
    act, facing = None, None
    if wounds.died is not None:
        act = Act("die", max(0, now - max(wounds.died, until)), _FALLING)
    elif deed := deed_now(combat, fighter, now):
        action = combat.action(deed.action)
        strikes, recovers = frames_ms(action.startup), frames_ms(action.startup + action.active)
        phases = strikes, recovers - strikes, frames_ms(action.frames) - recovers
        act, facing = Act(action.clip, elapsed(fighter, deed, now), phases), deed.heading
    elif hold := fighter.hold:
        weapon = combat.weapons.get(hold.weapon or "")
        guard = combat.actions.get(kind_of(combat, id_).guard or "")
        clip = ("aim" if weapon.ammunition else "charge") if weapon else guard and guard.clip
        act, facing = Act(clip or "guard", now - hold.since, _RAISING), hold.heading
    elif since_hit < _FLINCH_MS:
        act = Act("flinch", since_hit, _FLINCHING)
    flash = 1 - since_hit / _FLASH_MS if since_hit < _FLASH_MS else 0
    return act, facing, flash, stopped if now < until else None


def fight(content: Content, world: World, hero: Figure, *, here: bool) -> Fight | None:
    """`here` is false while a cutscene shows another scene than the player's."""
    if content.combat is None:
        return None
    view, fray = _View(content, world, hero), world.get(FRAY, NO_FRAY)
    if here:
        view.add_signs(YOU, hero, world.get(fighter_key(YOU), UNTRIED), world.get(wounds_key(YOU)))
        view.add_monsters(fray)
    hunted = any(one.mind and one.mind.state in HUNTING for one in view.monsters)
    you = readiness(content, world, view.now, hunted)
    return Fight(tuple(view.monsters), tuple(view.hits), tuple(view.windups), you)


def renamed(content: Content, world: World, seen: Fight) -> Fight:
    """In the words of another translation of its pack."""
    combat = rules_of(content)
    fighters = tuple(
        one._replace(name=kind_of(combat, one.figure.key.partition("/")[2]).name)
        for one in seen.fighters
    )
    you = readiness(content, world, world[TIME].ms, seen.you.threatened)
    return seen._replace(fighters=fighters, you=you)


class _Part(NamedTuple):
    """What a monster's kind and rank decide."""

    build: Build
    model: str
    traits: Traits
    poise: int
    radius: float


@lru_cache(maxsize=2**8)
def _part(content: Content, kind_id: str, rank: str) -> _Part:
    build = monster_build(content, kind_id, rank)
    kind, traits = build.kind, rules_of(content).traits[kind_id]
    return _Part(build, kind.model or kind.id, traits, TIERS[rank].poise * POINT, kind.radius / 100)


@lru_cache(maxsize=2**12)
def _names(id_: str) -> tuple[str, str, str]:
    """Its kind, and the keys of the two cells that every frame reads."""
    return monster_kind(id_), body_key(id_), fighter_key(id_)


class _View:
    """It reads each cell once, since there may be hundreds of monsters in a frame."""

    def __init__(self, content: Content, world: World, hero: Figure) -> None:
        self._content, self._combat, self._world = content, rules_of(content), world
        self._hero: Point = hero.x, hero.y
        scene = content.scenes[world[PLAYER].scene]
        self._height = Terrain(content, world, scene).height if scene.land else lambda x, y: 0
        self.now: int = world[TIME].ms
        self.monsters: list[Combatant] = []
        self.hits: list[Hit] = []
        self.windups: list[Windup] = []

    def add_monsters(self, fray: Fray) -> None:
        get, seen, (hero_x, hero_y) = self._world.get, [], self._hero
        for id_ in (*fray.living, *fray.fallen):
            actor: Actor = get(_names(id_)[1])
            x, y = place_of(actor, self.now)
            if (gap := math.hypot(x / UNIT - hero_x, y / UNIT - hero_y)) <= _IN_VIEW:
                seen.append((gap, id_, actor, x, y))
        close = sorted(one[0] for one in seen)[:_IN_DETAIL]
        for gap, id_, actor, x, y in seen:
            self._add_monster(id_, actor, x, y, gap <= close[-1] or id_ in fray.fallen)

    def _add_monster(self, id_: str, actor: Actor, x: int, y: int, detailed: bool) -> None:
        get, now, (kind_id, key, its_fighter) = self._world.get, self.now, _names(id_)
        fighter: Fighter = get(its_fighter)
        detailed = detailed or fighter.rank != "common"
        brain: Brain | None = get(brain_key(id_)) if detailed else None
        wounds: Wounds = get(wounds_key(id_), UNHURT) if detailed else UNHURT
        build, model, traits, most_poise, radius = _part(self._content, kind_id, fighter.rank)
        kind, motion, speed, died = build.kind, actor.motion, 0.0, wounds.died
        act, facing, flash, held_ms = _bearing(self._combat, id_, fighter, wounds, now)
        walks = died is None and (facing is None or fighter.hold)
        if walks and motion and motion.start <= now < motion.end:
            span = math.hypot(motion.x - actor.x, motion.y - actor.y) / UNIT
            speed = span * 1000 / (motion.end - motion.start)
        figure = Figure(
            key,
            None,
            x / UNIT,
            y / UNIT,
            actor.facing if facing is None else facing,
            speed,
            z=self._height(x, y) / UNIT,
            act=act,
            model=model,
            rank=brain.phase + 1
            if brain and fighter.rank == "boss"
            else int(fighter.rank == "elite"),
            flash=flash,
            ailment="" if wounds is UNHURT else ailment_of(self._world, id_),
            fade=0 if died is None else max(0, (now - died - CORPSE_MS) / _FADE_MS + 1),
            held_ms=held_ms,
        )
        health = poise = 1.0
        if wounds is not UNHURT:
            health = health_left(build, wounds, now) / build.health
            poise -= wounds.poise.at(now, POISE_REGAIN) / most_poise
        mind = _mind(brain, traits, self._hero) if brain and died is None and kind.fights else None
        self.monsters.append(
            Combatant(figure, kind.name, fighter.rank, health, poise, radius, died is None, mind)
        )
        if act or wounds.marks:
            self.add_signs(id_, figure, fighter, wounds)

    def add_signs(self, id_: str, figure: Figure, fighter: Fighter, wounds: Wounds | None) -> None:
        """Its wind-up and its hits. One whose harm is all to come, as a poison's, has no number."""
        for mark in wounds.marks if wounds else ():
            if self.now - mark.ms < MARK_MS and (mark.amount or mark.kind in ("dodged", "perfect")):
                x, y, z = mark.x / UNIT, mark.y / UNIT, self._height(mark.x, mark.y) / UNIT
                kind = "hit" if mark.kind == "lingering" else mark.kind
                what = mark.heading, mark.amount / POINT, mark.element, kind
                self.hits.append(Hit(mark.ms, x, y, z, *what, id_ == YOU, mark.shake / 100))
        act = figure.act
        deed = act and act.ms < act.phases[0] and deed_now(self._combat, fighter, self.now)
        if act and deed and (action := self._combat.action(deed.action)).is_melee:
            box = action.shape == "box"
            # A lunge is shown with all the ground that it can cover.
            reach = (action.reach + action.move * box) / 100
            shape = action.shape, reach, action.inner / 100, action.width / (100 if box else 1)
            x, y, z, progress = figure.x, figure.y, figure.z, act.ms / act.phases[0]
            self.windups.append(Windup(x, y, z, deed.heading, *shape, progress, id_ != YOU))


def _middle(tile: Tile) -> Point:
    return tile[0] + 0.5, tile[1] + 0.5


def _mind(brain: Brain, traits: Traits, hero: Point) -> Mind:
    sees = brain.state in HUNTING and brain.lost is None
    return Mind(
        brain.state,
        tuple(map(_middle, brain.path)) if brain.path else (),
        traits.sight / 100,
        traits.field_of_view,
        traits.hearing / 100,
        hero if sees else brain.goal and _middle(brain.goal),
        _middle(brain.home),
        sees,
    )
