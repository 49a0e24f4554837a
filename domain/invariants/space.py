"""Where everyone is."""

from domain.combat.cells import is_monster_key
from domain.content import Content
from domain.draft import Draft
from domain.invariants.breach import Breaches, Checks
from domain.land.terrain import Terrain
from domain.people.cells import cover_key, plan_key
from domain.people.routines import STAYING
from domain.space.cells import NOBODY, OFF_STAGE, PLAYER, SEATED, Actor, actor_key, roamers_key
from domain.space.grid import distance, holders
from domain.world import World

_ROSTERS = "rosters list those who have moved"


def _actor(content: Content, world: World, name: str) -> Breaches:
    key = f"actor/{name}"
    if is_monster_key(key):
        return
    actor: Actor = world[key]
    entity = None if key == PLAYER else content.entities[name.removeprefix("~")]
    if entity and actor.scene == OFF_STAGE:
        return
    scene, tile, motion = content.scenes.get(actor.scene), actor.tile, actor.motion
    placed = scene.placed_at.get(tile) if scene else None
    on_a_seat = placed and placed.seat and (placed is entity or actor.pose == "sit")
    is_wild = Terrain(content, world, scene).is_wild if scene else None
    if not (scene and is_wild and (scene.map.is_floor(tile) or on_a_seat or is_wild(tile))):
        yield "everyone is on floor", f"{key} is at {list(tile)} in {actor.scene!r}"
        return
    may_stay = content.gait and not entity
    if motion and not (
        motion.tile in scene.map.exits(tile)
        or (is_wild(motion.tile) and distance(tile, motion.tile) == 1)
        or (may_stay and motion.tile == tile)
    ):
        message = f"{key} steps from {list(tile)} to {list(motion.tile)} in {scene.id!r}"
        yield "a step leads to open floor", message
    id_ = entity.id if entity else None
    if entity and id_ not in world.get(roamers_key(scene.id), NOBODY).ids:
        at_home = scene is content.home[entity.id] and tile == entity.position
        if motion or not at_home:
            yield _ROSTERS, f"{key} has moved, and is on no roster"
    draft = Draft(content, world)
    for place in (tile, motion.tile) if motion else (tile,):
        player = [None] if world[PLAYER].holds(scene.id, place) else []
        for other in (*player, *holders(draft, scene, place)):
            if other != id_ and not _may_share(content, world, id_, other):
                message = f"{key} shares {list(place)} in {scene.id!r} with {other or 'the player'}"
                yield "no tile is held twice", message


def _may_share(content: Content, world: World, *pair: str | None) -> bool:
    """A seat holds its sitter, and townsfolk squeeze past whoever can move. None is the player."""
    entities = [content.entities[id_] for id_ in pair if id_]
    if any(entity.seat for entity in entities):
        return any(world[actor_key(id_) if id_ else PLAYER].pose == "sit" for id_ in pair)
    plans = [world[plan_key(entity.id)] for entity in entities if entity.id in content.townsfolk]
    both_stay = len(plans) == len(pair) and all(plan.doing == STAYING for plan in plans)
    return bool(plans) and not both_stay and all(entity.movable for entity in entities)


def _roamers(content: Content, world: World, scene_id: str) -> Breaches:
    key = roamers_key(scene_id)
    ids = world.get(key, NOBODY).ids
    if list(ids) != sorted(set(ids), key=content.rank.__getitem__):
        yield "rosters are in pack order", f"{key} is {list(ids)}"
    for id_ in ids:
        if world[actor_key(id_)].scene not in (scene_id, OFF_STAGE):
            yield _ROSTERS, f"{key} lists {id_}, who is elsewhere"


def _seated(content: Content, world: World, name: str) -> Breaches:
    if name not in ("", "player"):
        return
    player, seated = world[PLAYER], world.get(SEATED)
    sound = (player.pose == "sit") == bool(seated)
    if seated:
        scene, cover = content.home[seated.seat], world.get(cover_key(seated.seat))
        sound &= (player.scene, player.tile) == (scene.id, content.entities[seated.seat].position)
        sound &= scene.map.is_floor(seated.back) and not (cover and cover.guest)
    if not sound:
        yield "a sitter has a seat", f"the player is {player}, and their seat {seated}"


CHECKS: Checks = (("actor", _actor), ("actor", _seated), (SEATED, _seated), ("roamers", _roamers))
