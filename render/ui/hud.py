"""The whole interface for one frame, from back to front."""

from functools import partial
from math import ceil

from attrs import evolve

from domain.people.cells import PRACTICE
from domain.space.cells import PLAYER
from domain.story.cells import CUTSCENE
from domain.things.cells import HOTBAR
from render import keys, words
from render.body.mourning import death_at
from render.town.belongings import has_slots
from render.town.cinema import cinema, music_line
from render.town.talk import is_bare_chest, open_panel, replies
from render.ui import shapes, status
from render.ui.bar import bar_box, draw_bar
from render.ui.body.death import draw_death, draw_pall
from render.ui.body.vitals import draw_vitals, vitals_on_show
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.dialogue import dialogue_area, draw_dialogue
from render.ui.fonts import fonts_for
from render.ui.guidance import draw_hint, hint_for
from render.ui.help import draw_help
from render.ui.inspector import draw_inspector, inspector_width
from render.ui.journal import draw_journal
from render.ui.labels import draw_labels
from render.ui.lanes import draw_lanes, lanes_box
from render.ui.menus import Menus
from render.ui.panels import draw_branches, draw_hours, draw_languages, draw_prompt
from render.ui.rail import Hover, draw_preview
from render.ui.sight import Sight
from render.ui.theme import WHITE
from render.ui.town.bag import draw_bag, draw_hotbar
from render.ui.town.cinema import draw_cinema, draw_music, draw_skip
from render.ui.town.console import draw_console
from render.ui.town.lesson import draw_lesson, draw_result
from render.ui.town.shop import draw_shop
from render.ui.widgets import tooltip
from render.ui.wilds.building import draw_blocks
from render.ui.wilds.crafting import draw_crafting
from render.ui.wilds.fighting import draw_boss, draw_readiness
from render.ui.wilds.maps import draw_map, draw_minimap
from render.ui.wilds.probe import draw_minds, draw_profile
from render.ui.wilds.skills import draw_skills
from render.view import View
from replay.history import History
from replay.moment import Moment

_Drawn = tuple[Canvas, Hover | None, float]
"""The canvas, the event that the mouse points at, and the top of the timeline."""
_BAR_ZONE = 0.82
_ABOVE_BAR = 70
_SKILLS_REACH, _BELOW_THE_FEET = 162, 0.14
"""Points from the foot of the window, and the share of it that they may take unaided."""
_NOTICES_NEED = 100
"""With less room than this below the minimap, they go beside it."""


def view_for(
    size: tuple[int, int], history: History, moment: Moment, menus: Menus, hud: bool
) -> View:
    """The free camera, raised to keep the player clear of the lanes, or of the skills."""
    plan, inspector = menus.plan, menus.inspector
    view = evolve(
        menus.view,
        shake=menus.shake,
        collision=menus.profile,
        watched=inspector.key if inspector.open else None,
        mark=(*plan.spot, plan.refusal is None) if plan else None,
    )
    content = moment.content
    canvas, scene = Canvas(size, fonts_for(content)), content.scenes[moment.cells[PLAYER].scene]
    if menus.lanes:
        return evolve(view, lift=lanes_box(canvas, history).h / canvas.height)
    if hud and content.combat and scene.land and not view.top_down:
        return evolve(view, lift=max(_SKILLS_REACH / canvas.height - _BELOW_THE_FEET, 0))
    return view


def draw_bare(size: tuple[int, int], sight: Sight, menus: Menus, inset: float = 0) -> Canvas:
    """No interface, but for a cutscene's own and the glow of the past."""
    covered = open_panel(sight.content, sight.moment.cells, menus) or menus.prompt
    canvas = Canvas(size, fonts_for(sight.moment.content), None if covered else menus.mouse)
    now = keys.situation(sight.content, menus, sight.readonly)
    canvas.cap = lambda name: keys.cap_of(menus.keymap, now, name, menus.on_pad)
    look = canvas.scale, size, words.language(), sight.content, menus.keymap, now, menus.on_pad
    sight.keeper.begin((*look, canvas.fonts))
    if scene := cinema(sight.content, sight.moment.cells):
        draw_cinema(canvas, sight.content, scene, canvas.height - 14 - inset)
    draw_pall(canvas, sight)
    if sight.in_past:
        canvas.fill(Box(0, 0, canvas.width, canvas.height), WHITE, shapes.past_glow())
    return canvas


def draw_hud(size: tuple[int, int], sight: Sight, menus: Menus) -> Canvas:
    draw = _draw_watching if CUTSCENE in sight.moment.cells else _draw_playing
    canvas, hover, floor = draw(size, sight, menus)
    if music := music_line(sight.moment.content, sight.moment.cells):
        at_rest = sight.in_past or not sight.playing
        draw_music(canvas, *music, MARGIN + (44 if at_rest else 2))
    with sight.lookout.reading():
        if hover and not menus.dragging:
            draw_preview(canvas, sight, hover, floor - 8)
        _draw_panel(canvas, sight, menus)
    canvas.mouse = menus.mouse and canvas.point(menus.mouse)
    if menus.prompt:
        draw_prompt(canvas, menus.prompt)
    status.draw_alerts(canvas, sight, menus.bad_edit)
    if canvas.tip:
        tooltip(canvas, *canvas.tip, canvas.tip_side)
    return canvas


def _draw_watching(size: tuple[int, int], sight: Sight, menus: Menus) -> _Drawn:
    """A cutscene. The bar comes back when time is stopped or scrubbed, or the mouse is on it."""
    pointed = menus.dragging or (menus.mouse and menus.mouse[1] > size[1] * _BAR_ZONE)
    barred = sight.playhead and (pointed or sight.in_past or not sight.playing)
    canvas = draw_bare(size, sight, menus, _ABOVE_BAR if barred else 0)
    status.draw_banner(canvas, sight)
    status.draw_remark(canvas, sight, canvas.width - MARGIN)
    if sight.playhead and (sight.in_past or not sight.readonly):
        draw_skip(canvas)
    return canvas, draw_bar(canvas, sight, menus) if barred else None, bar_box(canvas).y


def _draw_playing(size: tuple[int, int], sight: Sight, menus: Menus) -> _Drawn:
    canvas = draw_bare(size, sight, menus)
    glow, canvas.sprites = canvas.sprites, []
    timeline = lanes_box(canvas, sight.lookout.history) if menus.lanes else bar_box(canvas)
    _draw_above(canvas, sight, menus, timeline.y - 10)
    hover = draw_lanes(canvas, sight, menus, timeline) if menus.lanes else None
    hover = draw_bar(canvas, sight, menus) or hover

    # Labels keep clear of the panels, so they are laid out after them but lie below.
    panels, canvas.sprites = canvas.sprites, glow
    covered = [box for box, action in canvas.regions if action is None]
    draw_minds(canvas, sight)
    inspected = menus.inspector.entity if menus.inspector.open else None
    draw_labels(canvas, sight, covered, inspected, prompting=menus.plan is None)
    canvas.sprites += panels
    return canvas, hover, timeline.y


def _draw_above(canvas: Canvas, sight: Sight, menus: Menus, floor: float) -> None:
    """What shares the room above the timeline. The inspector takes both sides of it."""
    frame, inspecting = sight.frame, menus.inspector.open
    inset = inspector_width(canvas) + MARGIN if inspecting else 0
    left_floor = right_floor = floor
    content, world = sight.content, sight.moment.cells
    keep = partial(sight.keeper.draw, canvas)
    if practice := world.get(PRACTICE):
        draw_lesson(canvas, sight, practice, floor)
    elif not frame.conversation and menus.panel == "console":
        draw_result(canvas, sight)  # The console would cover half of all that lies on the bar.
    elif not frame.conversation:
        draw_result(canvas, sight)
        if not inspecting:
            right_floor = keep("vitals", (vitals_on_show(frame), floor), draw_vitals, sight, floor)
        if has_slots(content) and not inspecting:
            keep("hotbar", (world.get(HOTBAR), floor), draw_hotbar, sight, floor)
        if menus.plan:
            draw_blocks(canvas, sight, menus.plan, floor)
        elif not inspecting:
            draw_readiness(canvas, sight, floor)
    elif menus.panel not in ("hours", "shop", "bag") and not is_bare_chest(content, world):
        talk = frame.conversation
        area = dialogue_area(canvas, sight.anchors.get("", (0, 0))[0], floor, inset)
        box = draw_dialogue(
            canvas, talk, replies(content, world, talk), menus.reading(talk.revision), area
        )
        left_floor = box.y if box.x < canvas.width / 2 else floor
        right_floor = box.y if box.right > canvas.width / 2 else floor
    place = status.place_name(sight)
    keep("place", (place, frame.story_seconds // 60), status.draw_place, place, frame)
    if status.life_matters(content.clock, frame):
        keep("life", ceil(frame.life_seconds), status.draw_life, frame)
    status.draw_banner(canvas, sight)
    if inspecting:
        draw_inspector(canvas, sight, menus, floor)
    elif menus.profile:
        draw_profile(canvas, sight)
    else:
        keep("tasks", (frame.objectives, left_floor), status.draw_tasks, frame, left_floor)
    right, top = canvas.width - MARGIN - inset, float(status.BELOW_TOP)
    hint = None if inspecting else hint_for(sight, menus.panel)
    # Beside the minimap, notices would lie under a hint or the death card, so it gives way.
    map_floor = right_floor - (_NOTICES_NEED if hint or death_at(sight.moment) else 0)
    if not inspecting and (minimap := draw_minimap(canvas, sight, map_floor)):
        if right_floor - minimap.bottom < _NOTICES_NEED:
            right = minimap.x - 8
        else:
            top = minimap.bottom + 8
    top = status.draw_remark(canvas, sight, right, top)
    if not inspecting:
        below_boss = draw_boss(canvas, frame)
        status.draw_notices(canvas, sight, menus.dismissed, (right, top), right_floor)
        draw_death(canvas, sight, floor)
        if hint:
            draw_hint(canvas, sight, hint, below_boss)


def _draw_panel(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    canvas.mouse = canvas.point(menus.mouse) if menus.mouse and not menus.prompt else None
    match open_panel(sight.content, sight.moment.cells, menus):
        case "bag":
            draw_bag(canvas, sight, menus)
        case "shop":
            draw_shop(canvas, sight, menus)
        case "console":
            draw_console(canvas, menus.console, bar_box(canvas).y - 10)
        case "languages":
            draw_languages(canvas, words.offered(sight.moment.content), menus.row)
        case "journal":
            draw_journal(canvas, sight, menus)
        case "help":
            draw_help(canvas, keys.situation(sight.content, menus, sight.readonly), menus)
        case "map":
            draw_map(canvas, sight, menus)
        case "crafting":
            draw_crafting(canvas, sight, menus)
        case "skills":
            draw_skills(canvas, sight, menus)
        case "hours":
            draw_hours(canvas, sight.frame, menus)
        case "branches":
            draw_branches(canvas, sight, menus)
