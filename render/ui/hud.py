"""The whole interface for one frame, from back to front."""

from render.journal import project_journal
from render.ui import shapes, status
from render.ui.bar import bar_box, draw_bar
from render.ui.canvas import Box, Canvas
from render.ui.dialogue import dialogue_area, draw_dialogue
from render.ui.fonts import fonts_for
from render.ui.journal import draw_journal
from render.ui.labels import draw_labels
from render.ui.menus import Menus
from render.ui.panels import draw_branches, draw_help, draw_hours
from render.ui.sight import Sight
from render.ui.theme import WHITE


def draw_hud(size: tuple[int, int], sight: Sight, menus: Menus) -> Canvas:
    content, frame = sight.moment.content, sight.frame
    canvas = Canvas(size, fonts_for(content), None if menus.panel else menus.mouse)
    left_floor = right_floor = floor = bar_box(canvas).y - 10
    if (talk := frame.conversation) and menus.panel != "hours":
        area = dialogue_area(canvas, sight.anchors.get("", (0, 0))[0], floor)
        box = draw_dialogue(canvas, talk, menus.reading(talk.revision), area)
        left_floor = box.y if box.x < canvas.width / 2 else floor
        right_floor = box.y if box.right > canvas.width / 2 else floor
    status.draw_place(canvas, frame)
    status.draw_life(canvas, frame)
    status.draw_tasks(canvas, frame, left_floor)
    status.draw_banner(canvas, sight)
    status.draw_notices(canvas, sight, right_floor)
    draw_bar(canvas, sight, menus)

    # Labels keep clear of the panels, so they are laid out after them but lie below.
    panels, canvas.sprites = canvas.sprites, []
    if sight.in_past:
        canvas.fill(Box(0, 0, canvas.width, canvas.height), WHITE, shapes.past_glow())
    draw_labels(canvas, sight, [box for box, action in canvas.regions if action is None])
    canvas.sprites += panels

    canvas.mouse = menus.mouse and canvas.point(menus.mouse)
    match menus.panel:
        case "journal":
            draw_journal(canvas, project_journal(content, sight.moment.cells), menus)
        case "help":
            draw_help(canvas)
        case "hours":
            draw_hours(canvas, frame, menus)
        case "branches":
            draw_branches(canvas, sight.track, menus)
    status.draw_alerts(canvas, sight)
    return canvas
