"""Keys, clicks and sticks into changes of the menus and requests to the playhead.

It has no Panda3D.
"""

from collections.abc import Callable, Iterable
from typing import cast

from domain.commands import Cancel, Direction, Strike
from domain.people.cells import PRACTICE
from domain.shapes import Tile
from domain.story.cells import CUTSCENE
from render import keys
from render.body.mourning import death_at
from render.frame import Frame
from render.keymap import Layers, is_pad
from render.lookout import Lookout
from render.panelling import Panels
from render.timekeeping import Timekeeper
from render.tools import Tools
from render.town import console
from render.town.conversing import do_in_talk
from render.town.deeds import do_deed
from render.ui.canvas import Canvas
from render.ui.lanes import RULER
from render.ui.menus import CHART, Action, Menus, Point
from render.wilds.hero import Hero
from replay.playhead import Playhead, engrossed

_CENTRE = 0.0, 0.0
_PULLED = {RULER: "lanes", CHART: "map"}
"""What is dragged along by a click on it."""


class Controls:
    def __init__(self, playhead: Playhead, lookout: Lookout) -> None:
        self.playhead = playhead
        self.menus = Menus()
        self.canvas: Canvas | None = None
        """The interface as last drawn, which is what a click lands on."""
        self.pick: Callable[[Point], str | None] = lambda _: None
        """The id of the entity under a pixel, or the key of the monster."""
        self.ground: Callable[[Point], Point | None] = lambda _: None
        """The place on the map that a pixel points at."""
        self.at_escape: Callable[[], None] = lambda: self.menus.toggle("help")
        """What Esc does when there is nothing to close."""
        self.quitting = False
        self.keys_timed = False
        """Whether `tick` is told when each key went down. If not, a note is played on arrival."""
        self.profile = lookout.profile
        self._lookout = lookout
        self._down: dict[str, Action | None] = {}
        """The keys that are down, and what each did when it was pressed."""
        self._tools = Tools(playhead, lookout, self.menus)
        self._time = Timekeeper(playhead, lookout, self.menus)
        self._panels = Panels(playhead, lookout, self.menus, self._time, self.do)
        self._hero = Hero(playhead, self.menus, lambda pixel: self.ground(pixel))
        self._pulling: str | None = None
        self._looking: Point = _CENTRE
        playhead.saving = lambda: lookout.profile.measure("save")

    @property
    def in_menu(self) -> bool:
        """Whether the directions do something other than walk."""
        talking = self._panels.open or self._frame().conversation
        return bool(talking or self.menus.typing or engrossed(self.playhead.moment.cells))

    @property
    def grabbing(self) -> bool:
        """Whether a drag is under way, which goes on beyond the window's edge."""
        return self.menus.dragging or self._pulling is not None

    def tick(self, ms: int, focused: bool = True, presses: Iterable[tuple[str, int]] = ()) -> None:
        """Let real time pass. `presses` are keys, each with how far into that time it went down."""
        self.profile.next_frame()
        if self.menus.panel and not self._panels.open:
            self.menus.panel = None
        suspended, done = self.menus.modal or not focused, 0
        with self.profile.measure("simulate"):
            self._tools.look(self._looking, ms)
            with self.playhead.reading():
                self._hero.keep_up(ms)
            for key, at in presses if PRACTICE in self.playhead.moment.cells else ():
                self.playhead.tick(step := max(0, min(at, ms) - done), suspended=suspended)
                done += step
                self._strike(key)
            self.playhead.tick(ms - done, suspended=suspended)
            self._time.keep_up(ms)
            self._tools.follow_indoors()

    def busy(self, focused: bool) -> bool:
        """Whether the picture is moving."""
        follower = self._lookout.follower
        running = self.playhead.playing and focused and not self.menus.modal
        handled = self._down or self._looking != _CENTRE
        return bool(running or handled or (follower and follower.on_air))

    def type(self, character: str) -> None:
        """A key that opens or closes a text field is not typed. It may come before its press."""
        if character.isprintable() and not (
            self._down.get(character) or self._action_of(character)
        ):
            self._tools.edit(lambda text: text + character)

    def key_down(self, key: str) -> None:
        """Also for a key's automatic repeats, and for the buttons of mice and pads."""
        action = self._action_of(key)
        if key in self._down:
            if action and action == self._down[key] and action.name in keys.REPEATING:
                self.do(action)
            return
        self._down[key] = action
        self._note_modifiers()
        self.menus.on_pad = is_pad(key)
        if self.menus.on_pad or key == keys.CLICK:
            self._hero.point(key == keys.CLICK)
        if key in keys.WHEEL and self._turn_wheel(keys.WHEEL[key]):
            return
        if key == keys.QUIT and self._holding(keys.CONTROL):
            self.quitting = True
        elif action and action.name == "walk":
            self._walk(action, pressed=True)
        elif action:
            self.do(action)
        elif key == keys.CLICK:
            self._click()
        elif key == keys.RIGHT_CLICK and (over := self._under_mouse()) and over.name == "slot":
            self.do(over._replace(name="use_slot"))
        elif key in keys.PULLS:
            self._pulling = self._pull_for(key)
        elif self.menus.on_pad or not self.keys_timed:
            self._strike(key)

    def key_up(self, key: str) -> None:
        action = self._down.pop(key, None)
        self._note_modifiers()
        if action is None and key == keys.CLICK:
            self.menus.dragging, self._pulling = False, None
            self._panels.packer.release(self._under_mouse())
        elif key in keys.PULLS:
            self._pulling = None
        elif action and action.name == "rewind":
            self.playhead.hold_rewind(False)
        elif action and action.name == "walk":
            self._walk(action, pressed=False)
        elif action:
            self._hero.let_go(action)

    def lean(self, left: Point, right: Point) -> None:
        """A pad's sticks, to the right and down, each at most 1 long."""
        if left != _CENTRE or right != _CENTRE:
            self.menus.on_pad = True
            self._hero.point(False)
        self._looking = _CENTRE if self.menus.modal else right
        self._hero.lean(_CENTRE if left == _CENTRE or self.in_menu else left)
        self._note_modifiers()

    def let_go(self) -> None:
        """A window without focus hears of no releases."""
        self.lean(_CENTRE, _CENTRE)
        for key in sorted(self._down):
            self.key_up(key)

    def point(self, pixel: Point | None) -> None:
        if pixel == self.menus.mouse:
            return
        last, self.menus.mouse = self.menus.mouse, pixel
        self._hero.point(True)
        if self._pulling and self.canvas and last and pixel:
            self._tools.pull(self.canvas, self._pulling, (pixel[0] - last[0], pixel[1] - last[1]))
            return
        if self.menus.dragging:
            self._time.drag(self.canvas)
            return
        match self._under_mouse():
            case Action("choose", index) if talk := self._frame().conversation:
                reading = self.menus.reading(talk.revision)
                reading.selected, reading.pointed = index, True
            case Action("branch" | "language", index):
                self.menus.row = index

    def do(self, action: Action) -> None:
        self.menus.refusal = None
        with self.playhead.reading():
            if not self._do_anywhere(action):
                if self._panels.open:
                    self._panels.do_within(action, self.canvas)
                elif talk := self._frame().conversation:
                    do_in_talk(self.playhead, self.menus, talk, action, self._under_mouse())
        self.playhead.touch()

    def _do_anywhere(self, action: Action) -> bool:
        playhead, menus = self.playhead, self.menus
        match action:
            case _ if menus.panel == "console" and console.do(playhead, menus, action):
                pass
            case Action("dolly") if menus.panel == "map":
                return False
            case Action("escape") if not (menus.inspector.open or menus.lanes):
                self.at_escape()
            case Action("talk"):
                do_deed(playhead)
            case Action("skip"):
                playhead.skip()
            case Action("note", _, way):
                self._play_note(way)
            case Action("give_up"):
                playhead.act(Cancel())
            case _:
                parts = self._panels.do_anywhere, self._tools.do, self._hero.do
                return self._time.do(action, self.canvas) or any(part(action) for part in parts)
        return True

    def _action_of(self, key: str) -> Action | None:
        """A click is the interface's on a button, and anywhere while the debugger is open."""
        if key == keys.CLICK:
            over = self._under_mouse()
            if (over and over.name != "entity") or (self.menus.debugging and not self.menus.plan):
                return None
        return self.menus.keymap.action(self._layers(), key)

    def _layers(self) -> Layers:
        world, panel = self.playhead.moment.cells, self._panels.open
        if self.menus.typing and panel != "console":
            return keys.TYPING
        if panel:
            return keys.in_panel(panel, self._panels.situation)
        if self._holding(keys.CONTROL):
            return keys.PANNING if self.menus.shift else keys.ORBITING
        if death_at(self.playhead.moment) and CUTSCENE not in world:
            return keys.when_dead(self._panels.situation)
        if engrossed(world):
            return keys.WATCHING if CUTSCENE in world else keys.WORKING
        return keys.TALKING if self._frame().conversation else keys.in_world(self._panels.situation)

    def _walk(self, action: Action, *, pressed: bool) -> None:
        held = [_way_of(one) for one in self._down.values() if one and one.name == "walk"]
        self._hero.walk(held, _way_of(action), pressed=pressed)

    def _note_modifiers(self) -> None:
        self.menus.shift = self._holding(keys.SHIFT)
        running = self._holding(self.menus.keymap.all_keys("run"))
        self.playhead.sprint = running or self._hero.hurrying

    def _strike(self, key: str) -> None:
        if note := self.menus.keymap.action(keys.IN_LESSON, key):
            self._play_note(note.text)

    def _play_note(self, way: str) -> None:
        free = not (self.menus.modal or self.menus.typing or self._holding(keys.CONTROL))
        if free and PRACTICE in self.playhead.moment.cells:
            self.playhead.act(Strike(cast(Direction, way)))

    def _click(self) -> None:
        self.menus.inspector.searching = False
        action, pixel = self._under_mouse(), self.menus.mouse
        if action in _PULLED:
            self._pulling = _PULLED[action]
        elif action:
            self.do(action)
        elif pixel and self.canvas and not self.canvas.covers(pixel):
            self._tools.inspect_entity(self.pick(pixel))

    def _turn_wheel(self, way: int) -> bool:
        canvas, pixel = self.canvas, self.menus.mouse
        if canvas and pixel and self._panels.open == "bag" and (over := canvas.wheel_at(pixel)):
            self.do(over._replace(value=way))
            return True
        if canvas is None or pixel is None or self.menus.modal:
            return False
        return self._tools.wheel(canvas, pixel, way, self.menus.shift)

    def _pull_for(self, button: str) -> str | None:
        if self.canvas and self.menus.mouse and self.canvas.covers(self.menus.mouse):
            over = self.canvas.wheel_at(self.menus.mouse)
            if over or self.menus.modal:
                return "lanes" if over and over.name == "zoom" else None
        runs = self.playhead.moment.content.gait and not self.menus.debugging
        return "pan" if self.menus.shift and not runs else keys.PULLS[button]

    def _holding(self, wanted: Iterable[str]) -> bool:
        return not self._down.keys().isdisjoint(wanted)

    def _under_mouse(self) -> Action | None:
        return self.canvas.action_at(self.menus.mouse) if self.canvas and self.menus.mouse else None

    def _frame(self) -> Frame:
        return self._lookout.framed(self.playhead.moment)[1]


def _way_of(walk: Action) -> Tile:
    return keys.WAYS[cast(Direction, walk.text)]
