"""The effect language of dialogue, portals and the clock."""

from collections.abc import Iterable

from attrs import evolve

from domain.body.effects import affect
from domain.chance import number
from domain.clock.cells import SEED
from domain.clock.rules import add_life
from domain.combat.language import LearnSkill, SpawnMonster
from domain.combat.skills import learn_skill
from domain.draft import Draft, Refused
from domain.monsters.summoning import summon
from domain.shapes import MAX_INT
from domain.space.cells import OFF_STAGE, PLAYER, actor_key
from domain.space.definitions import Entity
from domain.space.grid import require_vacant, standing
from domain.space.routes import start_route
from domain.space.transport import transport
from domain.story import definitions as story
from domain.story.cells import UPCOMING, Upcoming, Var, var_key
from domain.story.tasks import announce
from domain.things.holdings import take_items
from domain.things.rules import give_items, grant_clue


def run_effects(draft: Draft, effects: Iterable[story.Effect], owner: Entity) -> None:
    """Run a choice's effects, any of which may refuse it. Sleep is `choices.choose`'s to run."""
    for effect in effects:
        match effect:
            case story.TakeItem():
                take_items(draft, effect.item, effect.quantity)
            case story.MoveEntity():
                start_route(draft, effect)
            case story.PickupItem():
                _pick_up(draft, effect, owner)
            case story.Travel():
                _travel(draft, owner)
            case story.Sleep():
                raise ValueError("sleep cannot run here")
            case _:
                _reward(draft, effect, force=False)


def give_rewards(draft: Draft, rewards: Iterable[story.Reward]) -> None:
    """Never refused: numbers stop at their limits, and what does not fit is laid on the ground."""
    for reward in rewards:
        _reward(draft, reward, force=True)


def _reward(draft: Draft, effect: story.Reward, *, force: bool) -> None:
    match effect:
        case story.SetVar():
            set_var(draft, effect.var, effect.value)
        case story.AddVar():
            total = draft[var_key(effect.var)].value + effect.amount
            if abs(total) > MAX_INT and not force:
                raise Refused("overflow", "That is more than can be counted.")
            set_var(draft, effect.var, max(-MAX_INT, min(MAX_INT, total)))
        case story.SetSecret(var=name):
            set_var(draft, name, 1 + number(draft[SEED].value, f"secret/{name}", 0, effect.sides))
        case story.Transport():
            transport(draft, effect)
        case story.PayTime():
            add_life(draft, -effect.seconds, clamp=force)
        case story.EarnTime():
            add_life(draft, effect.seconds, clamp=force)
        case story.GiveItem():
            give_items(draft, effect.item, effect.quantity, force=force)
        case story.GrantClue():
            grant_clue(draft, effect.clue)
        case story.PlayCutscene():
            queue_cutscene(draft, effect.cutscene)
        case LearnSkill():
            learn_skill(draft, effect)
        case SpawnMonster():
            summon(draft, effect)
        case _:
            affect(draft, effect)


def set_var(draft: Draft, name: str, value: bool | int) -> None:
    if draft[var_key(name)].value != value:
        draft[var_key(name)] = Var(value)
        draft.report("var.set", var=name, value=value)


def queue_cutscene(draft: Draft, cutscene_id: str) -> None:
    ids = draft.get(UPCOMING, Upcoming(())).ids
    if cutscene_id not in ids:
        draft[UPCOMING] = Upcoming((*ids, cutscene_id))


def _pick_up(draft: Draft, effect: story.PickupItem, thing: Entity) -> None:
    key = actor_key(thing.id)
    if draft[key].scene != draft[PLAYER].scene:
        raise Refused("entity_left", f"{thing.name} is not here.")
    give_items(draft, effect.item, effect.quantity)
    draft[key] = evolve(draft[key], scene=OFF_STAGE)


def _travel(draft: Draft, door: Entity) -> None:
    assert door.portal is not None
    scene = draft.content.scenes[door.portal.scene]
    anchor = scene.anchors[door.portal.anchor]
    require_vacant(draft, scene, anchor, " on the other side")
    draft[PLAYER] = standing(scene.id, anchor, draft[PLAYER].facing)
    announce(draft, "scene.entered", sceneId=scene.id)
