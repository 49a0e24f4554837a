"""What was built and worn away, and where the player's feet are."""

from domain.clock.cells import TIME
from domain.content import Content
from domain.invariants.breach import IN_RANGE, Breaches, Checks
from domain.land.cells import LABOUR, SIDE, Edits, chunk_key
from domain.land.terrain import Terrain
from domain.space.cells import GROUNDED, PLAYER, STANCE, Actor, Stance
from domain.space.footsteps import JUMP_MS, level_at
from domain.world import World

_STORED = "visited chunks are stored"


def _edits(content: Content, world: World, name: str) -> Breaches:
    key, land = f"edits/{name}", content.land
    edits: Edits | None = world.get(key)
    if edits is None or land is None:
        return
    tiles = [(plot.x, plot.y) for plot in edits.plots]
    chunks = {chunk_key(x // SIDE, y // SIDE) for x, y in tiles}
    if tiles != sorted(set(tiles)) or chunks != {f"chunk/{name}"}:
        yield IN_RANGE, f"{key} holds {tiles}, not cells of its chunk in order"
    for plot in edits.plots:
        blocks = [land.thing(id_).block for id_ in plot.stack]
        if len(blocks) > min((b.stable_height if b else 1 for b in blocks), default=0):
            yield "stacks are stable", f"{key} holds {plot}"


def _feet(content: Content, world: World, name: str) -> Breaches:
    if name not in ("", "player") or content.land is None:
        return
    player: Actor = world[PLAYER]
    stance: Stance = world.get(STANCE, GROUNDED)
    terrain, (x, y) = Terrain(content, world, content.scenes[player.scene]), player.tile
    level = level_at(terrain, player.x, player.y)
    if level > stance.clearance:
        yield "nobody is inside an obstacle", f"the player is {player}, with {stance}"
    elif level != stance.level and not stance.airborne:
        yield "nobody stands on air", f"the player is {player}, with {stance}, over {level} blocks"
    if terrain.is_wild(player.tile) and world.get(chunk_key(x // SIDE, y // SIDE)) is None:
        yield _STORED, f"the player is at {[x, y]}, whose chunk is not"


def _overdue(content: Content, world: World, _: str) -> Breaches:
    now, labour, stance = world[TIME].ms, world.get(LABOUR), world.get(STANCE, GROUNDED)
    if (labour and labour.end <= now) or (stance.airborne and stance.since + JUMP_MS <= now):
        yield "nothing is overdue", f"at {now} ms, there is still {labour or stance}"


CHECKS: Checks = (("edits", _edits), ("actor", _feet), (STANCE, _feet), (TIME, _overdue))
