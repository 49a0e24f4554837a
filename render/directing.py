"""The camera of a cutscene, from its shots and the time."""

from collections.abc import Callable
from math import log2

from domain.clock.cells import TIME
from domain.content import Content
from domain.space.cells import PLAYER, Actor
from domain.story.cells import CUTSCENE, Playing
from domain.story.cues import Shot
from domain.world import World
from render.frame import Aim, eased

_RETURN_MS = 1200
"""The end of a cutscene, in which the camera goes back to the player."""

Locate = Callable[[str | None], tuple[float, float]]
"""Where an entity is in the scene on show. None, or one that is not there, means the player."""


def _take(content: Content, world: World) -> tuple[str, list[Shot], int, int]:
    """The scene on show, the shots since the cut to it, and the ms gone and to go."""
    player: Actor = world[PLAYER]
    playing: Playing | None = world.get(CUTSCENE)
    scene_id, shots = player.scene, list[Shot]()
    if playing is None:
        return scene_id, shots, 0, 0
    cutscene, gone = content.cutscenes[playing.id], world[TIME].ms - playing.start
    for cue in cutscene.cues:
        if isinstance(cue, Shot) and cue.at <= gone:
            if (cue.scene or player.scene) != scene_id:
                scene_id, shots = cue.scene or player.scene, []
            shots.append(cue)
    return scene_id, shots, gone, cutscene.ms - gone


def scene_on_show(content: Content, world: World) -> str:
    return _take(content, world)[0]


def aim(content: Content, world: World, locate: Locate) -> Aim | None:
    """Each shot moves off from wherever the ones before it have the camera."""
    scene_id, shots, gone, left = _take(content, world)
    if not shots:
        return None
    at_home = scene_id == world[PLAYER].scene
    rest = Aim(*locate(None), grip=0) if at_home else _wanted(shots[0], locate)
    camera = rest
    for shot in shots:
        camera = camera.towards(_wanted(shot, locate), eased(gone - shot.at, shot.ms))
    if at_home:
        camera = rest.towards(camera, eased(left, min(_RETURN_MS, (gone + left) // 2)))
    return camera


def _wanted(shot: Shot, locate: Locate) -> Aim:
    x, y = (shot.tile[0] + 0.5, shot.tile[1] + 0.5) if shot.tile else locate(shot.entity)
    return Aim(x, y, shot.yaw, shot.pitch, log2(shot.zoom / 100))
