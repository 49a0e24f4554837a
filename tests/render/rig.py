"""A game behind the window's controls and interface, with no display and no clock."""

import json
import shutil
from pathlib import Path

from content.pack import load_sources
from domain.space.cells import PLAYER
from render.controls import Controls
from render.lookout import Lookout
from render.ui.hud import draw_hud, view_for
from render.ui.keeping import Keeper
from render.ui.sight import Sight
from replay.playhead import Playhead
from replay.timeline import Timeline


def new_timeline(path, files):
    sources = {
        name: value if isinstance(value, bytes) else json.dumps(value).encode()
        for name, value in files.items()
    }
    return Timeline.create(path, load_sources("test", sources), seed=1)


def market_town(folder):
    """A copy of the small pack that uses every rule of a town."""
    return shutil.copytree(Path(__file__).parents[1] / "data" / "market-town", folder / "pack")


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def commands(timeline, branch=None):
    """All but the start and the advances."""
    every = (event.command for event in timeline.events(0, None, branch))
    return [command for command in every if command["type"] not in ("start", "advance")]


class Rig:
    def __init__(self, timeline, size=(1280, 720), at=None):
        self.timeline, self.size = timeline, size
        self.playhead = Playhead(timeline, at)
        self.lookout = Lookout(timeline, self.playhead)
        self.controls = Controls(self.playhead, self.lookout)
        self.menus = self.controls.menus
        self.anchors, self.keeper = {}, None
        self.draw()

    def sight(self):
        moment, frame = self.lookout.framed(self.playhead.moment)
        bearings = dict.fromkeys(moment.content.entities, (5.0, 1.0))
        view = view_for(self.size, self.timeline, moment, self.menus, True)
        return Sight(
            self.lookout,
            moment,
            frame,
            self.anchors,
            bearings,
            to_screen=lambda *_: (0, 0, 10),
            view=view,
            keeper=self.keeper or Keeper(),
        )

    def draw(self):
        self.controls.canvas = draw_hud(self.size, self.sight(), self.menus)
        return self.controls.canvas

    def run(self, ms):
        for _ in range(ms // 50):
            self.controls.tick(50)
        self.draw()

    def tap(self, keys):
        for key in keys.split():
            self.controls.key_down(key)
            self.controls.key_up(key)
            self.draw()

    def type(self, text):
        for character in text:
            self.controls.type(character)
            self.tap(character.strip() or "space")

    def console(self, *lines):
        self.tap("`")
        for line in lines:
            self.menus.console.text = line
            self.tap("enter")
        self.tap("`")

    def drag(self, source, target):
        """To an action's place, or to a pixel."""
        self.controls.point(self.pixel(source))
        self.controls.key_down("mouse1")
        self.controls.point(self.pixel(target) if len(target) == 3 else target)
        self.controls.key_up("mouse1")
        self.draw()

    def pixel(self, action, across=0.5):
        canvas = self.draw()
        box = canvas.box_of(action)
        assert box, f"{action} is not on screen"
        return (box.x + box.w * across) * canvas.scale, box.centre[1] * canvas.scale

    def click(self, action):
        self.controls.point(self.pixel(action))
        self.tap("mouse1")

    @property
    def cells(self):
        return self.playhead.moment.cells

    @property
    def last(self):
        return commands(self.timeline)[-1]

    @property
    def player(self):
        return self.playhead.moment.cells[PLAYER]
