"""All that the picture reads of a save, without reading anything twice."""

from contextlib import AbstractContextManager, nullcontext
from math import dist
from typing import NamedTuple

from attrs import evolve

from render import words
from render.coach import Coach
from render.follower import Follower
from render.frame import Figure, Frame
from render.inspection import Inspection
from render.notices import Notice, Told, recent_notices, told_of
from render.previews import Previews
from render.profile import Profile
from render.projection import figure, project, reworded
from render.town.deeds import Deed, next_deed
from render.track import Track
from render.wilds.atlas import Atlas
from replay.echoes import Echoes
from replay.history import Bookmark, History
from replay.moment import Moment
from replay.playhead import Playhead
from storage.cache import Recent

ECHO = "echo of "
"""The key of an echo's figure is this and its branch."""

_SAME_PLACE_CELLS = 0.1


class Seen(NamedTuple):
    moment: Moment
    frame: Frame
    """In `language`."""
    staged: Frame
    """In the pack's own words, so that the stage is the same in every language."""
    deed: Deed | None
    language: str


def _see(moment: Moment) -> Seen:
    shown, world = words.shown(moment.content), moment.cells
    deed = next_deed(shown, world)
    in_reach = (deed and deed.entity) or None
    staged = evolve(project(moment.content, world), in_reach=in_reach)
    frame = staged if shown is moment.content else reworded(shown, world, staged)
    return Seen(moment, frame, staged, deed, words.language())


class Lookout:
    def __init__(self, history: History, playhead: Playhead | None = None) -> None:
        """With a playhead, what cannot be read is told on screen. With none, it raises."""
        self.history = history
        self.playhead = playhead
        self.follower = Follower(playhead) if playhead else None
        self.previews = Previews(history)
        self.inspection = Inspection(history)
        self.profile = Profile()
        self.atlas = Atlas()
        self.coach = Coach(history)
        self._echoes = Echoes(history)
        self._tracks: Recent[tuple[int, int], Track] = Recent(32)
        self._notices: Recent[tuple[int, str], list[Notice]] = Recent(4)
        self._told: Recent[tuple[int, str], Told] = Recent(256)
        self._bookmarks: tuple[str, list[Bookmark]] | None = None
        self._seen: Seen | None = None

    def reading(self) -> AbstractContextManager[None]:
        return self.playhead.reading() if self.playhead else nullcontext()

    def keep_up(self, ms: int) -> None:
        """Let real time pass, and take in what another process has written."""
        if self.follower and self.follower.tick(ms):
            self.forget_bookmarks()

    def framed(self, moment: Moment) -> tuple[Moment, Frame]:
        """A moment and its frame; or, if it cannot be read, the last that could."""
        return self.seen(moment)[:2]

    def seen(self, moment: Moment) -> Seen:
        if self._seen is None:
            self._seen = _see(moment)
        elif self._seen.moment is not moment or self._seen.language != words.language():
            with self.reading():
                self._seen = _see(moment)
        return self._seen

    def track(self, branch: str | None = None, first: int = 0) -> Track:
        line = self.history.line(branch)
        key = line.id, first
        track = self._tracks.get(key) or self._tracks.put(key, Track(self.history, first))
        with self.reading():
            track.catch_up(line)
        return track

    def notices(self, seq: int, branch: str | None) -> list[Notice]:
        line, language = self.history.line(branch), words.language()

        def told(earlier: int) -> Told:
            key = line.event_id(earlier), language
            return self._told.get(key) or self._told.put(
                key, told_of(self.history, earlier, branch)
            )

        id_ = line.event_id(seq), language
        notices = self._notices.get(id_)
        if notices is None:
            notices = self._notices.put(id_, [])
            with self.reading():
                notices += recent_notices(told, seq)
        return notices

    def bookmarks(self, branch: str) -> list[Bookmark]:
        if self._bookmarks is None or self._bookmarks[0] != self.history.current_branch:
            self._bookmarks = self.history.current_branch, []
            with self.reading():
                self._bookmarks[1].extend(self.history.bookmarks())
        return [bookmark for bookmark in self._bookmarks[1] if bookmark.branch == branch]

    def forget_bookmarks(self) -> None:
        self._bookmarks = None

    def echoes(self, moment: Moment, frame: Frame, branch: str | None) -> list[Figure]:
        """One that stands just where the player or another echo does would only blur them."""
        shown = [frame.player]
        with self.reading():
            for echo in self._echoes.at(moment, branch):
                ghost = figure(ECHO + echo.branch, None, echo.player, echo.time_ms, talking=False)
                if all(dist((ghost.x, ghost.y), (f.x, f.y)) > _SAME_PLACE_CELLS for f in shown):
                    shown.append(ghost)
        return shown[1:]
