"""The effect language of dialogue, portals and the clock."""

from collections.abc import Iterable

from attrs import evolve

from domain.clock.rules import add_life
from domain.draft import Draft, Refused
from domain.space.cells import OFF_STAGE, PLAYER, actor_key
from domain.space.definitions import Entity
from domain.space.grid import holder, standing
from domain.space.routes import start_route
from domain.story import definitions as story
from domain.story.cells import Var, var_key
from domain.story.tasks import announce
from domain.things.rules import add_items, grant_clue


def run_effects(draft: Draft, effects: Iterable[story.Effect], owner: Entity | None) -> None:
    """Run effects for the entity whose choice holds them. Sleep is `dialogue.choose`'s to run."""
    for effect in effects:
        match effect:
            case story.SetVar(var=name, value=value):
                if draft[var_key(name)].value != value:
                    draft[var_key(name)] = Var(value)
                    draft.report("var.set", var=name, value=value)
            case story.PayTime():
                add_life(draft, -effect.seconds)
            case story.EarnTime():
                add_life(draft, effect.seconds)
            case story.GiveItem():
                add_items(draft, effect.item, effect.quantity)
            case story.TakeItem():
                add_items(draft, effect.item, -effect.quantity)
            case story.GrantClue():
                grant_clue(draft, effect.clue)
            case story.MoveEntity():
                start_route(draft, effect)
            case story.PickupItem() if owner:
                _pick_up(draft, effect, owner)
            case story.Travel() if owner:
                _travel(draft, owner)
            case _:
                raise ValueError(f"{effect.op} cannot run here")


def _pick_up(draft: Draft, effect: story.PickupItem, thing: Entity) -> None:
    key = actor_key(thing.id)
    if draft[key].scene != draft[PLAYER].scene:
        raise Refused("entity_left", f"{thing.name} is not here.")
    add_items(draft, effect.item, effect.quantity)
    draft[key] = evolve(draft[key], scene=OFF_STAGE)


def _travel(draft: Draft, door: Entity) -> None:
    assert door.portal is not None
    scene = draft.content.scenes[door.portal.scene]
    anchor = scene.anchors[door.portal.anchor]
    if (other := holder(draft, scene, anchor)) is not None:
        name = draft.content.entities[other].name
        raise Refused("occupied", f"{name} is in the way on the other side.")
    draft[PLAYER] = standing(scene.id, anchor, draft[PLAYER].facing)
    announce(draft, "scene.entered", sceneId=scene.id)
