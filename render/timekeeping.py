"""The controls of time: the transport, the timeline and the branches."""

from render.body.mourning import Mourner
from render.lookout import Lookout
from render.ui.bar import TRACK
from render.ui.canvas import Canvas
from render.ui.lanes import RULER
from render.ui.menus import Action, Menus
from render.ui.rail import Rail
from replay.moment import Cursor
from replay.playhead import Playhead


class Timekeeper:
    def __init__(self, playhead: Playhead, lookout: Lookout, menus: Menus) -> None:
        self._playhead, self._lookout, self._menus = playhead, lookout, menus
        self._mourner = Mourner(playhead, menus)
        self._lane = ""
        """The branch whose lane is being dragged along; empty for the bar."""

    def keep_up(self, ms: int) -> None:
        self._lookout.keep_up(ms)
        self._mourner.keep_up()

    def do(self, action: Action, canvas: Canvas | None) -> bool:
        playhead, follower = self._playhead, self._lookout.follower
        match action:
            case Action("pause") if follower and follower.on_air:
                follower.hold()
            case Action("pause") if playhead.playing:
                playhead.pause()
            case Action("pause"):
                playhead.play()
            case Action("rewind"):
                self._menus.panel = None
                playhead.hold_rewind(True)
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
                self._menus.dragging, self._lane = True, lane
                self.drag(canvas)
            case Action("grab", seq, lane):
                self._menus.dragging, self._lane = True, lane
                playhead.go(lane or playhead.timeline.current_branch, Cursor(seq))
            case Action("cycle"):
                names, here = self.branches()
                playhead.switch(names[(here + (-1 if self._menus.shift else 1)) % len(names)])
            case Action("branch", index):
                self._menus.panel = None
                playhead.switch(self.branches()[0][index])
            case Action("switch", _, name):
                playhead.switch(name)
            case _:
                return False
        return True

    def drag(self, canvas: Canvas | None) -> None:
        lane, zoom = self._lane, self._menus.zoom
        if canvas and self._menus.mouse and (box := canvas.box_of(RULER if lane else TRACK)):
            self._playhead.pause()
            with self._playhead.reading():
                track = self._lookout.track(lane or None)
                rail = Rail(box, zoom.first, zoom.length) if lane else Rail(box, 0, track.head)
                x = max(box.x, min(canvas.point(self._menus.mouse)[0], box.right))
                self._playhead.go(track.branch, track.cursor(rail.position(x)))

    def branches(self) -> tuple[list[str], int]:
        """Their names, and which is current."""
        timeline = self._playhead.timeline
        names = [branch.name for branch in timeline.branches()]
        return names, names.index(timeline.current_branch)
