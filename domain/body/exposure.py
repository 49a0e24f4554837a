"""What the weather, fires and clothes come to, for each part of the player."""

from typing import NamedTuple

from domain.body.cells import BODY, FULL, WETNESS
from domain.body.definitions import Survival
from domain.body.gauges import level
from domain.body.language import CORE, PARTS, Part
from domain.climate.nature import WHOLE, Air
from domain.climate.weather import indoors, outdoors
from domain.clock.cells import TIME
from domain.content import Content
from domain.draft import Cells
from domain.land.terrain import Terrain
from domain.space.cells import PLAYER, STEERING, UNIT, Actor
from domain.things.affixes import plain_id
from domain.things.cells import WORN
from domain.things.slots import stacks_in

_HALF_THE_WIND = 100
"""Clothes this warm keep out half of the wind."""


class Exposure(NamedTuple):
    """Temperatures are in tenths of a degree."""

    air: Air
    sheltered: bool
    fire: int
    in_haven: bool
    running: bool
    clothing: dict[Part, int]
    waterproof: int
    felt: dict[Part, int]


def exposure(content: Content, rules: Survival, cells: Cells) -> Exposure:
    assert content.climate is not None
    player: Actor = cells[PLAYER]
    scene, (x, y) = content.scenes[player.scene], player.at(cells[TIME].ms)
    terrain, tile = Terrain(content, cells, scene), (x // UNIT, y // UNIT)
    air = outdoors(content, cells, terrain.height(x, y))
    if terrain.sheltered:
        air = indoors(content.climate, air)
    clothing, waterproof = dict.fromkeys(PARTS, 0), 0
    for id_, _ in stacks_in(cells, WORN).values():
        if worn := rules.clothing.get(plain_id(id_)):
            waterproof += worn.waterproof
            for part, tenths in worn.warmth.items():
                clothing[part] += tenths
    warmth, wet, held = rules.warmth, level(cells, WETNESS), cells.get(STEERING)
    running = bool(held and held.sprint and player.motion)
    fire, (coolest, warmest) = terrain.warmth(tile), warmth.comfort
    ambient = air.temperature + warmth.running * running - warmth.wet_chill * wet // FULL
    if air.temperature > coolest:
        damp = max(2 * air.humidity - WHOLE, 0) * min(air.temperature - coolest, warmest - coolest)
        ambient += warmth.mugginess * damp // (WHOLE * max(warmest - coolest, 1))
    chill = warmth.wind_chill * air.wind // 10
    # Nobody sits closer to a fire, or under more blankets, than is pleasant.
    in_haven = scene.map.holds(tile)
    cosy = (
        fire + rules.haven.warmth * in_haven + rules.rest.bedding * (cells[BODY].posture == "bed")
    )
    felt = {}
    for part, dry in clothing.items():
        worth = dry - dry * wet // (2 * FULL)
        bare = ambient + worth - chill * _HALF_THE_WIND // (_HALF_THE_WIND + worth)
        felt[part] = max(bare, min(bare + cosy, warmest))
    return Exposure(
        air, terrain.sheltered, fire, in_haven, running, clothing, min(waterproof, 100), felt
    )


def settles_at(rules: Survival, part: Part, felt: int) -> int:
    """The temperature that a part would come to, fever aside."""
    warmth = rules.warmth
    beyond = felt - max(warmth.comfort[0], min(felt, warmth.comfort[1]))
    # Blood carries heat to the core, where it keeps cold out.
    share = warmth.limbs if beyond < 0 and part not in CORE else warmth.core
    return warmth.normal + beyond * share // 100
