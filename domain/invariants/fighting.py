"""Who is in the fight, and that nothing in it is overdue."""

from domain.clock.cells import TIME
from domain.combat.cells import (
    DOCKET,
    FRAY,
    NO_FRAY,
    NOTHING_DUE,
    SKILLS,
    UNHURT,
    YOU,
    Docket,
    Fighter,
    Fray,
    Skills,
    body_key,
    fighter_key,
    is_monster_key,
    monster_kind,
    wounds_key,
)
from domain.combat.definitions import POINT, TIERS
from domain.combat.language import MAX_MONSTERS, SKILL_SLOTS
from domain.combat.roster import kind_of, place_of, rules_of
from domain.combat.timing import frame_at
from domain.content import Content
from domain.invariants.breach import IN_RANGE, Breaches, Checks
from domain.monsters.cells import STATES, Brain, brain_key
from domain.space.cells import PLAYER, UNIT, Actor
from domain.world import World

_LISTED = "the fray lists every monster"
_OVERDUE = "nothing is overdue"


def _everyone(world: World) -> tuple[str, ...]:
    fray: Fray = world.get(FRAY, NO_FRAY)
    return *fray.living, *fray.fallen, *fray.elsewhere


def _fray(content: Content, world: World, _: str) -> Breaches:
    fray: Fray = world.get(FRAY, NO_FRAY)
    ids = _everyone(world)
    if len(set(ids)) != len(ids) or len(ids) - len(fray.fallen) > MAX_MONSTERS:
        yield IN_RANGE, f"{FRAY} lists someone twice, or more than {MAX_MONSTERS}"
    for id_ in ids:
        whole = all(key(id_) in world for key in (body_key, fighter_key, brain_key))
        if not whole or monster_kind(id_) not in rules_of(content).monsters:
            yield _LISTED, f"{id_} is listed, and lacks a cell or a kind"
        elif (world.get(wounds_key(id_), UNHURT).died is not None) != (id_ in fray.fallen):
            yield "the dead are among the fallen", f"{id_} has {world.get(wounds_key(id_))}"
        elif (world[body_key(id_)].scene == world[PLAYER].scene) == (id_ in fray.elsewhere):
            yield _LISTED, f"{id_} is in {world[body_key(id_)].scene!r}, and {FRAY} says otherwise"


def _actor(content: Content, world: World, id_: str) -> Breaches:
    if not is_monster_key(key := body_key(id_)):
        return
    actor: Actor | None = world.get(key)
    if (actor is not None) != (id_ in _everyone(world)):
        yield _LISTED, f"{key} is {actor}"
    elif actor:
        scene, motion = content.scenes[actor.scene], actor.motion
        ends = [(motion.x, motion.y)] if motion else []
        for x, y in (place_of(actor, world[TIME].ms), *ends):
            tile = x // UNIT, y // UNIT
            # In the wilderness, the player may have built where it stands.
            if not scene.map.is_floor(tile) and (scene.map.holds(tile) or not scene.land):
                yield "everyone is on floor", f"{key} is at {list(tile)} in {scene.id!r}"


def _fighter(content: Content, world: World, id_: str) -> Breaches:
    fighter: Fighter | None = world.get(key := fighter_key(id_))
    if fighter is None:
        return
    combat, deed = rules_of(content), fighter.deed
    spent = fighter.stamina.spent, fighter.mana.spent
    if fighter.rank not in TIERS or min(spent) < 0:
        yield IN_RANGE, f"{key} is {fighter}"
    if deed is None:
        return
    if len(set(deed.struck)) != len(deed.struck):
        yield "a swing hits each target once", f"{key} has struck {list(deed.struck)}"
    action = combat.action(deed.action)
    if deed.frame <= action.startup:
        booked = any(who == id_ for _, who in world.get(DOCKET, NOTHING_DUE).due)
        if not booked or frame_at(deed, action.startup) <= world[TIME].ms:
            yield _OVERDUE, f"at {world[TIME].ms} ms, {key} has yet to strike with {deed}"


def _wounds(content: Content, world: World, id_: str) -> Breaches:
    if (wounds := world.get(wounds_key(id_))) is None:
        return
    if id_ != YOU and body_key(id_) not in world:
        yield _LISTED, f"{wounds_key(id_)} belongs to nobody"
        return
    tier = TIERS[world.get(fighter_key(id_), Fighter()).rank]
    amounts = (wounds.health.spent, *(mark.amount for mark in wounds.marks))
    if min(amounts) < 0 or not 0 <= wounds.poise.spent < tier.poise * POINT:
        yield IN_RANGE, f"{wounds_key(id_)}, of {kind_of(rules_of(content), id_).id}, is {wounds}"


def _brain(content: Content, world: World, id_: str) -> Breaches:
    brain: Brain | None = world.get(brain_key(id_))
    phases = rules_of(content).phases.get(monster_kind(id_), ()) if brain else ()
    if brain and (brain.state not in STATES or brain.phase > len(phases)):
        yield IN_RANGE, f"{brain_key(id_)} is {brain}"


def _docket(_: Content, world: World, __: str) -> Breaches:
    docket: Docket = world.get(DOCKET, NOTHING_DUE)
    moments = [*(ms for ms, _ in docket.due), *filter(None, [docket.pulse])]
    if list(docket.due) != sorted(set(docket.due)):
        yield IN_RANGE, f"{DOCKET} is out of order: {docket}"
    if moments and min(moments) <= world[TIME].ms:
        yield _OVERDUE, f"at {world[TIME].ms} ms, there is still {docket}"


def _skills(content: Content, world: World, _: str) -> Breaches:
    skills: Skills | None = world.get(SKILLS)
    if skills is None:
        return
    known, held = dict(skills.known), [id_ for id_ in skills.slots if id_]
    sound = len(skills.slots) == SKILL_SLOTS and len(set(held)) == len(held)
    if not (sound and set(held) <= known.keys() <= rules_of(content).actions.keys()):
        yield "each slot holds a skill that is known", f"{SKILLS} is {skills}"


CHECKS: Checks = (
    (FRAY, _fray),
    ("actor", _actor),
    ("fighter", _fighter),
    ("wounds", _wounds),
    ("brain", _brain),
    (DOCKET, _docket),
    (TIME, _docket),
    (SKILLS, _skills),
)
