"""The weather, as the picture and the sky panel need it."""

from math import cos, radians, sin

from domain.climate.nature import WHOLE, Air
from domain.climate.weather import date_of, outdoors
from domain.clock.pace import story_now
from domain.content import Content
from domain.space.cells import UNIT
from domain.world import World
from render.frame import Climate


def climate(content: Content, world: World, height: float, ahead: int = 0) -> Climate:
    """Out of doors, at a height in map cells, now or so many story seconds on."""
    air = outdoors(content, world, int(height * UNIT), ahead=ahead)
    year = Climate().year
    if rules := content.climate:
        date = date_of(rules, world, story_now(content, world) + ahead)
        year = date / (4 * rules.season_seconds) % 1
    speed, heading = air.wind / 10, radians(air.heading)
    shares = {name: getattr(air, name) / WHOLE for name in Air._fields[3:]}
    wind = speed * cos(heading), speed * sin(heading)
    return Climate(year=year, temperature=air.temperature / 10, wind=wind, **shares)
