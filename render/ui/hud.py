"""The whole interface for one frame, from back to front."""

from attrs import evolve

from render.journal import project_journal
from render.ui import shapes, status
from render.ui.bar import bar_box, draw_bar
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.dialogue import dialogue_area, draw_dialogue
from render.ui.fonts import fonts_for
from render.ui.inspector import draw_inspector, inspector_width
from render.ui.journal import draw_journal
from render.ui.labels import draw_labels
from render.ui.lanes import draw_lanes, lanes_box
from render.ui.menus import Menus
from render.ui.panels import draw_branches, draw_help, draw_hours, draw_prompt
from render.ui.rail import draw_preview
from render.ui.sight import Sight
from render.ui.theme import WHITE
from render.ui.widgets import tooltip
from render.view import View
from replay.history import History
from replay.moment import Moment


def view_for(size: tuple[int, int], history: History, moment: Moment, menus: Menus) -> View:
    """The free camera, raised to keep the player clear of the lanes."""
    if not menus.lanes:
        return menus.view
    canvas = Canvas(size, fonts_for(moment.content))
    return evolve(menus.view, lift=lanes_box(canvas, history).h / canvas.height)


def draw_bare(size: tuple[int, int], sight: Sight, menus: Menus) -> Canvas:
    """No interface, but for the glow of the past."""
    canvas = Canvas(size, fonts_for(sight.moment.content), None if menus.modal else menus.mouse)
    if sight.in_past:
        canvas.fill(Box(0, 0, canvas.width, canvas.height), WHITE, shapes.past_glow())
    return canvas


def draw_hud(size: tuple[int, int], sight: Sight, menus: Menus) -> Canvas:
    canvas = draw_bare(size, sight, menus)
    glow, canvas.sprites = canvas.sprites, []
    timeline = lanes_box(canvas, sight.lookout.history) if menus.lanes else bar_box(canvas)
    _draw_above(canvas, sight, menus, timeline.y - 10)
    hover = draw_lanes(canvas, sight, menus, timeline) if menus.lanes else None
    hover = draw_bar(canvas, sight, menus) or hover

    # Labels keep clear of the panels, so they are laid out after them but lie below.
    panels, canvas.sprites = canvas.sprites, glow
    covered = [box for box, action in canvas.regions if action is None]
    draw_labels(canvas, sight, covered, menus.inspector.entity if menus.inspector.open else None)
    canvas.sprites += panels

    with sight.lookout.reading():
        if hover and not menus.dragging:
            draw_preview(canvas, sight, hover, timeline.y - 8)
        _draw_panel(canvas, sight, menus)
    canvas.mouse = menus.mouse and canvas.point(menus.mouse)
    if menus.prompt:
        draw_prompt(canvas, menus.prompt)
    status.draw_alerts(canvas, sight)
    if canvas.tip:
        tooltip(canvas, *canvas.tip, canvas.tip_side)
    return canvas


def _draw_above(canvas: Canvas, sight: Sight, menus: Menus, floor: float) -> None:
    """What shares the room above the timeline. The inspector takes both sides of it."""
    frame, inspecting = sight.frame, menus.inspector.open
    inset = inspector_width(canvas) + MARGIN if inspecting else 0
    left_floor = right_floor = floor
    if (talk := frame.conversation) and menus.panel != "hours":
        area = dialogue_area(canvas, sight.anchors.get("", (0, 0))[0], floor, inset)
        box = draw_dialogue(canvas, talk, menus.reading(talk.revision), area)
        left_floor = box.y if box.x < canvas.width / 2 else floor
        right_floor = box.y if box.right > canvas.width / 2 else floor
    status.draw_place(canvas, frame)
    status.draw_life(canvas, frame)
    status.draw_banner(canvas, sight)
    if inspecting:
        draw_inspector(canvas, sight, menus, floor)
    else:
        status.draw_tasks(canvas, frame, left_floor)
    top = status.draw_remark(canvas, sight, canvas.width - MARGIN - inset)
    if not inspecting:
        status.draw_notices(canvas, sight, menus.dismissed, top, right_floor)


def _draw_panel(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    canvas.mouse = canvas.point(menus.mouse) if menus.mouse and not menus.prompt else None
    match menus.panel:
        case "journal":
            draw_journal(canvas, project_journal(sight.moment.content, sight.moment.cells), menus)
        case "help":
            draw_help(canvas, menus.row)
        case "hours":
            draw_hours(canvas, sight.frame, menus)
        case "branches":
            draw_branches(canvas, sight, menus)
