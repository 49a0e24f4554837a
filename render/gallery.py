"""Pictures of the shipped pack at different hours, in different weather and seasons."""

import io
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from attrs import evolve
from PIL import Image

from content.sources import read_pack
from domain.climate.commands import SetSeason
from domain.climate.definitions import SeasonName
from domain.clock.cells import WeatherKind
from domain.commands import (
    Advance,
    CloseDialogue,
    Command,
    Give,
    SetTime,
    SetWeather,
    Skip,
    Teleport,
)
from domain.content import Content
from domain.errors import EverwhenError
from domain.land.commands import Build
from domain.reduce import first_world, reduce
from render.frame import Frame
from render.graphics import capture, open_display
from render.projection import project
from render.stage import Quality, Stage, View

MOST_BYTES = 250_000
_SEED = 2
_SETTLING_MS = 25_000
"""Long enough for the ground to get wet or white, and for people to reach their places."""


class Plate(NamedTuple):
    season: SeasonName
    time: str
    weather: WeatherKind
    place: Teleport
    view: View
    deeds: tuple[Command, ...] = ()


def _camp(x: int, y: int) -> tuple[Command, ...]:
    wall = [Build("stone-block", x - 2, y - along) for along in (0, 0, 1, 1, 1)]
    return Give("campfire"), Give("masonry", len(wall)), *wall, Build("campfire", x + 1, y - 1)


PLATES = {
    "noon": Plate("summer", "11:40", "clear", Teleport("square", 98, 66), View(46, -2, -0.3)),
    "dusk": Plate("autumn", "18:10", "clear", Teleport("square", 63, 51), View(-3, -3.5, -0.25)),
    "night": Plate(
        "summer", "22:30", "clear", Teleport("square", 101, 77), View(25, -2, 0.2), _camp(101, 77)
    ),
    "rain": Plate("spring", "19:00", "rain", Teleport("square", 61, 46), View(-14, -4, 0.05)),
    "winter": Plate(
        "winter",
        "17:10",
        "snow",
        Teleport("square", 62, 50),
        View(8, -3, -0.3),
        (SetWeather("clear"), Advance(3000)),
    ),
    "forest": Plate("autumn", "16:30", "clear", Teleport("square", -48, 42), View(70, -2, -0.2)),
    "interior": Plate("autumn", "19:00", "clear", Teleport("inn", 8, 9), View(zoom=0.15)),
}


def staged(content: Content, plate: Plate) -> Frame:
    """The frame that the plate's commands lead to in a new game."""
    world = first_world(content, _SEED)
    command: Command
    for command in (Skip(), CloseDialogue()):
        world = reduce(content, world, command).world
    setting = SetSeason(plate.season), SetTime(plate.time), SetWeather(plate.weather)
    for command in (*setting, Advance(_SETTLING_MS), plate.place, *plate.deeds):
        world, _, _, refusal = reduce(content, world, command)
        if refusal:
            raise EverwhenError(f"The gallery's {command} was refused: {refusal.message}")
    return evolve(project(content, world), markers=(), in_reach=None)


def gallery(size: tuple[int, int], quality: Quality) -> Iterator[tuple[str, bytes]]:
    """Each plate's name and JPEG."""
    content, base = read_pack().content, open_display(size, offscreen=True)
    try:
        with closing(Stage(base, quality)) as stage:
            for name, plate in PLATES.items():
                stage.show(staged(content, plate), view=plate.view)
                yield name, _jpeg(capture(base))
    finally:
        base.destroy()


def _jpeg(image: Image.Image) -> bytes:
    for quality in range(92, 0, -3):
        image.save(file := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        if file.tell() < MOST_BYTES:
            break
    return file.getvalue()
