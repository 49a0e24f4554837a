"""One game or replay that is open in the window."""

from collections.abc import Iterable
from contextlib import ExitStack, nullcontext
from pathlib import Path

from render.controls import Controls
from render.lookout import Lookout
from render.picture import Picture
from render.reloader import Reloader
from replay.playhead import Playhead
from replay.reloading import PackWatcher
from replay.timeline import Timeline


class Session:
    def __init__(
        self,
        timeline: Timeline,
        picture: Picture,
        resources: ExitStack,
        at: int | None,
        watch: Path | None,
    ) -> None:
        """It lasts until `resources` is closed. Edits in the folder `watch` enter the game."""
        self.playhead = Playhead(timeline, at)
        self.lookout = Lookout(timeline, self.playhead)
        self.controls = Controls(self.playhead, self.lookout)
        self.controls.pick, self.controls.ground = picture.pick, picture.ground
        self._picture = picture
        picture.turn_to(self.lookout)
        resources.callback(picture.turn_to, None)
        watcher = resources.enter_context(PackWatcher(watch)) if watch else None
        self._reloader = Reloader(self.playhead, watcher) if watcher else None
        resources.callback(self.playhead.commit)

    def tick(self, ms: int, running: bool, presses: Iterable[tuple[str, int]]) -> None:
        self.controls.tick(ms, running, presses)
        if self._reloader:
            self.controls.menus.bad_edit = self._reloader.tick()

    def show(self) -> None:
        controls, playhead = self.controls, self.playhead
        first = controls.canvas is None
        with nullcontext() if first else playhead.reading():
            controls.canvas = self._picture.show(playhead.moment, controls.menus, patient=first)
