"""Carrying a fight over to an edited pack. Wounds are kept as health lost, so they need nothing."""

from attrs import evolve

from domain.combat.cells import (
    DOCKET,
    FRAY,
    NO_FRAY,
    SKILLS,
    YOU,
    Fighter,
    Fray,
    Skills,
    body_key,
    fighter_key,
    monster_kind,
    wounds_key,
)
from domain.combat.definitions import SKILL_KINDS, Combat, listed
from domain.combat.roster import keep_awake, place_of, schedule
from domain.content import Content
from domain.draft import Draft
from domain.land.solidity import NO_WALK
from domain.land.terrain import Terrain
from domain.land.update import makings
from domain.monsters.cells import HAUNTS, Brain, Haunts, brain_key
from domain.monsters.dens import dismiss
from domain.monsters.spawning import remove
from domain.space.cells import UNIT, Actor


def carry_fight(old: Content, draft: Draft) -> None:
    """A monster whose kind, placement or floor is gone leaves, and its den may fill again."""
    was, combat = old.combat, draft.content.combat
    fray: Fray = draft.get(FRAY, NO_FRAY)
    if was is None:
        return
    if combat is None:
        remove(draft, (*fray.living, *fray.fallen, *fray.elsewhere))
        for key in (FRAY, DOCKET, HAUNTS, SKILLS, fighter_key(YOU), wounds_key(YOU)):
            del draft[key]
        return
    edited = {id_ for id_, row in was.placements.items() if combat.placements.get(id_) != row}
    everyone = (*fray.living, *fray.fallen, *fray.elsewhere)
    same_land = makings(old) == makings(draft.content)
    gone = [
        id_
        for id_ in everyone
        if draft[brain_key(id_)].den in edited or not _fits(old, draft, id_, same_land)
    ]
    dismiss(draft, gone)
    if haunts := draft.get(HAUNTS):
        dens = tuple(den for den in haunts.dens if den[0] not in edited)
        draft[HAUNTS] = Haunts(haunts.scene, haunts.plot, dens)
        if was.placements != combat.placements or gone:
            schedule(draft, draft.now, "")
    for id_ in (YOU, *(id_ for id_ in everyone if id_ not in gone)):
        _carry_fighter(was, combat, draft, id_)
    _carry_skills(was, combat, draft)
    if old.survival is None and draft.content.survival:
        del draft[wounds_key(YOU)]
    elif (
        (wounds := draft.get(wounds_key(YOU))) and wounds.died is not None and combat.revive_seconds
    ):
        schedule(draft, max(draft.now, wounds.died + combat.revive_seconds * 1000), YOU)


def _fits(old: Content, draft: Draft, id_: str, same_land: bool) -> bool:
    content = draft.content
    actor: Actor = draft[body_key(id_)]
    scene = content.scenes.get(actor.scene)
    if not (scene and content.combat and monster_kind(id_) in content.combat.monsters):
        return False
    if same_land and scene.map == old.scenes[scene.id].map:
        return True
    x, y = place_of(actor, draft.now)
    draft[body_key(id_)] = Actor(scene.id, x, y, actor.facing)
    return not Terrain(content, draft, scene).flags((x // UNIT, y // UNIT)) & NO_WALK


def _carry_fighter(was: Combat, combat: Combat, draft: Draft, id_: str) -> None:
    """It breaks off an action that was edited, or whose weapon was."""
    fighter: Fighter | None = draft.get(fighter_key(id_))
    if fighter is None:
        return
    deed, hold = fighter.deed, fighter.hold
    if deed and any(
        before.get(name) != after.get(name)
        for name, before, after in (
            (deed.action, was.actions, combat.actions),
            (deed.weapon, was.weapons, combat.weapons),
        )
    ):
        fighter = evolve(fighter, deed=None, queued=None)
    if hold and hold.weapon is not None and hold.weapon not in combat.weapons:
        fighter = evolve(fighter, hold=None)
    draft[fighter_key(id_)] = fighter
    if id_ != YOU:
        kind = monster_kind(id_)
        brain: Brain = draft[brain_key(id_)]
        phase = min(brain.phase, len(combat.phases.get(kind, ())))
        state = brain.state if combat.kinds[kind].fights else "sleep"
        draft[brain_key(id_)] = evolve(brain, phase=phase, state=state)
        if was.kinds[kind] != combat.kinds[kind]:
            keep_awake(draft)


def _carry_skills(was: Combat, combat: Combat, draft: Draft) -> None:
    """Those that are gone are forgotten, and new starting ones are learned."""
    skills: Skills | None = draft.get(SKILLS)
    if skills is None:
        return
    usable = {id_ for id_, action in combat.actions.items() if action.kind in SKILL_KINDS}
    levels = {id_: level for id_, level in skills.known if id_ in usable}
    for id_ in listed(combat.kinds[combat.player].skills):
        if id_ not in listed(was.kinds[was.player].skills):
            levels.setdefault(id_, combat.actions[id_].level)
    slots = tuple(id_ if id_ in levels else "" for id_ in skills.slots)
    draft[SKILLS] = Skills(tuple(levels.items()), slots)
