"""The minimap and the map's panel."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from domain.land.cells import SIDE
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.definitions import Scene
from domain.space.paths import portal_towards
from render import words
from render.frame import Frame
from render.markers import markers_in
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import CHART, Action, Menus, Point
from render.ui.sight import Sight
from render.ui.status import BELOW_TOP
from render.ui.theme import (
    DEEP,
    FAINT,
    GOLD,
    INK,
    MUTED,
    PAPER,
    RED,
    SMALL,
    TINY,
    TITLE,
    WHITE,
    Colour,
    faded,
)
from render.ui.widgets import draw_foot, icon_button, sheet
from render.wilds.atlas import Sheet
from render.wilds.panels import CHUNK_POINTS

_LARGEST, _SHARE_OF_HEIGHT = 164, 0.24
_OUTDOOR_CELLS = 68
"""Across the minimap."""
_RIM = 9
_MOST_DOTS = 40
_NEW_A_FRAME, _NEW_IN_THE_PANEL = 1, 10
"""Chunks."""
_NAMED_FROM = 256
"""Points a chunk, from which doors are named."""
_FIRE: Colour = (255, 160, 60, 255)
_UP = 270
_CONE_DEGREES = 6
_MARKS_MS = 80
"""How long the marks on the minimap may stay as they are, while time runs."""
_HINTS = (("walk", "pan"), ("slower faster", "zoom"), ("confirm", "find_me"), ("escape", "close"))


class _Face(NamedTuple):
    """Where a map lies on the canvas, and what it shows."""

    box: Box
    sheet: Sheet
    scale: float

    def point(self, x: float, y: float) -> Point:
        unit = self.sheet.side / SIDE
        left, top = x * unit - self.sheet.left, y * unit - self.sheet.top
        return self.box.x + left / self.scale, self.box.y + top / self.scale


def _face(canvas: Canvas, box: Box, centre: Point, chunk_points: float) -> _Face:
    side, scale = max(round(chunk_points * canvas.scale), 1), canvas.scale
    width, height = (max(round(length * scale), 1) for length in (box.w, box.h))
    left, top = (
        round(at * side / SIDE - n / 2) for at, n in zip(centre, (width, height), strict=True)
    )
    return _Face(box, Sheet(left, top, width, height, side, round(8 * scale)), scale)


def draw_minimap(canvas: Canvas, sight: Sight, floor: float) -> Box | None:
    frame, side = sight.frame, round(min(_LARGEST, canvas.height * _SHARE_OF_HEIGHT))
    box = Box(canvas.width - MARGIN - side, BELOW_TOP, side, side)
    if sight.content.gait is None or box.bottom > floor:
        return None
    scene, inner = sight.moment.content.scenes[frame.scene.id], box.grown(-4)
    centre, cells = (frame.player.x, frame.player.y), _OUTDOOR_CELLS
    whole = max(scene.map.width, scene.map.height) + 1
    if not (scene.land or scene.map.survey) and whole < cells:
        centre, cells = (scene.map.width / 2, scene.map.height / 2), max(whole, 12)
    face = _face(canvas, inner, centre, inner.w / cells * SIDE)
    canvas.panel(box, FAINT)
    canvas.region(box, Action("panel", text="map"))
    most_new = None if sight.patient else _NEW_A_FRAME
    canvas.fill(
        inner, WHITE, sight.lookout.atlas.picture(sight.moment, scene, face.sheet, most_new)
    )
    beat = frame.time_ms // _MARKS_MS if sight.playing else frame.time_ms
    shows = face, beat, sight.moment.event.state_hash, sight.view.yaw // _CONE_DEGREES
    sight.keeper.draw(canvas, "minimap", shows, _draw_over_minimap, face, sight)
    return box


def _draw_over_minimap(canvas: Canvas, face: _Face, sight: Sight) -> None:
    frame = sight.frame
    _draw_company(canvas, face, frame, doors=frame.land is None)
    _draw_goals(canvas, face, _places(frame, frame.scene, [one.entity_id for one in frame.markers]))
    _draw_goals(canvas, face, ((goal.x, goal.y) for goal in frame.waypoints))
    _draw_player(canvas, face, sight, (frame.player.x, frame.player.y))
    box = face.box.grown(4)
    _draw_north(canvas, (box.centre[0], box.y + 3))
    key = canvas.cap("map")
    cap = Box(box.x + 8, box.bottom - 28, canvas.key_width(key), 20)
    canvas.pill(cap, INK, radius=5)
    canvas.key(key, (cap.x, cap.centre[1]), MUTED)


def draw_map(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    """From indoors it shows the open air, with the player at their door."""
    box, moment, frame = sheet(canvas, 980, 620), sight.moment, sight.frame
    scene, here = _outdoors(sight)
    points, inner = (
        CHUNK_POINTS[menus.map_zoom],
        Box(box.x + 16, box.y + 58, box.w - 32, box.h - 106),
    )
    centre = here[0] + menus.map_pan[0] * SIDE, here[1] + menus.map_pan[1] * SIDE
    face, atlas = _face(canvas, inner, centre, points), sight.lookout.atlas
    travels = atlas.travels(moment, scene) if scene.land else None
    known: Mapping[Tile, bool] = travels.known if travels else _all_of(scene)
    most_new = None if sight.patient else _NEW_IN_THE_PANEL
    canvas.fill(inner, WHITE, atlas.picture(moment, scene, face.sheet, most_new, known))
    canvas.region(inner, CHART)
    name = canvas.fit(sight.content.scenes[scene.id].name, TITLE, box.w - 320)
    x = box.x + 40 + canvas.text(name, (box.x + 26, box.y + 32), TITLE, GOLD)
    canvas.text(f"{here[0] // 1:.0f}, {here[1] // 1:.0f}", (x, box.y + 35), SMALL, MUTED)
    for way, icon in ((-1, "minus"), (1, "plus")):
        icon_button(canvas, (box.right - 94 + way * 15, box.y + 30), icon, Action("dolly", way))
    _draw_doors(
        canvas, face, sight.content.scenes[scene.id], face.point(*here), named=points >= _NAMED_FROM
    )
    terrain, on_show = Terrain(moment.content, moment.cells, scene), set(face.sheet.chunks())
    for chunk in filter(on_show.__contains__, travels.edited if travels else ()):
        for fire_x, fire_y, _ in terrain.patch(*chunk).fires:
            _draw_mark(canvas, face, (fire_x + 0.5, fire_y + 0.5), "flame", 15, _FIRE)
    if scene.id == frame.scene.id:
        _draw_company(canvas, face, frame, doors=False)
    goals = [one.entity_id for one in markers_in(moment.content, moment.cells, scene)]
    _draw_goals(canvas, face, _places(frame, scene, goals))
    _draw_goals(canvas, face, ((goal.x, goal.y) for goal in frame.waypoints))
    _draw_player(canvas, face, sight, here)
    _draw_north(canvas, (inner.centre[0], inner.y + 16))
    _draw_scale(canvas, inner, points)
    draw_foot(canvas, box, _HINTS, None)


def _outdoors(sight: Sight) -> tuple[Scene, Point]:
    content, hero, inside = sight.moment.content, sight.frame.player, sight.frame.scene.id
    for scene in content.scenes.values():
        if (
            scene.land
            and scene.id != inside
            and (door := portal_towards(content, scene.id, inside))
        ):
            return scene, (door.position[0] + 0.5, door.position[1] + 0.5)
    return content.scenes[inside], (hero.x, hero.y)


@lru_cache(maxsize=2)
def _all_of(scene: Scene) -> Mapping[Tile, bool]:
    return dict.fromkeys(Sheet(0, 0, scene.map.width, scene.map.height, SIDE, 0).chunks(), True)


def _places(frame: Frame, scene: Scene, ids: list[str]) -> Iterator[Point]:
    """Of entities: where they are, if the frame has them, and otherwise where they start."""
    for id_ in ids:
        figures = ((f.x, f.y) for f in frame.figures if f.entity and f.entity.id == id_)
        starts = ((e.position[0] + 0.5, e.position[1] + 0.5) for e in scene.entities if e.id == id_)
        if place := next(figures, None) or next(starts, None):
            yield place


def _draw_mark(
    canvas: Canvas, face: _Face, place: Point, icon: str, size: float, colour: Colour
) -> None:
    if face.box.grown(-size / 2).holds(at := face.point(*place)):
        canvas.icon(icon, at, size + 2.5, DEEP)
        canvas.icon(icon, at, size, colour)


def _draw_company(canvas: Canvas, face: _Face, frame: Frame, *, doors: bool) -> None:
    for tile in frame.scene.portal_at if doors else ():
        _draw_mark(canvas, face, (tile[0] + 0.5, tile[1] + 0.5), "diamond", 6, MUTED)
    for one in frame.figures:
        if one.entity and one.entity.character:
            _draw_mark(canvas, face, (one.x, one.y), "dot", 3, PAPER)
    hero, monsters = (
        frame.player,
        [m for m in frame.fight.fighters if m.alive] if frame.fight else [],
    )
    monsters.sort(key=lambda m: (m.rank != "boss", hypot(m.figure.x - hero.x, m.figure.y - hero.y)))
    for monster in monsters[:_MOST_DOTS]:
        icon, size = ("dot", 5) if monster.rank == "common" else ("star", 11)
        _draw_mark(canvas, face, (monster.figure.x, monster.figure.y), icon, size, RED)


def _draw_goals(canvas: Canvas, face: _Face, places: Iterator[Point]) -> None:
    for place in places:
        at = _within(face.box.grown(-_RIM), face.point(*place))
        canvas.icon("diamond", at, 15, DEEP)
        canvas.icon("diamond", at, 11, GOLD)


def _within(box: Box, point: Point) -> Point:
    """What lies outside comes in along the line to the middle."""
    x, y = box.centre
    dx, dy = point[0] - x, point[1] - y
    share = 1 / max(abs(dx) * 2 / box.w, abs(dy) * 2 / box.h, 1)
    return x + dx * share, y + dy * share


def _draw_player(canvas: Canvas, face: _Face, sight: Sight, place: Point) -> None:
    at = face.point(*place)
    if face.box.grown(-30).holds(at):
        canvas.icon(
            "cone",
            at,
            60,
            faded(WHITE, 0.28),
            turn=sight.view.heading(_UP) // _CONE_DEGREES * _CONE_DEGREES,
        )
    at, turn = _within(face.box.grown(-_RIM), at), round(sight.frame.player.facing / 15) * 15
    canvas.icon("arrow", at, 16, DEEP, turn=turn)
    canvas.icon("arrow", at, 11, WHITE, turn=turn)


def _draw_north(canvas: Canvas, at: Point) -> None:
    canvas.pill(Box(*at, 0, 0).grown(9), DEEP, FAINT)
    canvas.text(words.NORTH, at, TINY, GOLD, 0.5)


def _draw_doors(canvas: Canvas, face: _Face, scene: Scene, player: Point, *, named: bool) -> None:
    """A name that has no room is shown when it is pointed at."""
    taken = [Box(*player, 0, 0).grown(8)]
    for door in (entity for entity in scene.entities if entity.portal):
        x, y = face.point(door.position[0] + 0.5, door.position[1] + 0.5)
        name = canvas.fit(door.name, TINY, 130)
        width = canvas.measure(name, TINY) + 10
        label = Box(x - width / 2, y - 24, width, 17)
        inside = all(map(face.box.holds, (label[:2], (label.right, label.bottom))))
        if named and inside and not any(map(label.meets, taken)):
            taken.append(label)
            canvas.pill(label, faded(INK, 0.9), radius=5)
            canvas.text(name, label.centre, TINY, PAPER, 0.5)
        elif face.box.holds(canvas.mouse) and Box(x, y, 0, 0).grown(12).holds(canvas.mouse):
            canvas.tip = (x, y - 10), door.name, ""


def _draw_scale(canvas: Canvas, box: Box, chunk_points: int) -> None:
    cells = 2560 // chunk_points
    width = cells * chunk_points / SIDE
    canvas.pill(Box(box.x + 10, box.bottom - 38, width + 20, 28), INK, radius=6)
    canvas.fill(Box(box.x + 20, box.bottom - 17, width, 2), PAPER)
    label = words.METRES.format(count=cells)
    canvas.text(label, (box.x + 20 + width / 2, box.bottom - 27), TINY, PAPER, 0.5)
