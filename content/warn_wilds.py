"""Warnings of land and fights that load, and cannot be what their author meant."""

from collections.abc import Iterator

from content.combat import Rows
from content.invalid import quote
from content.problems import Spot, Spots
from content.reach import OUTSIDE, Reach
from domain.combat.definitions import POINT, Action, Combat, Kind, listed
from domain.content import Content
from domain.land.definitions import Land
from domain.missiles.numbers import cost_of
from domain.monsters.definitions import Habitat
from domain.space.definitions import Scene


def warn_of_land(content: Content, spots: Spots, reach: Reach) -> None:
    land = content.land
    if land is None:
        return
    top = spots["land", ""]
    scene = next((scene for scene in content.scenes.values() if scene.land), None)
    if scene is None and land.templates:
        top.at("templates").warn('no scene has the key "land", so none of these is generated')
    if scene:
        _warn_of_site(spots["scene", scene.id].at("land"), scene, reach)
    lives = [*(tile.life for tile in land.tiles), *(thing.life for thing in land.things)]
    wanted = {life.tool: None for life in lives if life and life.tool}
    for index, tool in enumerate(land.tools):
        if tool.kind not in wanted:
            at = top.at("tools", index, "kind")
            at.warn(f"no life has the tool {quote(tool.kind)}{at.hint(tool.kind, wanted)}")


def _warn_of_site(spot: Spot, scene: Scene, reach: Reach) -> None:
    if ("scene", scene.id) in reach and OUTSIDE not in reach:
        spot.warn("the player can never get out to the land: no floor leads to the rim of the map")
    for index, planted in enumerate(scene.land.things if scene.land else ()):
        if scene.map.holds(planted.at):
            spot.at("things", index, "at").warn(
                f"{list(planted.at)} is on the map, where a thing is not solid and cannot be worked"
            )


def warn_of_fights(content: Content, rows: Rows) -> None:
    combat = content.combat
    if combat is None:
        return
    for spot, kind in rows["fighters"]:
        _warn_of_costs(spot, kind, content, combat)
        if kind.id != combat.player and kind.model is None and kind.id not in content.models:
            spot.at("model").warn(f"there is no model {quote(kind.id)}, so a person is drawn")
    if content.land:
        for spot, habitat in rows["spawns"]:
            _warn_of_habitat(spot, habitat, content.land)


def _actions_of(kind: Kind, combat: Combat) -> Iterator[Action]:
    ids = [*listed(kind.dodge), *listed(kind.skills)]
    ids += combat.weapons[kind.weapon].steps if kind.weapon else ()
    for phase in combat.phases.get(kind.id, ()):
        ids += listed(phase.skills)
    return (combat.actions[id_] for id_ in dict.fromkeys(ids))


def _warn_of_costs(spot: Spot, kind: Kind, content: Content, combat: Combat) -> None:
    for action in _actions_of(kind, combat):
        spell = cost_of(content.spellbook, action.spell, action.level)[0] if action.spell else 0
        costs = {"stamina": action.stamina * POINT, "mana": action.mana * POINT + spell}
        for pool, cost in costs.items():
            if cost > (most := getattr(kind, pool)) * POINT:
                spot.at(pool).warn(
                    f"{most} is never enough for {quote(action.id)}, which costs {cost / POINT:g}"
                )


def _warn_of_habitat(spot: Spot, habitat: Habitat, land: Land) -> None:
    for id_ in listed(habitat.tiles):
        if not land.tile(id_).walkable:
            spot.at("tiles").warn(f"{quote(id_)} is not walkable, so nothing spawns on it")
