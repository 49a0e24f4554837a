"""What a cutscene lays over the picture: a function of its cues and the time alone."""

from typing import NamedTuple

from attrs import evolve

from domain.clock.cells import TIME
from domain.content import Content
from domain.story.cells import CUTSCENE, MUSIC, Music, Playing
from domain.story.cues import Caption, Fade, Letterbox, PlayMusic
from domain.story.quoting import filled
from domain.world import World
from render import words
from render.frame import eased

MUSIC_MS = 6000
_EASE_MS = 300
_FADES = {"black": (0.0, 1.0), "white": (1.0, 1.0), "clear": (0.0, 0.0)}
"""The light that each adds, and how much of the picture it covers."""


class Cinema(NamedTuple):
    letterbox: float
    """From 0 to 1, as are the other numbers."""
    grey: float
    cover: float
    captions: list[tuple[Caption, float]]
    """Each with its opacity."""


def cinema(content: Content, world: World) -> Cinema | None:
    playing: Playing | None = world.get(CUTSCENE)
    if playing is None:
        return None
    scene, now = content.cutscenes[playing.id], world[TIME].ms - playing.start
    begun = [cue for cue in scene.cues if cue.at <= now]
    bars = _level([(c.at, c.ms, float(c.on)) for c in begun if isinstance(c, Letterbox)], now)
    fades = [cue for cue in begun if isinstance(cue, Fade)]
    light, cover = (_level([(c.at, c.ms, _FADES[c.to][n]) for c in fades], now) for n in (0, 1))
    captions = [
        (evolve(cue, text=filled(cue.text, world)), _opacity(now - cue.at, cue.ms))
        for cue in begun
        if isinstance(cue, Caption) and now < cue.at + cue.ms
    ]
    bars = min(bars, (scene.ms - now) / _EASE_MS)
    return Cinema(bars, light / cover if cover else 0, cover, captions)


def music_line(content: Content, world: World) -> tuple[str, float] | None:
    """The title of music that has just begun, and its opacity. `content` is untranslated."""
    music: Music | None = world.get(MUSIC)
    if music is None or (age := world[TIME].ms - music.since) >= MUSIC_MS:
        return None
    titles = (
        told.title
        for id_, scene in words.shown(content).cutscenes.items()
        for own, told in zip(content.cutscenes[id_].cues, scene.cues, strict=True)
        if isinstance(own, PlayMusic) and isinstance(told, PlayMusic) and own.title == music.title
    )
    return next(titles, None) or music.title, _opacity(age, MUSIC_MS)


def _level(changes: list[tuple[int, int, float]], now: int) -> float:
    """Each change is a start, a length and a goal. It sets out from wherever the last had got."""
    value = 0.0
    ends = [at for at, _, _ in changes[1:]] + [now]
    for (at, ms, goal), end in zip(changes, ends, strict=False):
        value += (goal - value) * eased(end - at, ms)
    return value


def _opacity(age: int, ms: int) -> float:
    return min(min(age, ms - age) / min(_EASE_MS, ms / 4), 1)
