"""From a world to its fight: who is doing what, what is about to land, and what just has."""

import math
from collections.abc import Iterator
from typing import Any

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
    wounds_key,
)
from domain.combat.damage import MARK_MS, POISE_REGAIN
from domain.combat.definitions import POINT, TIERS, frames_ms
from domain.combat.dying import CORPSE_MS
from domain.combat.loadout import has_body, health_of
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
_RAISING = (120.0, 0.0, 0.0)
_FALLING = (250.0, 450.0, 0.0)
_FLINCHING = (50.0, 30.0, 170.0)
_WOUNDING = ("hit", "critical", "executed")


def in_combat(content: Content, world: World, hero: Figure) -> Figure:
    """The player's figure, with what the fight has them doing."""
    if content.combat is None:
        return hero
    fighter: Fighter = world.get(fighter_key(YOU), UNTRIED)
    wounds: Wounds = world.get(wounds_key(YOU), UNHURT)
    looks = _looks(content, world, YOU, fighter, wounds)
    if hero.pose == "dead" or (hero.act and not (fighter.deed or fighter.hold)):
        looks.pop("act", None)
    if fighter.shove:
        looks["speed"] = 0.0
    if wounds.died is not None and not has_body(content, YOU):
        looks["pose"] = "dead"
    return evolve(hero, **looks)


def _looks(
    content: Content, world: World, id_: str, fighter: Fighter, wounds: Wounds
) -> dict[str, Any]:
    """The fields of its figure that the fight decides."""
    combat, now = rules_of(content), world[TIME].ms
    looks: dict[str, Any] = {"ailment": ailment_of(world, id_)}
    last = wounds.marks[-1] if wounds.marks else None
    since_hit = now - last.ms if last and last.amount and last.kind in _WOUNDING else MARK_MS
    if since_hit < _FLASH_MS:
        looks["flash"] = 1 - since_hit / _FLASH_MS
    if fighter.stopped[0] <= now < fighter.stopped[1]:
        looks["held_ms"] = fighter.stopped[0]
    if wounds.died is not None:
        looks["act"] = Act("die", max(0, now - max(wounds.died, fighter.stopped[1])), _FALLING)
    elif deed := deed_now(combat, fighter, now):
        action = combat.action(deed.action)
        strikes, recovers = frames_ms(action.startup), frames_ms(action.startup + action.active)
        phases = strikes, recovers - strikes, frames_ms(action.frames) - recovers
        looks["act"] = Act(action.clip, elapsed(fighter, deed, now), phases)
        looks["facing"] = deed.heading
    elif hold := fighter.hold:
        weapon = combat.weapons.get(hold.weapon or "")
        guard = combat.actions.get(kind_of(combat, id_).guard or "")
        clip = ("aim" if weapon.ammunition else "charge") if weapon else guard and guard.clip
        looks["act"] = Act(clip or "guard", now - hold.since, _RAISING)
        looks["facing"] = hold.heading
    elif since_hit < sum(_FLINCHING):
        looks["act"] = Act("flinch", since_hit, _FLINCHING)
    return looks


def fight(content: Content, world: World, hero: Figure, *, here: bool) -> Fight | None:
    """`here` is false while a cutscene shows another scene than the player's."""
    if content.combat is None:
        return None
    now: int = world[TIME].ms
    fray: Fray = world.get(FRAY, NO_FRAY)
    terrain = Terrain(content, world, content.scenes[world[PLAYER].scene])
    ids = (*fray.living, *fray.fallen) if here else ()
    monsters = [_combatant(content, world, terrain, id_, hero) for id_ in ids]
    figures = {YOU: hero} | {id_: one.figure for id_, one in zip(ids, monsters, strict=True)}
    hunted = any(one.mind and one.mind.state in HUNTING for one in monsters)
    return Fight(
        tuple(monsters),
        tuple(hit for id_ in figures if here for hit in _hits(world, terrain, id_, now)),
        tuple(_windups(content, world, figures if here else {})),
        readiness(content, world, now, hunted),
    )


def _combatant(
    content: Content, world: World, terrain: Terrain, id_: str, hero: Figure
) -> Combatant:
    combat, now, key = rules_of(content), world[TIME].ms, body_key(id_)
    actor: Actor = world[key]
    fighter: Fighter = world[fighter_key(id_)]
    brain: Brain = world[brain_key(id_)]
    wounds: Wounds = world.get(wounds_key(id_), UNHURT)
    kind, motion, (x, y) = kind_of(combat, id_), actor.motion, place_of(actor, now)
    looks = {"facing": actor.facing} | _looks(content, world, id_, fighter, wounds)
    speed, alive = 0.0, wounds.died is None
    if motion and motion.start <= now < motion.end and (fighter.hold or "act" not in looks):
        span = math.hypot(motion.x - actor.x, motion.y - actor.y) / UNIT
        speed = span * 1000 / (motion.end - motion.start)
    gone = 0 if wounds.died is None else now - wounds.died - CORPSE_MS + _FADE_MS
    figure = Figure(
        key,
        None,
        x / UNIT,
        y / UNIT,
        speed=speed,
        z=terrain.height(x, y) / UNIT,
        model=kind.model or kind.id,
        rank=brain.phase + 1 if fighter.rank == "boss" else int(fighter.rank == "elite"),
        fade=max(0, gone / _FADE_MS),
        **looks,
    )
    health, most = health_of(content, world, id_, now)
    poise = 1 - wounds.poise.at(now, POISE_REGAIN) / (TIERS[fighter.rank].poise * POINT)
    mind = _mind(brain, combat.traits[kind.id], hero) if alive and kind.fights else None
    return Combatant(
        figure, kind.name, fighter.rank, health / most, poise, kind.radius / 100, alive, mind
    )


def _middle(tile: Tile) -> Point:
    return tile[0] + 0.5, tile[1] + 0.5


def _mind(brain: Brain, traits: Traits, hero: Figure) -> Mind:
    sees = brain.state in HUNTING and brain.lost is None
    return Mind(
        brain.state,
        tuple(map(_middle, brain.path)),
        traits.sight / 100,
        traits.field_of_view,
        traits.hearing / 100,
        (hero.x, hero.y) if sees else brain.goal and _middle(brain.goal),
        _middle(brain.home),
        sees,
    )


def _hits(world: World, terrain: Terrain, id_: str, now: int) -> Iterator[Hit]:
    """A hit whose harm is all yet to come, such as a poison's, has no number."""
    for mark in world.get(wounds_key(id_), UNHURT).marks:
        if now - mark.ms < MARK_MS and (mark.amount or mark.kind not in _WOUNDING):
            place = mark.x / UNIT, mark.y / UNIT, terrain.height(mark.x, mark.y) / UNIT
            what = mark.amount / POINT, mark.element, mark.kind
            yield Hit(mark.ms, *place, mark.heading, *what, id_ == YOU, mark.shake / 100)


def _windups(content: Content, world: World, figures: dict[str, Figure]) -> Iterator[Windup]:
    for id_, one in figures.items():
        if one.act and one.act.ms < one.act.phases[0]:
            combat, fighter = rules_of(content), world.get(fighter_key(id_), UNTRIED)
            deed = deed_now(combat, fighter, world[TIME].ms)
            if deed and (action := combat.action(deed.action)).is_melee:
                # A lunge is shown with all the ground that it can cover.
                reach = (action.reach + action.move * (action.shape == "box")) / 100
                width = action.width / 100 if action.shape == "box" else action.width
                shape = action.shape, reach, action.inner / 100, width
                progress = one.act.ms / one.act.phases[0]
                yield Windup(one.x, one.y, one.z, deed.heading, *shape, progress, id_ != YOU)
