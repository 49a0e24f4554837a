"""The weather, as the picture and the sky panel need it."""

from math import cos, radians, sin

from domain.climate.nature import WHOLE, Air
from domain.climate.weather import NOTICEABLE, date_of, outdoors
from domain.clock.pace import story_now
from domain.content import Content
from domain.shapes import HOUR_SECONDS
from domain.space.cells import UNIT
from domain.world import World
from render.frame import Climate

SUNRISE, SUNSET = 6.0, 19.6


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


def sun_or_moon(story_seconds: float) -> tuple[bool, float]:
    """Whether it is the sun that is up, and how far it has come from rising to setting."""
    hour, day = (story_seconds / HOUR_SECONDS - SUNRISE) % 24, SUNSET - SUNRISE
    return (True, hour / day) if hour <= day else (False, (hour - day) / (24 - day))


def outlook(weather: Climate, story_seconds: float) -> str:
    """In a word, which is also the name of its icon."""
    amount, kind = max((weather.fog, "fog"), (weather.rain, "rain"), (weather.snow, "snow"))
    if amount * WHOLE >= NOTICEABLE:
        return kind
    return "cloud" if weather.cloud > 0.6 else "sun" if sun_or_moon(story_seconds)[0] else "moon"
