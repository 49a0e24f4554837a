"""Cutscenes, as a pack defines them."""

from typing import Annotated, Literal

from attrs import frozen

from domain.clock.cells import WeatherKind
from domain.shapes import Range, Tile, TimeOfDay
from domain.story.definitions import Reward

_Ms = Annotated[int, Range(0, 3_600_000)]


@frozen(kw_only=True)
class _Cue:
    at: _Ms
    """From the cutscene's start."""


@frozen(kw_only=True)
class Shot(_Cue):
    """Move the camera, over `ms`, to look at a tile or an entity. With neither, at the player."""

    op: Literal["shot"] = "shot"
    scene: str | None = None
    """Cut to another scene, which needs `tile`. Left out, the player's."""
    tile: Tile | None = None
    entity: str | None = None
    yaw: Annotated[int, Range(-180, 180)] = 0
    pitch: Annotated[int, Range(-60, 60)] = 0
    zoom: Annotated[int, Range(25, 400)] = 100
    """Per cent. With `yaw` and `pitch`, in degrees, it is measured from the game's own camera."""
    ms: _Ms = 0


@frozen(kw_only=True)
class Letterbox(_Cue):
    op: Literal["letterbox"] = "letterbox"
    on: bool
    ms: _Ms = 500


@frozen(kw_only=True)
class Fade(_Cue):
    op: Literal["fade"] = "fade"
    to: Literal["black", "white", "clear"]
    ms: _Ms = 1000


@frozen(kw_only=True)
class Caption(_Cue):
    op: Literal["caption"] = "caption"
    id: str
    text: str
    speaker: str | None = None
    """An entity."""
    style: Literal["subtitle", "title"] = "subtitle"
    ms: _Ms = 3000


@frozen(kw_only=True)
class SetTime(_Cue):
    op: Literal["time"] = "time"
    time: TimeOfDay


@frozen(kw_only=True)
class SetWeather(_Cue):
    op: Literal["weather"] = "weather"
    weather: WeatherKind


@frozen(kw_only=True)
class PlayMusic(_Cue):
    """Without a title, the music stops."""

    op: Literal["music"] = "music"
    title: str | None = None


@frozen(kw_only=True)
class RunEffects(_Cue):
    op: Literal["effects"] = "effects"
    effects: tuple[Reward, ...]


Cue = Shot | Letterbox | Fade | Caption | SetTime | SetWeather | PlayMusic | RunEffects


@frozen(kw_only=True)
class Cutscene:
    id: str
    ms: Annotated[int, Range(1, 3_600_000)]
    cues: tuple[Cue, ...]
    """In order of `at`."""
    opening: bool = False
    """It plays when the game starts."""
    dialogue: str | None = None
    """An entity, whose dialogue opens at the end."""
