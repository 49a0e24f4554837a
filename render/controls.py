"""Keys and clicks into changes of the menus and requests to the playhead. It has no Panda3D."""

from collections.abc import Callable, Iterable

from domain.body.cells import DEATH
from domain.body.commands import Rest
from domain.commands import Cancel, Choose, Strike, WaitUntil
from domain.people.cells import PRACTICE
from domain.shapes import HOUR_SECONDS
from domain.story.cells import CUTSCENE
from render import keys, words
from render.body.mourning import Mourner
from render.frame import Frame
from render.lookout import Lookout
from render.tools import Tools
from render.town import console
from render.town.belongings import has_slots
from render.town.conversing import do_in_talk
from render.town.deeds import do_deed
from render.town.packing import Packer
from render.town.talk import open_panel
from render.town.trading import do_in_shop
from render.ui.bar import TRACK
from render.ui.canvas import Canvas
from render.ui.journal import tabs_of
from render.ui.lanes import RULER
from render.ui.menus import BODY_TAB, MOST_HOURS, ON_THE_GROUND, TASKS, Action, Menus, Panel, Point
from render.ui.rail import Rail
from replay.moment import Cursor
from replay.playhead import Playhead, engrossed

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
        self.keys_timed = False
        """Whether `tick` is told when each key went down. If not, a note is played on arrival."""
        self._lookout = lookout
        self._down: dict[str, Action | None] = {}
        """The keys that are down, and what each did when it was pressed."""
        self._tools = Tools(playhead, lookout, self.menus)
        self._mourner = Mourner(playhead, self.menus)
        self._packer = Packer(playhead, self.menus)
        self._lane = ""
        """The branch whose lane is being dragged along; empty for the bar."""
        self._pulling: str | None = None

    def tick(self, ms: int, focused: bool = True, presses: Iterable[tuple[str, int]] = ()) -> None:
        """Let real time pass. `presses` are keys, each with how far into that time it went down."""
        if self.menus.panel and not self._panel():
            self.menus.panel = None
        suspended, done = self.menus.modal or not focused, 0
        for key, at in presses if PRACTICE in self.playhead.moment.cells else ():
            self.playhead.tick(step := max(0, min(at, ms) - done), suspended=suspended)
            done += step
            self._strike(key)
        self.playhead.tick(ms - done, suspended=suspended)
        self._lookout.keep_up(ms)
        self._mourner.keep_up()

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
        if key == keys.QUIT and self._holding(keys.CONTROL):
            self.quitting = True
        elif action:
            self.do(action)
        elif key == keys.CLICK:
            self._click()
        elif key == keys.RIGHT_CLICK and (over := self._under_mouse()) and over.name == "slot":
            self.do(over._replace(name="use_slot"))
        elif key in keys.PULLS:
            self._pulling = self._pull_for(key)
        elif self.menus.typing:
            return
        elif key == keys.REWIND:
            self.menus.panel = None
            playhead.hold_rewind(True)
        elif key in keys.DIRECTIONS and not engrossed(playhead.moment.cells):
            playhead.press(keys.DIRECTIONS[key])
        elif not self.keys_timed:
            self._strike(key)

    def _strike(self, key: str) -> None:
        """Play a direction key's note, if a lesson is under way."""
        free = not (self.menus.modal or self.menus.typing or self._holding(keys.CONTROL))
        if free and key in keys.NOTES and PRACTICE in self.playhead.moment.cells:
            self.playhead.act(Strike(keys.NOTES[key]))

    def key_up(self, key: str) -> None:
        self._down.pop(key, None)
        self.playhead.sprint = self._holding(keys.SPRINT)
        if key == keys.CLICK:
            self.menus.dragging, self._pulling = False, None
            self._packer.release(self._under_mouse())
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
            case Action("branch" | "language", index):
                self.menus.row = index

    def do(self, action: Action) -> None:
        parts = self._do_in_console, self._do_time, self._do_anywhere, self._tools.do
        self.menus.refusal = None
        with self.playhead.reading():
            if not any(part(action) for part in parts):
                if self._panel() == "bag":
                    self._packer.do(action, self.canvas)
                elif self._panel() == "shop":
                    do_in_shop(self.playhead, self.menus, action)
                elif self._panel():
                    self._do_in_panel(action)
                elif talk := self._frame().conversation:
                    do_in_talk(self.playhead, self.menus, talk, action, self._under_mouse())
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
        if canvas and pixel and self._panel() == "bag" and (over := canvas.wheel_at(pixel)):
            self.do(over._replace(value=way))
            return True
        if canvas is None or pixel is None or self.menus.modal:
            return False
        return self._tools.wheel(canvas, pixel, way, self._holding(keys.SPRINT))

    def _pull_for(self, button: str) -> str | None:
        if self.canvas and self.menus.mouse and self.canvas.covers(self.menus.mouse):
            over = self.canvas.wheel_at(self.menus.mouse)
            return "lanes" if over and over.name == "zoom" else None
        return "pan" if self._holding(keys.SPRINT) else keys.PULLS[button]

    def _do_in_console(self, action: Action) -> bool:
        return self.menus.panel == "console" and console.do(self.playhead, self.menus, action)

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
            case Action("relive", seconds):
                self._mourner.go_back(seconds)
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
                self.menus.toggle("journal")
            case Action("escape" | "close") if not self._panel() and (
                menus.inspector.open or menus.lanes
            ):
                menus.inspector.open = menus.lanes = False
            case Action("dismiss", seq):
                menus.dismissed = seq
            case Action("help" | "escape"):
                self.menus.toggle("help")
            case Action("branches"):
                self.menus.toggle("branches", self._branches()[1])
            case Action("wait"):
                menus.ask_hours(None, 1)
            case Action("talk"):
                do_deed(self.playhead)
            case Action("skip"):
                self.playhead.skip()
            case Action("note", _, key):
                self._strike(key)
            case Action("give_up"):
                self.playhead.act(Cancel())
            case Action("bag" | "character" as name):
                self._packer.open("bag" if name == "bag" else "worn")
            case Action("hotbar", number) if self._panel() != "bag":
                self._packer.use_hotbar(number)
            case Action("console"):
                menus.toggle("console")
            case Action("languages"):
                menus.toggle("languages", self._languages()[1])
            case Action("next_language"):
                self._speak(self._languages()[1] + 1)
            case _:
                return False
        return True

    def _do_in_panel(self, action: Action) -> None:
        menus = self.menus
        match menus.panel, action:
            case "journal", Action("confirm") if menus.tab == BODY_TAB:
                menus.panel = None
                self.playhead.act(Rest())
            case "journal", Action("sleep") if menus.tab == BODY_TAB:
                menus.ask_hours(ON_THE_GROUND, 1)
            case "hours", Action("confirm") if menus.sleep_choice == ON_THE_GROUND:
                menus.panel = None
                self.playhead.act(Rest(menus.hours))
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
            case "languages", Action("down" | "across" | "wheel", way):
                menus.row = (menus.row + way) % len(self._languages()[0])
            case "languages", Action("confirm" | "language" as name, index):
                menus.panel = None
                self._speak(menus.row if name == "confirm" else index)
            case "help", Action("tab", page):
                menus.row = page
            case "help", Action("across", way):
                menus.row = (menus.row + way) % len(words.HELP_TITLES)
            case "journal", Action("tab", tab):
                menus.tab, menus.row = tab, 0
            case "journal", Action("across", way):
                tabs = tabs_of(self.playhead.moment.content)
                menus.tab, menus.row = (menus.tab + way) % len(tabs), 0
            case "journal", Action("down" | "wheel" | "leaf" as name, way):
                menus.row += way * {"down": 1, "wheel": 3, "leaf": 2 * _LEAF_ROWS}[name]
            case _, Action("close" | "confirm"):
                menus.panel = None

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
        moment, panel = self.playhead.moment, self._panel()
        if self.menus.typing and panel != "console":
            return keys.TYPING
        if panel:
            return keys.IN_PANELS.get(panel, keys.IN_PANEL)
        if self._holding(keys.CONTROL):
            return keys.PANNING if self._holding(keys.SPRINT) else keys.ORBITING
        if DEATH in moment.cells and CUTSCENE not in moment.cells:
            return keys.DEAD
        if engrossed(moment.cells):
            return keys.WATCHING if CUTSCENE in moment.cells else keys.WORKING
        if self._frame().conversation:
            return keys.TALKING
        return keys.WALKING_WITH_HOTBAR if has_slots(moment.content) else keys.WALKING

    def _panel(self) -> Panel | None:
        moment = self._lookout.framed(self.playhead.moment)[0]
        return open_panel(moment.content, moment.cells, self.menus)

    def _under_mouse(self) -> Action | None:
        return self.canvas.action_at(self.menus.mouse) if self.canvas and self.menus.mouse else None

    def _branches(self) -> tuple[list[str], int]:
        """Their names, and which is current."""
        timeline = self.playhead.timeline
        names = [branch.name for branch in timeline.branches()]
        return names, names.index(timeline.current_branch)

    def _languages(self) -> tuple[tuple[str, ...], int]:
        """Those on offer, and which is spoken: the first, if the pack has it no longer."""
        tags, spoken = words.offered(self.playhead.moment.content), words.language()
        return tags, tags.index(spoken) if spoken in tags else 0

    def _speak(self, index: int) -> None:
        tags = self._languages()[0]
        words.speak(tags[index % len(tags)], self.playhead.moment.content)

    def _frame(self) -> Frame:
        return self._lookout.framed(self.playhead.moment)[1]
