"""The music and the ambience of a moment. Pure, so they are right however it was reached."""

from collections.abc import Iterator
from math import floor, hypot

from domain.content import Content
from domain.land.terrain import Terrain
from domain.monsters.cells import HUNTING
from domain.people.cells import PRACTICE
from domain.people.performances import playing
from domain.space.sounds import AmbientSound, Sounds
from domain.story.cells import MUSIC
from domain.world import World
from render.climate import sun_or_moon
from render.frame import Frame
from render.sound.cues import Bed, Ear, Source, source
from render.sound.surroundings import surroundings
from render.sound.synth import Patch

NO_SOUNDS = Sounds()

_OUTSKIRTS = 6
"""The town's music reaches so many map cells beyond its edge."""
_FULL_GALE = 12
"""Metres a second."""
_FULL_HOUSE = 8
_WARMEST = 200
_PROBES = [(x * far, y * far) for far in (2, 5, 9) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]


def sounds_of(content: Content) -> Sounds:
    return content.assets.sounds if content.assets else NO_SOUNDS


def ear_of(frame: Frame, yaw: float = 0) -> Ear:
    """It is with the player, unless a cutscene has taken the camera elsewhere."""
    aim = frame.aim
    return Ear(aim.x, aim.y, yaw + aim.yaw) if aim else Ear(frame.player.x, frame.player.y, yaw)


def soundscape(content: Content, world: World, frame: Frame, ear: Ear) -> list[Bed]:
    beds = [
        Bed(_loop(content, name), "ambience", round(min(level, 1), 2))
        for name, level in _ambience(content, world, frame, ear)
        if level > 0.02
    ]
    around = surroundings(frame.scene)
    for number, level, pan in around.in_range(ear):
        if (sound := around.placed[number]).play == "loop":
            beds.append(Bed(placed_source(content, sound), "ambience", level, pan))
    tune = music(content, world, frame, ear)
    return [tune, *beds] if tune else beds


def placed_source(content: Content, sound: AmbientSound) -> Source:
    ours = _loop(content, sound.ambience) if sound.ambience else Source(None)
    return source(ours.ours, sound.file or ours.file, content.assets)


def music(content: Content, world: World, frame: Frame, ear: Ear) -> Bed | None:
    sounds, assets = sounds_of(content), content.assets
    if cue := world.get(MUSIC):
        tune = source(Patch("music", "story", cue.title), sounds.stories.get(cue.title), assets)
        return Bed(tune, "music", since_ms=cue.since)
    if PRACTICE in world or (frame.fight and frame.fight.you.dead):
        return None
    place = _place(frame, ear)
    fighting = place in ("fight", "boss")
    for one in () if fighting else frame.figures:
        if one.pose == "play" and one.entity and (now := playing(content, world, one.entity.id)):
            piece, since = now
            ours = Patch("music", "bard", piece.id, piece.ms)
            level = ear.level((one.x, one.y)) if surroundings(frame.scene).outdoors else 1
            if level > 0.1:
                tune = source(ours, sounds.stories.get(piece.id), assets)
                return Bed(tune, "music", level, since_ms=since)
    file = (not fighting and sounds.music.get(frame.scene.id)) or sounds.music.get(place)
    seed = surroundings(frame.scene).theme if place == "interior" else ""
    level = 1 if fighting else 0.5 if frame.conversation else 0.8
    return Bed(source(Patch("music", place, seed), file, assets), "music", level)


def _place(frame: Frame, ear: Ear) -> str:
    fighters = frame.fight.fighters if frame.fight else ()
    hunters = [one for one in fighters if one.alive and one.mind and one.mind.state in HUNTING]
    if hunters:
        return "boss" if any(one.rank == "boss" for one in hunters) else "fight"
    around, town = surroundings(frame.scene), frame.scene.map
    if not around.outdoors:
        return "tavern" if around.theme == "tavern" else "interior"
    beyond = max(-ear.x, -ear.y, ear.x - town.width, ear.y - town.height)
    place = "wild" if town.survey or beyond > _OUTSKIRTS else "town"
    return place if sun_or_moon(frame.story_seconds)[0] else f"{place}-night"


def _loop(content: Content, name: str) -> Source:
    return source(Patch("ambience", name), sounds_of(content).ambience.get(name), content.assets)


def _ambience(
    content: Content, world: World, frame: Frame, ear: Ear
) -> Iterator[tuple[str, float]]:
    around, air = surroundings(frame.scene), frame.climate
    wind, rain = hypot(*air.wind) / _FULL_GALE + 0.08, air.rain**0.6
    if not around.outdoors:
        yield from (("wind-indoors", wind), ("rain-indoors", rain))
        if around.theme == "tavern":
            people = sum(bool(one.entity and one.entity.movable) for one in frame.figures)
            yield "crowd", (people - 1) / _FULL_HOUSE
        return
    yield from (("wind", wind), ("rain", rain))
    calm = max(1 - 3 * air.rain - 3 * air.snow - wind / 2, 0)
    day, gone = sun_or_moon(frame.story_seconds)
    risen = min(min(gone, 1 - gone) * 20 + 0.2, 1)
    if day:
        yield "birds", calm * risen * (1 - gone / 2) * (1 if air.temperature > 2 else 0.3)
    else:
        yield "crickets", calm * risen * min((air.temperature - 5) / 8, 1)
    if frame.player_here and (frame.land or frame.scene.map.survey):
        terrain = frame.land or Terrain(content, world, frame.scene)
        x, y = floor(frame.player.x), floor(frame.player.y)
        kinds = (terrain.tile_kind((x + east, y + south)) for east, south in _PROBES)
        yield "water", (sum(bool(kind and kind.look == "water") for kind in kinds) / 7) ** 0.7
        yield "fire", terrain.warmth((x, y)) / _WARMEST
