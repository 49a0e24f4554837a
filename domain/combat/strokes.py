"""The frames of an action at which something happens."""

from contextlib import suppress

from attrs import evolve

from domain.combat.aiming import Sighting, ahead, covers, sightings, span_of
from domain.combat.blows import Blow, weapon_blow
from domain.combat.cells import YOU, Deed, Fighter, body_key, fighter_key
from domain.combat.damage import carried_by, harm, is_finishable, strike
from domain.combat.deeds import hit_stop, ranks_of
from domain.combat.definitions import Action, frames_ms, units
from domain.combat.loadout import health_of
from domain.combat.roster import place_of, rules_of, schedule
from domain.combat.shoving import shove, stand_still
from domain.combat.timing import chain_frame, frame_at
from domain.draft import Draft, Refused
from domain.missiles.casting import FAR, Caster, cast
from domain.space.angles import bearing, length
from domain.space.cells import UNIT, Actor
from domain.things.holdings import take_items


def _next_frame(action: Action, frame: int, id_: str) -> int | None:
    """The first from this one on that needs a due moment. A monster's end is found by its brain."""
    if frame < action.startup + (action.active if action.is_melee else 1):
        return max(frame, action.startup)
    later = (chain_frame(action), action.frames) if id_ == YOU else ()
    return next((one for one in later if one >= frame), None)


def run_frames(draft: Draft, id_: str) -> None:
    """Run the frame that is due, if any is, and book the next."""
    combat, key = rules_of(draft.content), fighter_key(id_)
    while (fighter := draft.get(key)) and (deed := fighter.deed):
        action = combat.action(deed.action)
        if (frame := _next_frame(action, deed.frame, id_)) is None:
            return
        if frame_at(deed, frame) > draft.now:
            schedule(draft, frame_at(deed, frame), id_)
            return
        draft[key] = evolve(fighter, deed=evolve(deed, frame=frame + 1))
        if frame == action.startup:
            _open(draft, id_, action, deed)
        if action.is_melee and frame < action.startup + action.active:
            _swing(draft, id_, action, deed)


def _open(draft: Draft, id_: str, action: Action, deed: Deed) -> None:
    combat = rules_of(draft.content)
    actor: Actor = draft[body_key(id_)]
    here = place_of(actor, draft.now)
    distance = units(action.move)
    if deed.aim and action.is_melee:
        gap = length(deed.aim[0] - here[0], deed.aim[1] - here[1])
        distance = min(distance, gap - units(action.reach) * 3 // 5)
    shove(draft, id_, deed.heading, distance, frames_ms(action.active))
    if action.spell is None:
        return
    side, weapon = "player" if id_ == YOU else "monsters", combat.weapons.get(deed.weapon)
    ranks, pierce = ranks_of(draft.content, draft, id_), weapon.pierce if weapon else 0
    caster = Caster(id_, side, actor.scene, *here, ranks, pierce)
    aim, shoots = deed.aim or ahead(here, deed.heading, FAR * UNIT), action.kind == "shoot"
    # The ammunition may have been dropped since, or the spot built on.
    with suppress(Refused):
        if shoots and id_ == YOU and weapon and weapon.ammunition and action.ammunition:
            take_items(draft, weapon.ammunition, action.ammunition)
        cast(draft, caster, action.spell, deed.level, aim, carried_by(deed) if shoots else "")


def within_stroke(draft: Draft, id_: str, action: Action, heading: int) -> list[Sighting]:
    near = sightings(draft.content, draft, id_, draft.now, span_of(action))
    hit = [foe for foe in near if covers(action, heading, foe)]
    return [foe for foe in hit if is_finishable(draft, foe.id)] if action.kind == "execute" else hit


def _swing(draft: Draft, id_: str, action: Action, deed: Deed) -> None:
    key, weapon = fighter_key(id_), rules_of(draft.content).weapons.get(deed.weapon)
    foes = [x for x in within_stroke(draft, id_, action, deed.heading) if x.id not in deed.struck]
    if action.kind == "execute":
        foes = [] if deed.struck else foes[:1]
    for foe in foes:
        heading = bearing(foe.dx, foe.dy) if foe.distance else deed.heading
        if action.kind == "execute":
            left = health_of(draft.content, draft, foe.id, draft.now)[0]
            blow = Blow(id_, heading, (("physical", left),), action, source=action.id)
            result = harm(draft, foe.id, blow, left, "executed")
        else:
            blow = weapon_blow(draft, id_, action, weapon, deed.level, heading)
            result = strike(draft, foe.id, blow)
        fighter: Fighter = draft[key]
        if fighter.deed is None or fighter.deed.action != deed.action:
            return  # A perfect guard has staggered it, or worse.
        struck = (*fighter.deed.struck, foe.id)
        draft[key] = evolve(fighter, deed=evolve(fighter.deed, struck=struck))
        if result != "missed":
            stand_still(draft, id_)
            hit_stop(draft, id_, action.hit_stop)
