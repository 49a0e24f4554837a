"""From a moment of a save to what the interface shows of it, without reading anything twice."""

from collections.abc import Mapping

from render.frame import Frame
from render.notices import Notice, recent_notices
from render.track import Track
from render.ui.menus import Point
from render.ui.sight import Sight
from replay.history import History
from replay.moment import Moment
from replay.playhead import Playhead
from storage.cache import Recent


class Lookout:
    def __init__(self, history: History) -> None:
        self._history = history
        self._tracks: Recent[tuple[int, str], Track] = Recent(4)
        self._notices: Recent[int, list[Notice]] = Recent(4)

    def track(self, branch: str | None = None) -> Track:
        line = self._history.line(branch)
        key = line.id, str(line.name)
        track = self._tracks.get(key) or self._tracks.put(key, Track(self._history, key[1]))
        track.catch_up()
        return track

    def sight(
        self,
        moment: Moment,
        frame: Frame,
        anchors: Mapping[str, Point],
        branch: str | None = None,
        playhead: Playhead | None = None,
    ) -> Sight:
        track, event = self.track(branch), self._history.line(branch).event_id(moment.seq)
        notices = self._notices.get(event)
        if notices is None:
            notices = self._notices.put(event, recent_notices(self._history, moment.seq, branch))
        return Sight(moment, frame, track, track.share(moment.cursor), notices, anchors, playhead)
