"""The journal's page for the sky: the sun or the moon, the season, the air, and the next hours."""

from functools import lru_cache
from math import atan2, cos, degrees, hypot, pi, sin

import numpy as np
from PIL import Image

from domain.body.exposure import exposure
from domain.climate.definitions import SEASONS
from domain.shapes import HOUR_SECONDS
from render import words
from render.climate import SUNRISE, SUNSET, climate, outlook, sun_or_moon
from render.frame import Frame
from render.ui import shapes
from render.ui.body import looks
from render.ui.canvas import Box, Canvas
from render.ui.sight import Sight
from render.ui.theme import (
    BANNER,
    CAPTION,
    CYAN,
    FAINT,
    GOLD,
    GREEN,
    HEADING,
    MUTED,
    NIGHT,
    PAPER,
    SMALL,
    TINY,
    WHITE,
    Colour,
    faded,
)
from render.ui.widgets import draw_meter

_HOURS_AHEAD = 10
_FORECAST = 104
_SEASON_COLOURS = (GREEN, GOLD, looks.AMBER, looks.FROST)
_NIGHT_SKY = ((8, 10, 30), (30, 36, 76))
_DUSK_SKY = ((40, 44, 100), (226, 130, 84))
_DAY_SKY = ((52, 104, 190), (150, 192, 230))


def draw_sky(canvas: Canvas, sight: Sight, page: Box) -> None:
    upper = page.h - _FORECAST - 30
    view = Box(page.x, page.y, 380, upper - 58)
    _draw_view(canvas, sight.frame, view)
    _draw_year(canvas, sight, Box(view.x, view.bottom + 12, view.w, 46))
    _draw_readings(canvas, sight, Box(view.right + 28, page.y, page.w - view.w - 28, upper))
    canvas.text(words.NEXT_HOURS, (page.x, page.y + upper + 14), CAPTION, GOLD)
    _draw_forecast(canvas, sight, Box(page.x, page.bottom - _FORECAST, page.w, _FORECAST))


@lru_cache(maxsize=4)
def _landscape(size: tuple[int, int], light: float, cloud: float, ground: Colour) -> Image.Image:
    """`light` is 0 by night, 1 at dusk and 2 by day."""
    x, y = np.meshgrid(np.linspace(0, 1, size[0]), np.linspace(0, 1, size[1]))
    dim, bright = np.array((_NIGHT_SKY, _DUSK_SKY) if light < 1 else (_DUSK_SKY, _DAY_SKY))
    top, low = dim + (bright - dim) * (light if light < 1 else light - 1)
    sky = top + (low - top) * y[..., None] ** 1.6
    sky += (sky.mean(axis=2, keepdims=True) * (0.8, 0.84, 0.95) - sky) * cloud * 0.85
    stars = np.random.default_rng(3).random(x.shape) ** 900 * (1 - y) * max(1 - light - cloud, 0)
    sky += stars[..., None] * 200
    for depth, shade in ((0.8, 0.45), (0.88, 0.8)):
        ridge = depth + 0.035 * np.sin(x * 9 * depth + depth * 40) + 0.015 * np.sin(x * 23 + depth)
        cover = np.clip((y - ridge) * size[1], 0, 1)[..., None] * shade
        sky += (np.array(ground[:3]) * (0.14 + 0.2 * light) - sky) * cover
    image = Image.fromarray(sky.clip(0, 255).astype(np.uint8)).convert("RGBA")
    image.putalpha(shapes.rounded(size, size[0] // 38, WHITE, WHITE, 1, 0).getchannel("A"))
    return image


def _draw_view(canvas: Canvas, frame: Frame, box: Box) -> None:
    weather, (day, share) = frame.climate, sun_or_moon(frame.story_seconds)
    height = min(sin(pi * share) * 3.5, 1)
    ground = WHITE if weather.snow_cover > 0.4 else _SEASON_COLOURS[int(weather.year * 4) // 2 * 2]
    size = round(box.w * canvas.scale), round(box.h * canvas.scale)
    light = round(1 + height if day else 1 - height, 1)
    canvas.fill(box, WHITE, _landscape(size, light, round(weather.cloud, 1), ground))

    def along(part: float) -> tuple[float, float]:
        across = box.centre[0] - cos(pi * part) * (box.w / 2 - 36)
        return across, box.y + box.h * 0.76 - sin(pi * part) * (box.h * 0.76 - 26)

    for dot in range(33):
        canvas.icon("diamond", along(dot / 32), 4, faded(WHITE, 0.7 if dot / 32 < share else 0.25))
    canvas.icon(
        "sun" if day else "moon",
        along(share),
        34,
        faded(GOLD if day else PAPER, 1.2 - weather.cloud * 0.7),
    )
    for side, hour in enumerate((SUNRISE, SUNSET) if day else (SUNSET, SUNRISE)):
        time = f"{int(hour):02}:{round(hour % 1 * 60):02}"
        canvas.text(time, (along(side)[0], box.bottom - 14), TINY, PAPER, 0.5)
    x, y = box.centre[0], box.y + box.h * 0.46
    kind = outlook(weather, frame.story_seconds)
    canvas.text(f"{round(weather.temperature)}°", (x + 4, y), BANNER, WHITE, 0.5)
    width = canvas.text(words.OUTLOOKS[kind], (x + 13, y + 36), HEADING, WHITE, 0.5)
    canvas.icon(kind, (x - width / 2 - 3, y + 36), 20, WHITE)


def _draw_year(canvas: Canvas, sight: Sight, box: Box) -> None:
    rules, year, width = sight.content.climate, sight.frame.climate.year, box.w / 4
    assert rules is not None
    for index, (season, colour) in enumerate(zip(SEASONS, _SEASON_COLOURS, strict=True)):
        now, x = index == int(year * 4), box.x + index * width
        canvas.pill(Box(x + 1, box.y + 3, width - 2, 6), faded(colour, 1 if now else 0.35))
        name = words.SEASONS[season]
        canvas.text(name, (x + width / 2, box.y + 22), SMALL, colour if now else MUTED, 0.5)
        if now:
            day = int(year * 4 % 1 * rules.season_days) + 1
            line = words.SEASON_DAY.format(day=day, days=rules.season_days)
            canvas.text(line, (x + width / 2, box.y + 38), TINY, MUTED, 0.5)
    canvas.icon("diamond", (box.x + box.w * year, box.y + 6), 14, CYAN)


def _draw_readings(canvas: Canvas, sight: Sight, box: Box) -> None:
    weather, content = sight.frame.climate, sight.content
    speed, heading = hypot(*weather.wind), degrees(atan2(weather.wind[1], weather.wind[0]))
    shares = {
        "humidity": ("drop", looks.BLUE, weather.humidity),
        "cloud": ("cloud", PAPER, weather.cloud),
        "fog": ("fog", PAPER, weather.fog),
        "rain": ("rain", looks.BLUE, weather.rain),
        "snow": ("snow", looks.FROST, weather.snow),
        "wetness": ("puddle", looks.BLUE, weather.wetness),
        "snow_cover": ("drift", looks.FROST, weather.snow_cover),
    }
    pitch = box.h / (len(shares) + 2)
    y = box.y + pitch / 2
    canvas.icon("arrow", (box.x + 8, y), 15, PAPER, turn=round(heading / 5) * 5)
    canvas.text(words.READINGS["wind"], (box.x + 26, y), SMALL, PAPER)
    source = words.COMPASS[round(heading / 45 + 4) % 8]
    canvas.text(words.WIND.format(speed=speed, source=source), (box.right, y), SMALL, MUTED, 1)
    for name, (icon, colour, share) in shares.items():
        y += pitch
        canvas.icon(icon, (box.x + 8, y), 16, faded(colour, 1 if share else 0.4))
        canvas.text(words.READINGS[name], (box.x + 26, y), SMALL, PAPER if share else MUTED)
        draw_meter(canvas, Box(box.x + 140, y - 2, box.w - 194, 4), share, colour)
        canvas.text(f"{share:.0%}", (box.right, y), SMALL, MUTED, 1)
    if content.survival:
        felt = exposure(content, content.survival, sight.moment.cells)
        where = "fire" if felt.fire else "indoors" if felt.sheltered else "outdoors"
        canvas.icon("thermometer", (box.x + 8, y + pitch), 16, GOLD)
        line = words.FEELS[where].format(degrees=round(felt.felt["chest"] / 10))
        canvas.text(canvas.fit(line, SMALL, box.w - 26), (box.x + 26, y + pitch), SMALL, GOLD)


def _draw_forecast(canvas: Canvas, sight: Sight, box: Box) -> None:
    """It is never wrong: the weather to come is as much a function of the date as today's."""
    frame, width = sight.frame, box.w / _HOURS_AHEAD
    canvas.pill(box, NIGHT, FAINT, 10)
    now = int(frame.story_seconds)
    for index in range(_HOURS_AHEAD):
        then, x = (now // HOUR_SECONDS + index + 1) * HOUR_SECONDS, box.x + (index + 0.5) * width
        weather = climate(sight.content, sight.moment.cells, frame.player.z, then - now)
        kind = outlook(weather, then)
        canvas.text(f"{then // HOUR_SECONDS % 24:02}:00", (x, box.y + 16), TINY, MUTED, 0.5)
        canvas.icon(kind, (x, box.y + 43), 26, looks.WEATHER[kind])
        colour = looks.FROST if weather.temperature < 0 else PAPER
        canvas.text(f"{round(weather.temperature)}°", (x + 2, box.y + 73), SMALL, colour, 0.5)
        meter = Box(x - 18, box.y + 89, 36, 3)
        draw_meter(canvas, meter, weather.rain + weather.snow, looks.BLUE)
