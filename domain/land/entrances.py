"""The things that a scene plants in its land, as the goals of tasks and the ways into scenes."""

from collections.abc import Callable

from domain.content import Content
from domain.draft import Cells
from domain.land.definitions import Thing
from domain.shapes import Tile
from domain.space.cells import actor_key
from domain.story.definitions import Step, Transport


def planted(content: Content, is_wanted: Callable[[Thing], bool]) -> list[tuple[Thing, Tile]]:
    site = next((scene.land for scene in content.scenes.values() if scene.land), None)
    if not (site and content.land):
        return []
    things = ((content.land.thing(planted.thing), planted.at) for planted in site.things)
    return [(thing, tile) for thing, tile in things if is_wanted(thing)]


def entrances(content: Content, scene_id: str) -> list[tuple[Thing, Tile]]:
    """Those whose use takes the player to a scene."""

    def leads_there(thing: Thing) -> bool:
        effects = thing.interactable.effects if thing.interactable else ()
        return any(isinstance(x, Transport) and x.scene == scene_id for x in effects)

    return planted(content, leads_there)


def planted_for(content: Content, cells: Cells, step: Step) -> list[tuple[Thing, Tile]]:
    """Those that a step is to use or clear, or else the entrances to where its goal is."""
    where = step.condition.where
    if step.condition.event in ("land.touched", "thing.cleared"):
        return planted(content, lambda thing: thing.id == where.get("thingId"))
    actor = cells.get(actor_key(where["entityId"])) if "entityId" in where else None
    scene_id = actor.scene if actor else where.get("sceneId")
    return entrances(content, scene_id) if scene_id else []
