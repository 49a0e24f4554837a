"""Edits to a pack's folder, entering the game that is being played."""

from content.pack import Pack
from domain.errors import EverwhenError
from replay.playhead import Playhead
from replay.reloading import PackWatcher


class Reloader:
    def __init__(self, playhead: Playhead, watcher: PackWatcher) -> None:
        self._playhead = playhead
        self._watcher = watcher
        self._pack: Pack | None = None
        self._line_id: int | None = None
        """The branch that the pack was last offered to."""
        self._problem: str | None = None

    def tick(self) -> str | None:
        """Gives why the folder cannot be played, for as long as that is so.

        A branch that lacks the edit, such as one begun before it, gets it once it is played on.
        """
        playhead, news = self._playhead, self._watcher.poll()
        if isinstance(news, EverwhenError):
            self._pack, self._problem = None, str(news)
            return self._problem
        self._pack, line_id = news or self._pack, playhead.timeline.line().id
        elsewhere = line_id != self._line_id and playhead.live and playhead.playing
        if self._pack and (news or elsewhere):
            self._line_id, self._problem = line_id, playhead.update(self._pack)
        return self._problem
