"""Small pictures of the moments that the mouse points at on the timeline."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from domain.content import Content
from render.frame import Frame
from render.projection import project
from replay.history import History
from storage.cache import Recent

_KEPT = 96
_RESTING_FRAMES = 3

Painter = Callable[[Frame, bool], Image.Image | None]
"""Draws a frame. Unless told that it may take its time, it declines one that would be slow."""


class Preview(NamedTuple):
    content: Content
    frame: Frame
    picture: Image.Image | None


class Previews:
    """The interface asks for one while it is laid out, and it is painted before the next frame."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._kept: Recent[int, Preview] = Recent(_KEPT)
        self._wanted: int | None = None
        self._declined: tuple[int | None, int] = None, 0
        """An event whose picture would be slow, and for how many frames it has been wanted."""
        self._latest: Preview | None = None

    def look(self, branch: str, seq: int) -> Preview:
        """Until its picture is painted, the last one of the same scene stands in."""
        id_ = self._history.line(branch).event_id(seq)
        preview = self._kept.get(id_)
        if preview is None:
            moment = self._history.at(seq, branch)
            preview = self._kept.put(
                id_, Preview(moment.content, project(moment.content, moment.cells), None)
            )
        if preview.picture:
            self._latest = preview
            return preview
        self._wanted = id_
        if self._latest and self._latest.frame.scene is preview.frame.scene:
            return preview._replace(picture=self._latest.picture)
        return preview

    def develop(self, paint: Painter) -> None:
        """Paint at most one. A slow one waits until the mouse rests."""
        id_, self._wanted = self._wanted, None
        frames = self._declined[1] + 1 if id_ == self._declined[0] else 1
        self._declined = id_, frames
        if id_ is not None and (preview := self._kept.get(id_)):
            picture = paint(preview.frame, frames >= _RESTING_FRAMES)
            if picture:
                self._latest = self._kept.put(id_, preview._replace(picture=picture))
