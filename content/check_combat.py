"""Checks on the tables of a fight, and on the effects that need them."""

from collections.abc import Collection

from content.combat import Rows
from content.invalid import quote
from content.problems import Spot, Spots
from domain.body.language import PARTS
from domain.combat.definitions import (
    SKILL_KINDS,
    TIERS,
    Action,
    Armour,
    Combat,
    Kind,
    Weapon,
    listed,
)
from domain.combat.language import LearnSkill, SpawnMonster
from domain.content import Content
from domain.monsters.definitions import Habitat, Loot, Phase, Placement, Traits

_ATTACKS = ("strike", "shoot", "cast")


def check_combat(content: Content, spots: Spots, rows: Rows) -> None:
    combat = content.combat
    if combat is None:
        return
    top = spots["manifest", ""].at("combat")
    top.at("player").refers("fighter", combat.player, combat.kinds)
    top.at("reviveSeconds").require(
        not (combat.revive_seconds and content.survival), 'a body dies by the rules of "survival"'
    )
    for table in rows.values():
        for spot, row in table:
            if hasattr(row, "monster"):
                spot.at("monster").refers("monster", row.monster, combat.monsters)
            _check_row(spot, row, content, combat)


def _check_row(spot: Spot, row: object, content: Content, combat: Combat) -> None:
    match row:
        case Action(spell=str(spell)):
            if spot.at("spell").refers("spell", spell, content.spellbook.spells):
                castable = content.spellbook.spells[spell].missile
                spot.at("spell").require(castable, f"{quote(spell)} is never cast")
        case Weapon():
            _check_weapon(spot, row, content, combat)
        case Armour():
            _check_armour(spot, row, content)
        case Kind():
            _check_kind(spot, row, content, combat)
        case Traits():
            spot.at("wander").require(row.wander <= row.leash, "it would stray past its leash")
        case Loot():
            spot.at("item").refers("item", row.item, content.items)
        case Phase():
            _check_phase(spot, row, combat)
        case Habitat():
            unsure = spot.unsure("scene") or spot.unsure("tile")
            spot.require(content.land or unsure, "no scene has land to spawn on")
            tiles = [kind.id for kind in content.land.tiles] if content.land else ()
            for tile in listed(row.tiles) if tiles else ():
                spot.at("tiles").refers("tile", tile, tiles)
        case Placement():
            _check_placement(spot, row, content)


def _check_actions(
    spot: Spot, ids: Collection[str], kinds: Collection[str], combat: Combat
) -> None:
    for id_ in ids:
        if spot.refers("action", id_, combat.actions):
            kind = combat.actions[id_].kind
            spot.require(kind in kinds, f"{quote(id_)} is a {kind}, not a {' or '.join(kinds)}")


def _check_weapon(spot: Spot, weapon: Weapon, content: Content, combat: Combat) -> None:
    _check_actions(spot.at("combo"), weapon.steps, _ATTACKS, combat)
    _check_actions(spot.at("charge"), [id_ for _, id_ in weapon.tiers], _ATTACKS, combat)
    _check_actions(spot.at("dry"), listed(weapon.dry), ("strike",), combat)
    if weapon.ammunition is not None:
        spot.at("ammunition").refers("item", weapon.ammunition, content.items)
    if item := content.items.get(weapon.id):
        spot.at("id").require(item.wear == "hand", f'the item {quote(item.id)} needs wear "hand"')
        _check_affix_count(spot, weapon.affixes, "weapon", content)
    elif not spot.unsure("fighter") and all(k.weapon != weapon.id for k in combat.kinds.values()):
        at, name = spot.at("id"), quote(weapon.id)
        at.require(
            at.unsure("item", weapon.id),
            f"there is no item {name}{at.hint(weapon.id, content.items)}, "
            "and it is no fighter's own weapon",
        )


def _check_armour(spot: Spot, armour: Armour, content: Content) -> None:
    if spot.at("item").refers("item", armour.item, content.items):
        worn = content.items[armour.item].wear not in (None, "hand")
        spot.at("item").require(worn, f"{quote(armour.item)} is not worn on the body")
    for part in listed(armour.covers):
        spot.at("covers").refers("part", part, PARTS)
    _check_affix_count(spot, armour.affixes, "armour", content)


def _check_affix_count(spot: Spot, count: int, on: str, content: Content) -> None:
    suitable = sum(affix.on in (on, "any") for affix in content.affixes.values())
    spot.at("affixes").require(
        count <= suitable or spot.unsure("affix"), f"only {suitable} affixes go on {on}"
    )


def _check_kind(spot: Spot, kind: Kind, content: Content, combat: Combat) -> None:
    if kind.model is not None:
        spot.at("model").refers("model", kind.model, {*content.models, "player"})
    if kind.weapon is not None:
        spot.at("weapon").refers("weapon", kind.weapon, combat.weapons)
    _check_actions(spot.at("dodge"), listed(kind.dodge), ("dodge",), combat)
    _check_actions(spot.at("guard"), listed(kind.guard), ("guard",), combat)
    skills = listed(kind.skills)
    _check_actions(spot.at("skills"), skills, SKILL_KINDS, combat)
    spot.at("skills").require(len(set(skills)) == len(skills), "a skill is given twice")


def _check_phase(spot: Spot, phase: Phase, combat: Combat) -> None:
    _check_actions(spot.at("skills"), listed(phase.skills), SKILL_KINDS, combat)
    _check_actions(spot.at("opening"), listed(phase.opening), (*_ATTACKS, "gesture"), combat)
    for monster in listed(phase.summons):
        spot.at("summons").refers("monster", monster, combat.monsters)
    first = next(x for x in combat.phases[phase.monster] if x.health == phase.health)
    spot.at("health").require(first is phase, "another phase begins at this health")
    if kind := combat.kinds.get(phase.monster):
        spot.at("monster").require(kind.fights, "it needs a weapon or skills to begin with")


def _check_placement(spot: Spot, placement: Placement, content: Content) -> None:
    if spot.at("scene").refers("scene", placement.scene, content.scenes):
        scene, tile = content.scenes[placement.scene], (placement.x, placement.y)
        wild = scene.land is not None and not scene.map.holds(tile)
        spot.at("x").require(wild or scene.map.is_floor(tile), f"{list(tile)} is not floor")


def fight_field_values(content: Content) -> dict[str, tuple[str, Collection[str]]]:
    """By the field of a fact, what it names and all the names that there are."""
    actions = content.combat.actions if content.combat else {}
    return {
        "monsterId": ("monster", content.combat.monsters if content.combat else ()),
        "rank": ("rank", TIERS),
        "skillId": ("action", actions),
        "by": ("action", [*actions, *content.spellbook.missiles, "guard"]),
    }


def check_fight_effect(spot: Spot, effect: object, content: Content) -> None:
    if not isinstance(effect, LearnSkill | SpawnMonster):
        return
    combat = content.combat
    if combat is None:
        spot.require(spot.unsure("fighter"), 'the pack has no "combat"')
    elif isinstance(effect, LearnSkill):
        _check_actions(spot.at("skill"), [effect.skill], SKILL_KINDS, combat)
    else:
        spot.at("monster").refers("monster", effect.monster, combat.monsters)
