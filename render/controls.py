"""Keys and clicks into changes of the menus and requests to the playhead. It has no Panda3D."""

from collections.abc import Callable

from domain.commands import Choose, CloseDialogue, WaitUntil
from domain.shapes import HOUR_SECONDS
from render import keys, words
from render.frame import Conversation, Frame
from render.lookout import Lookout
from render.tools import Tools
from render.ui.bar import TRACK
from render.ui.canvas import Canvas
from render.ui.lanes import RULER
from render.ui.menus import MOST_HOURS, TASKS, Action, Menus, Panel, Point
from render.ui.rail import Rail
from replay.moment import Cursor
from replay.playhead import Playhead

_SLEEP_HOURS = 8
_LEAF_ROWS = 5


class Controls:
    def __init__(self, playhead: Playhead, lookout: Lookout) -> None:
        self.playhead = playhead
        self.menus = Menus()
        self.canvas: Canvas | None = None
        """The interface as last drawn, which is what a click lands on."""
        self.pick: Callable[[Point], str | None] = lambda _: None
        """The id of the entity under a pixel."""
        self.quitting = False
        self._lookout = lookout
        self._down: dict[str, Action | None] = {}
        """The keys that are down, and what each did when it was pressed."""
        self._tools = Tools(playhead, lookout, self.menus)
        self._lane = ""
        """The branch whose lane is being dragged along; empty for the bar."""
        self._pulling: str | None = None

    def tick(self, ms: int, focused: bool = True) -> None:
        """Let real time pass."""
        self.playhead.tick(ms, suspended=self.menus.modal or not focused)
        self._lookout.keep_up(ms)

    def busy(self, focused: bool) -> bool:
        """Whether the picture is moving."""
        follower = self._lookout.follower
        running = self.playhead.playing and focused and not self.menus.modal
        return bool(running or self._down or (follower and follower.on_air))

    def type(self, character: str) -> None:
        """The key that opened a text field is not typed into it."""
        if character.isprintable() and self._down.get(character) is None:
            self._tools.edit(lambda text: text + character)

    def key_down(self, key: str) -> None:
        """Also for a key's automatic repeats, and for mouse buttons."""
        playhead, action = self.playhead, self._bindings().get(key)
        if key in self._down:
            if action and action == self._down[key] and action.name in keys.REPEATING:
                self.do(action)
            return
        self._down[key] = action
        playhead.sprint = self._holding(keys.SPRINT)
        if key in keys.WHEEL and self._turn_wheel(keys.WHEEL[key]):
            return
        if action:
            self.do(action)
        elif key == keys.CLICK:
            self._click()
        elif key == keys.QUIT and self._holding(keys.CONTROL):
            self.quitting = True
        elif key in keys.PULLS:
            self._pulling = self._pull_for(key)
        elif self.menus.typing:
            return
        elif key == keys.REWIND:
            self.menus.panel = None
            playhead.hold_rewind(True)
        elif key in keys.DIRECTIONS:
            playhead.press(keys.DIRECTIONS[key])

    def key_up(self, key: str) -> None:
        self._down.pop(key, None)
        self.playhead.sprint = self._holding(keys.SPRINT)
        if key == keys.CLICK:
            self.menus.dragging, self._pulling = False, None
        elif key in keys.PULLS:
            self._pulling = None
        elif key == keys.REWIND:
            self.playhead.hold_rewind(False)
        elif key in keys.DIRECTIONS:
            self.playhead.release(keys.DIRECTIONS[key])

    def let_go(self) -> None:
        """A window without focus hears of no releases."""
        for key in sorted(self._down):
            self.key_up(key)

    def point(self, pixel: Point | None) -> None:
        if pixel == self.menus.mouse:
            return
        last, self.menus.mouse = self.menus.mouse, pixel
        if self._pulling and self.canvas and last and pixel:
            self._tools.pull(self.canvas, self._pulling, (pixel[0] - last[0], pixel[1] - last[1]))
            return
        if self.menus.dragging:
            self._drag()
            return
        match self._under_mouse():
            case Action("choose", index) if talk := self._frame().conversation:
                reading = self.menus.reading(talk.revision)
                reading.selected, reading.pointed = index, True
            case Action("branch", index):
                self.menus.row = index

    def do(self, action: Action) -> None:
        with self.playhead.reading():
            if not (self._do_time(action) or self._do_anywhere(action) or self._tools.do(action)):
                if self.menus.panel:
                    self._do_in_panel(action)
                elif talk := self._frame().conversation:
                    self._do_in_talk(action, talk)
        self.playhead.touch()

    def _click(self) -> None:
        self.menus.inspector.searching = False
        action, pixel = self._under_mouse(), self.menus.mouse
        if action == RULER:
            self._pulling = "lanes"
        elif action:
            self.do(action)
        elif pixel and self.canvas and not self.canvas.covers(pixel):
            self._tools.inspect_entity(self.pick(pixel))

    def _turn_wheel(self, way: int) -> bool:
        canvas, pixel = self.canvas, self.menus.mouse
        if canvas is None or pixel is None or self.menus.modal:
            return False
        return self._tools.wheel(canvas, pixel, way, self._holding(keys.SPRINT))

    def _pull_for(self, button: str) -> str | None:
        if self.canvas and self.menus.mouse and self.canvas.covers(self.menus.mouse):
            over = self.canvas.wheel_at(self.menus.mouse)
            return "lanes" if over and over.name == "zoom" else None
        return "pan" if self._holding(keys.SPRINT) else keys.PULLS[button]

    def _do_time(self, action: Action) -> bool:
        playhead, follower = self.playhead, self._lookout.follower
        match action:
            case Action("pause") if follower and follower.on_air:
                follower.hold()
            case Action("pause") if playhead.playing:
                playhead.pause()
            case Action("pause"):
                playhead.play()
            case Action("reverse") if playhead.backwards:
                playhead.pause()
            case Action("reverse"):
                playhead.play(backwards=True)
            case Action("step", way):
                playhead.step(way)
            case Action("mark", way):
                playhead.to_mark(way)
            case Action("speed", way):
                playhead.change_speed(way)
            case Action("start"):
                playhead.seek(Cursor(0))
            case Action("end"):
                playhead.seek(None)
                if follower:
                    follower.resume()
            case Action("drag", _, lane):
                self.menus.dragging, self._lane = True, lane
                self._drag()
            case Action("grab", seq, lane):
                self.menus.dragging, self._lane = True, lane
                playhead.go(lane or playhead.timeline.current_branch, Cursor(seq))
            case Action("cycle"):
                names, here = self._branches()
                playhead.switch(names[(here + (-1 if playhead.sprint else 1)) % len(names)])
            case Action("branch", index):
                self.menus.panel = None
                playhead.switch(self._branches()[0][index])
            case Action("switch", _, name):
                playhead.switch(name)
            case _:
                return False
        return True

    def _do_anywhere(self, action: Action) -> bool:
        menus = self.menus
        match action:
            case Action("journal", tab):
                if menus.panel == "journal" and tab not in (menus.tab, TASKS):
                    menus.panel = None
                menus.tab = tab
                self._toggle("journal")
            case Action("escape" | "close") if not menus.panel and (
                menus.inspector.open or menus.lanes
            ):
                menus.inspector.open = menus.lanes = False
            case Action("dismiss", seq):
                menus.dismissed = seq
            case Action("help" | "escape"):
                self._toggle("help")
            case Action("branches"):
                self._toggle("branches", self._branches()[1])
            case Action("wait"):
                self._ask_hours(None, 1)
            case Action("talk"):
                self.playhead.talk()
            case _:
                return False
        return True

    def _do_in_panel(self, action: Action) -> None:
        menus = self.menus
        match menus.panel, action:
            case "hours", Action("confirm"):
                menus.panel = None
                wake = int(self._frame().story_seconds) + menus.hours * HOUR_SECONDS
                choice = menus.sleep_choice
                self.playhead.act(Choose(choice, hours=menus.hours) if choice else WaitUntil(wake))
            case "hours", Action("hours", hours):
                menus.hours = hours
            case "hours", Action("across" | "down" | "wheel" as name, way):
                more = way if name == "across" else -way
                menus.hours = max(1, min(menus.hours + more, MOST_HOURS))
            case "branches", Action("confirm"):
                self.do(Action("branch", menus.row))
            case "branches", Action("down" | "across" | "wheel", way):
                menus.row = (menus.row + way) % len(self._branches()[0])
            case "branches", Action("leaf", way):
                menus.row = max(0, min(menus.row + way * _LEAF_ROWS, len(self._branches()[0]) - 1))
            case "branches", Action("rename_row" | "delete_row" as name):
                self.do(Action(name.removesuffix("_row"), text=self._branches()[0][menus.row]))
            case "help", Action("tab", page):
                menus.row = page
            case "help", Action("across", way):
                menus.row = (menus.row + way) % len(words.HELP)
            case "journal", Action("tab", tab):
                menus.tab, menus.row = tab, 0
            case "journal", Action("across", way):
                menus.tab, menus.row = (menus.tab + way) % len(words.JOURNAL_TABS), 0
            case "journal", Action("down" | "wheel" | "leaf" as name, way):
                menus.row += way * {"down": 1, "wheel": 3, "leaf": 2 * _LEAF_ROWS}[name]
            case _, Action("close" | "confirm"):
                menus.panel = None

    def _do_in_talk(self, action: Action, talk: Conversation) -> None:
        reading, rows = self.menus.reading(talk.revision), len(talk.options) + 1
        if action.name == "wheel":
            over = self._under_mouse()
            in_list = reading.pages == 1 or (over is not None and over.name == "choose")
            action = Action("leaf" if in_list else "across", action.value)
        match action:
            case Action("down", way):
                reading.selected, reading.pointed = (reading.selected + way) % rows, True
            case Action("leaf", way):
                reading.selected = max(0, min(reading.selected + way, rows - 1))
                reading.pointed = True
            case Action("across", way):
                reading.page += way
            case Action("confirm") if reading.page < reading.pages - 1 and not reading.pointed:
                reading.page += 1
            case Action("confirm"):
                self._choose(talk, reading.selected)
            case Action("choose", index):
                self._choose(talk, index)
            case Action("pick", index) if index < len(talk.options):
                self._choose(talk, index)
            case Action("close"):
                self.playhead.act(CloseDialogue())

    def _choose(self, talk: Conversation, index: int) -> None:
        if index >= len(talk.options):
            self.playhead.act(CloseDialogue())
        elif (option := talk.options[index]).needs_hours:
            self._ask_hours(option.id, _SLEEP_HOURS)
        else:
            self.playhead.act(Choose(option.id, talk.revision))

    def _ask_hours(self, choice: str | None, hours: int) -> None:
        self.menus.sleep_choice, self.menus.hours = choice, hours
        self._toggle("hours")

    def _toggle(self, panel: Panel, row: int = 0) -> None:
        self.menus.panel, self.menus.row = None if self.menus.panel == panel else panel, row

    def _drag(self) -> None:
        canvas, lane, zoom = self.canvas, self._lane, self.menus.zoom
        if canvas and self.menus.mouse and (box := canvas.box_of(RULER if lane else TRACK)):
            self.playhead.pause()
            with self.playhead.reading():
                track = self._lookout.track(lane or None)
                rail = Rail(box, zoom.first, zoom.length) if lane else Rail(box, 0, track.head)
                x = max(box.x, min(canvas.point(self.menus.mouse)[0], box.right))
                self.playhead.go(track.branch, track.cursor(rail.position(x)))

    def _holding(self, modifier: frozenset[str]) -> bool:
        return not modifier.isdisjoint(self._down)

    def _bindings(self) -> keys.Bindings:
        if self.menus.typing:
            return keys.TYPING
        if panel := self.menus.panel:
            return {"hours": keys.PICKING_HOURS, "branches": keys.IN_BRANCHES}.get(
                panel, keys.IN_PANEL
            )
        if self._holding(keys.CONTROL):
            return keys.PANNING if self._holding(keys.SPRINT) else keys.ORBITING
        return keys.TALKING if self._frame().conversation else keys.WALKING

    def _under_mouse(self) -> Action | None:
        return self.canvas.action_at(self.menus.mouse) if self.canvas and self.menus.mouse else None

    def _branches(self) -> tuple[list[str], int]:
        """Their names, and which is current."""
        timeline = self.playhead.timeline
        names = [branch.name for branch in timeline.branches()]
        return names, names.index(timeline.current_branch)

    def _frame(self) -> Frame:
        return self._lookout.framed(self.playhead.moment)[1]
