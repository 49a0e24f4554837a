"""Fighting at a person's pace: it looks about five times a second, and does not always react."""

from domain import commands as do
from domain.combat import commands as fight
from domain.combat.aiming import Sighting, covers, sightings
from domain.combat.cells import UNTRIED, YOU, body_key, fighter_key, monster_kind
from domain.combat.definitions import Action, Weapon, frames_ms, units
from domain.combat.language import SKILL_SLOTS, LearnSkill
from domain.combat.loadout import build_of
from domain.combat.roster import is_down, kind_of, monsters_near, place_of, rules_of
from domain.combat.skills import skills_of
from domain.combat.timing import deed_now, frame_at
from domain.monsters.cells import HUNTING, brain_key
from domain.reduce import accepts, reduce
from domain.shapes import Tile
from domain.space.angles import bearing
from domain.space.cells import UNIT
from domain.space.grid import distance
from domain.story.definitions import Effect
from domain.things.affixes import plain_id
from domain.things.holdings import count_of
from replay.bot import moving, needs, roaming, surviving, things
from replay.bot.mind import Mind, Plan

_SIGHT = 14 * UNIT
_MOST_MOVES = 600
_LOOT_CELLS = 12
_WARNING_MS = 450
"""It meets a blow that is to land within so long."""
_PASSING = ("cooling_down", "too_tired", "too_little_mana")
_HEED, _GUARD_SHARE = 0.85, 0.35


def _in_sight(me: Mind) -> list[Sighting]:
    return sightings(me.content, me.world, YOU, me.now, _SIGHT)


def _is_hunting(me: Mind, id_: str) -> bool:
    return me.world[brain_key(id_)].state in HUNTING


def is_beset(me: Mind) -> bool:
    if not any(_is_hunting(me, id_) for id_ in monsters_near(me.world)):
        return False
    return _can_fight(me) and any(_is_hunting(me, foe.id) for foe in _in_sight(me))


def _can_fight(me: Mind) -> bool:
    refusal = reduce(me.content, me.world, fight.Attack()).refusal
    return refusal is None or refusal.code in _PASSING


def do_battle(me: Mind, quarry: str = "") -> Plan:
    """Until nothing hunts it and its quarry is dead. Then it picks up what fell."""
    yield from roaming.stop(me)
    for _ in range(_MOST_MOVES):
        foes = [foe for foe in _in_sight(me) if foe.id == quarry or _is_hunting(me, foe.id)]
        if not (foes and _can_fight(me)):
            break
        threat = _threat(me, foes)
        if threat and me.random.random() < _HEED:
            yield from _defend(me, *threat)
        else:
            yield from _press(me, foes[0])
    yield from roaming.stop(me)
    if not is_down(me.world, YOU):
        yield from _loot(me)


def _threat(me: Mind, foes: list[Sighting]) -> tuple[int, int] | None:
    """The bearing of the first blow that would hit it, and the milliseconds until it does."""
    combat, threats = rules_of(me.content), []
    for foe in foes:
        if deed := deed_now(combat, me.world[fighter_key(foe.id)], me.now):
            action = combat.action(deed.action)
            left = frame_at(deed, action.startup) - me.now
            room = units(kind_of(combat, YOU).radius + action.move)
            victim = Sighting(foe.distance, YOU, -foe.dx, -foe.dy, room)
            if 0 < left <= _WARNING_MS and (action.spell or covers(action, deed.heading, victim)):
                threats.append((left, bearing(foe.dx, foe.dy)))
    return min(threats)[::-1] if threats else None


def _defend(me: Mind, heading: int, left: int) -> Plan:
    yield from roaming.stop(me)
    roll = fight.Dodge((heading + me.random.choice((-100, 100))) % 360)
    guards = me.random.random() < _GUARD_SHARE
    if (wait := left - me.random.randrange(40, 200)) > 0:
        yield do.Advance(wait)
    if not guards and accepts(me.content, me.world, roll):
        yield from (roll, me.pause(300, 450))
    elif accepts(me.content, me.world, fight.Guard(True, heading)):
        yield from (fight.Guard(True, heading), me.pause(350, 600), fight.Guard(False))
    else:
        yield me.pause(150, 300)


def _reaches(action: Action, foe: Sighting) -> bool:
    return foe.distance - foe.radius <= units(action.reach + action.move) * 9 // 10


def _press(me: Mind, foe: Sighting) -> Plan:
    content, combat, heading = me.content, rules_of(me.content), bearing(foe.dx, foe.dy)
    fighter = me.world.get(fighter_key(YOU), UNTRIED)
    if deed_now(combat, fighter, me.now) is None:
        yield from _arm(me, far=foe.distance > 5 * UNIT)
    weapon = build_of(content, me.world, YOU).weapon
    skills = [
        slot
        for slot, skill in enumerate(skills_of(content, me.world).slots, 1)
        if skill and _reaches(combat.actions[skill], foe)
        if accepts(content, me.world, fight.UseSkill(slot, heading))
    ]
    if skills and me.random.random() < 0.3:
        yield from roaming.stop(me)
        yield fight.UseSkill(me.least_tried("skill", skills), heading)
    elif weapon and _reaches(_first_blow(me, weapon), foe):
        yield from roaming.stop(me)
        if weapon.tiers and me.random.random() < 0.12:
            hold = frames_ms(me.random.choice(weapon.tiers)[0]) + me.random.randrange(50, 200)
            yield from (fight.Charge(heading), do.Advance(hold), fight.Release(heading))
        elif fighter.queued is None and accepts(content, me.world, fight.Attack(heading)):
            yield fight.Attack(heading)
    elif content.gait:
        yield do.Walk((heading + me.random.randint(-25, 25)) % 360, foe.distance > 5 * UNIT or None)
    else:
        sideways = abs(foe.dx) > abs(foe.dy)
        way = 1 if (foe.dx if sideways else foe.dy) > 0 else -1
        yield do.Move(way * sideways, way * (not sideways))
    yield me.pause(150, 300)


def _is_loaded(me: Mind, weapon: Weapon) -> bool:
    return weapon.ammunition is None or count_of(me.world, weapon.ammunition) > 0


def _first_blow(me: Mind, weapon: Weapon) -> Action:
    actions = rules_of(me.content).actions
    return actions[weapon.steps[0] if _is_loaded(me, weapon) else weapon.dry or ""]


def _arm(me: Mind, *, far: bool) -> Plan:
    """With its best weapon for the distance."""

    def worth(weapon: Weapon | None) -> tuple[bool, bool, int]:
        if weapon is None:
            return False, False, 0
        return _is_loaded(me, weapon), far != _first_blow(me, weapon).is_melee, weapon.damage

    weapons = rules_of(me.content).weapons
    spare = [(worth(weapons.get(plain_id(id_))), at, slot) for at, slot, id_ in things.carried(me)]
    if spare and max(spare)[0] > worth(build_of(me.content, me.world, YOU).weapon):
        yield do.Use(*max(spare)[1:])


def _approach(me: Mind, tile: Tile, within: int) -> Plan:
    if roaming.is_out(me) or not me.scene.map.holds(tile):
        yield from roaming.cross(me, tile, within)
    else:
        around = range(-within, within + 1)
        tiles = ((tile[0] + dx, tile[1] + dy) for dx in around for dy in around)
        near = [at for at in tiles if distance(at, tile) <= within and me.scene.is_open(at)]
        yield from moving.walk(me, [at for at in near if at not in me.scene.portal_at])


def _loot(me: Mind) -> Plan:
    here = me.player.tile
    tiles = dict.fromkeys(pile[:2] for pile in things.piles(me, me.player.scene))
    for tile in [tile for tile in tiles if distance(tile, here) <= _LOOT_CELLS][:6]:
        yield me.pause(400, 700)
        yield from _approach(me, tile, 1)
        if is_beset(me):
            return
        if accepts(me.content, me.world, do.PickUp()):
            yield do.PickUp()


def has_quarry(me: Mind) -> bool:
    combat = me.content.combat
    return combat is not None and bool(combat.habitats or combat.placements)


def hunt(me: Mind, kind: str | None = None) -> Plan:
    """Find a monster, of a kind if one is named, and fight it. A boss is fought only by name."""
    combat = rules_of(me.content)

    def is_wanted(id_: str) -> bool:
        return id_ == kind if kind else combat.kinds[id_].rank != "boss"

    def found() -> list[tuple[int, Tile, str]]:
        ids = [id_ for id_ in monsters_near(me.world) if is_wanted(monster_kind(id_))]
        places = (place_of(me.world[body_key(id_)], me.now) for id_ in ids)
        tiles = [(x // UNIT, y // UNIT) for x, y in places]
        return [(distance(at, me.player.tile), at, x) for at, x in zip(tiles, ids, strict=True)]

    dens = [row for row in combat.placements.values() if is_wanted(row.monster)]
    if not found() and dens and (kind or not combat.habitats):
        den = combat.placements[me.least_tried("den", [row.id for row in dens])]
        yield from moving.go_to(me, den.scene)
        if not me.scene.map.holds((den.x, den.y)):
            yield from roaming.set_out(me)
            yield from _approach(me, (den.x, den.y), 12)
    elif not found():
        yield from roaming.set_out(me)
    if near := found():
        _, tile, id_ = min(near)
        if not me.scene.map.holds(tile):
            yield from roaming.set_out(me)
        yield from _approach(me, tile, 4)
        yield from do_battle(me, id_)


def learn(me: Mind, skill: str) -> Plan:
    def teaches(effect: Effect) -> bool:
        return isinstance(effect, LearnSkill) and effect.skill == skill

    if me.content.survival:
        yield from surviving.seek(me, me.content.survival, teaches)
    else:
        yield from needs.bring_about(me, teaches)


def practise(me: Mind, skill: str) -> Plan:
    """On the air, or if it needs a victim, in the course of a hunt."""
    if skill not in dict(skills_of(me.content, me.world).known):
        yield from learn(me, skill)
        return
    if skill not in skills_of(me.content, me.world).slots:
        yield fight.AssignSkill(SKILL_SLOTS, skill)
    slots = skills_of(me.content, me.world).slots
    if skill in slots and accepts(me.content, me.world, fight.UseSkill(slots.index(skill) + 1)):
        yield from (fight.UseSkill(slots.index(skill) + 1), me.pause(1000, 2000))
    else:
        yield from hunt(me)
