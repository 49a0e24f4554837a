"""The debugger's controls: the lanes, the inspector, the free camera and the prompts."""

from collections.abc import Callable

from attrs import evolve

from domain.combat.cells import is_monster_key
from domain.space.cells import PLAYER, actor_key
from render.lookout import Lookout
from render.prompts import answer
from render.ui.canvas import Canvas
from render.ui.lanes import RULER
from render.ui.menus import Action, Menus, Pin, Point, Prompt, PromptKind
from render.ui.rail import Rail
from render.view import FOLLOW, View
from render.wilds.panels import pan_map
from replay.blame import blame
from replay.moment import Cursor
from replay.playhead import Playhead

_ORBIT_DEGREES, _PAN_METRES, _ZOOM_STEP = 7.5, 0.6, 0.2
"""For one key press or notch of the wheel."""
_DRAG_POINTS = 30
"""A drag of this far is worth one key press."""
_STICK_DEGREES = 170, 80
"""A second, around and up."""
_WHEEL_ROWS, _PAGE_ROWS, _PAGE_LANES = 3, 12, 5
_MOST_TYPED = 300


class Tools:
    def __init__(self, playhead: Playhead, lookout: Lookout, menus: Menus) -> None:
        self._playhead = playhead
        self._lookout = lookout
        self._menus = menus
        self._query = ""
        self._indoors: bool | None = None
        self._other_view: View = FOLLOW

    def do(self, action: Action) -> bool:
        """Says whether the action was one of the debugger's."""
        parts = self._do_lanes, self._do_inspector, self._do_camera, self._do_prompt
        return any(part(action) for part in parts)

    def wheel(self, canvas: Canvas, pixel: Point, way: int, shift: bool) -> bool:
        """`way` is 1 for down. Says whether the wheel was the debugger's to turn."""
        action = canvas.wheel_at(pixel)
        if action is None:
            return not canvas.covers(pixel) and self.do(Action("dolly", -way))
        if action.name != "zoom":
            return self.do(action._replace(value=way))
        if shift:
            return self.do(Action("pan", way))
        zoom, ruler, about = self._menus.zoom, canvas.box_of(RULER), None
        if ruler and action.text != "bar":
            about = Rail(ruler, zoom.first, zoom.length).position(canvas.point(pixel)[0])
        self._zoom(-way, about)
        return True

    def look(self, stick: Point, ms: int) -> None:
        if any(stick):
            yaw, pitch = (
                at * rate * ms / 1000 for at, rate in zip(stick, _STICK_DEGREES, strict=True)
            )
            self._menus.view = self._menus.view.orbited(-yaw, pitch)

    def follow_indoors(self) -> None:
        """In free movement the camera is turned all the time, so rooms have a view of their own."""
        moment, menus = self._playhead.moment, self._menus
        if moment.content.gait:
            scene = moment.content.scenes[moment.cells[PLAYER].scene]
            indoors = scene.land is None and scene.map.survey is None
            if self._indoors not in (None, indoors):
                view = evolve(self._other_view, top_down=menus.view.top_down)
                self._other_view, menus.view = menus.view, view
            self._indoors = indoors

    def pull(self, canvas: Canvas, what: str, by: Point) -> None:
        """Drag the lanes, the map or the camera by some pixels."""
        menus, (x, y) = self._menus, canvas.point(by)
        if what == "lanes" and (ruler := canvas.box_of(RULER)):
            menus.zoom.pan(-x / ruler.w)
        elif what == "map":
            pan_map(menus, (-x, -y))
        x, y = x / _DRAG_POINTS, y / _DRAG_POINTS
        if what == "orbit":
            menus.view = menus.view.orbited(-x * _ORBIT_DEGREES, y * _ORBIT_DEGREES)
        elif what == "pan":
            menus.view = menus.view.panned(-x * _PAN_METRES, y * _PAN_METRES)

    def inspect_entity(self, id_: str | None) -> None:
        if id_ and is_monster_key(id_):
            self._inspect(id_, None)
        elif id_ is not None:
            self._inspect(actor_key(id_) if id_ else PLAYER, id_)

    def edit(self, change: Callable[[str], str]) -> None:
        """Change the text that has the caret."""
        menus, state = self._menus, self._menus.inspector
        if menus.prompt and menus.prompt.kind != "delete":
            menus.prompt.text, menus.prompt.problem = change(menus.prompt.text)[:_MOST_TYPED], None
        elif menus.panel == "console":
            menus.console.text = change(menus.console.text)[:_MOST_TYPED]
        elif state.searching:
            state.search, state.tops["list"] = change(state.search)[:_MOST_TYPED], 0

    def _do_lanes(self, action: Action) -> bool:
        menus = self._menus
        match action:
            case Action("lanes"):
                menus.lanes = not menus.lanes
            case Action("zoom", notches):
                self._zoom(notches)
            case Action("pan", way):
                menus.zoom.pan(way / 5)
            case Action("fit"):
                menus.zoom.fit()
            case Action("lane_rows" | "lane_pages" as name, way):
                menus.lane_top += way * (1 if name == "lane_rows" else _PAGE_LANES)
            case Action("echoes"):
                menus.echoes = not menus.echoes
                self._playhead.say("echoes" if menus.echoes else "no_echoes")
            case _:
                return False
        return True

    def _do_inspector(self, action: Action) -> bool:
        state, playhead = self._menus.inspector, self._playhead
        match action:
            case Action("inspector"):
                state.open = not state.open
            case Action("inspect", _, key):
                entities = playhead.moment.content.entities
                self._inspect(key, next((id_ for id_ in entities if actor_key(id_) == key), None))
            case Action("entity", _, id_):
                self.inspect_entity(id_)
            case Action("cells" | "search" as name):
                state.open, state.key, state.entity = True, None, None
                state.searching = name == "search"
            case Action("rows" | "pages" as name, way, listing):
                rows = way * (_WHEEL_ROWS if name == "rows" else _PAGE_ROWS)
                state.tops[listing] = state.tops.get(listing, 0) + rows
            case Action("blame", _, path) if state.key:
                self._blame(state.key, path or None)
            case Action("pin"):
                here = Pin(
                    playhead.timeline.current_branch, playhead.timeline.at(playhead.cursor.seq)
                )
                state.open, state.pin = True, None if state.pin else here
            case Action("submit") if state.searching:
                state.searching = False
                for key in self._lookout.inspection.keys(playhead.moment, state.search)[:1]:
                    self.do(Action("inspect", text=key))
            case Action("cancel") if state.searching:
                state.searching, state.search = False, ""
            case _:
                return False
        return True

    def _do_camera(self, action: Action) -> bool:
        menus, view = self._menus, self._menus.view
        match action:
            case Action("orbit", way):
                menus.view = view.orbited(way * _ORBIT_DEGREES, 0)
            case Action("tilt", way):
                menus.view = view.orbited(0, -way * _ORBIT_DEGREES)
            case Action("truck", way):
                menus.view = view.panned(way * _PAN_METRES, 0)
            case Action("track", way):
                menus.view = view.panned(0, -way * _PAN_METRES)
            case Action("dolly", way):
                menus.view = view.zoomed(way * _ZOOM_STEP)
            case Action("recentre"):
                menus.view = evolve(FOLLOW, top_down=view.top_down)
            case Action("top_down"):
                menus.view = evolve(view, top_down=not view.top_down, pitch=0, zoom=0)
            case _:
                return False
        return True

    def _do_prompt(self, action: Action) -> bool:
        menus = self._menus
        match action:
            case Action("bookmark"):
                self._ask("bookmark", "", "")
            case Action("find"):
                self._ask("find", "", self._query)
            case Action("rename", _, name):
                self._ask("rename", name, name)
            case Action("delete", _, name) if name == self._playhead.timeline.current_branch:
                self._playhead.say("current", name)
            case Action("delete", _, name):
                self._ask("delete", name, "")
            case Action("erase"):
                self.edit(lambda text: text[:-1])
            case Action("submit") if prompt := menus.prompt:
                if prompt.kind == "find":
                    self._query = prompt.text
                if answer(self._playhead, prompt):
                    menus.prompt = None
                    self._lookout.forget_bookmarks()
            case Action("cancel"):
                menus.prompt = None
            case _:
                return False
        return True

    def _zoom(self, notches: int, about: float | None = None) -> None:
        menus = self._menus
        if not menus.lanes:
            menus.zoom.see(self._lookout.history.branches(), self._playhead.cursor.seq)
        menus.lanes |= notches > 0
        menus.zoom.scale(notches, about)

    def _ask(self, kind: PromptKind, subject: str, text: str) -> None:
        if kind != "find" and self._playhead.timeline.readonly:
            self._playhead.say("readonly")
        else:
            self._menus.prompt = Prompt(kind, subject, text)

    def _inspect(self, key: str, entity: str | None) -> None:
        state = self._menus.inspector
        state.open, state.key, state.tops["cell"] = True, key, 0
        state.entity = "" if key == PLAYER else entity

    def _blame(self, key: str, field: str | None) -> None:
        """From the very event that changed it, this leads to the change before."""
        playhead = self._playhead
        at = playhead.cursor.seq - (playhead.cursor.offset_ms == 0)
        if found := blame(playhead.timeline, key, field, max(at, 0), limit=1):
            playhead.seek(Cursor(found[0].seq))
        else:
            playhead.say("unchanged", field or key)
