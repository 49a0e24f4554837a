"""All that the interface is told about one frame."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from render.frame import Frame
from render.notices import Notice
from render.track import Track
from render.ui.menus import Point
from replay.moment import Moment
from replay.playhead import Playhead


@frozen
class Sight:
    moment: Moment
    frame: Frame
    track: Track
    share: float
    """How far along the track the moment is."""
    notices: Sequence[Notice]
    anchors: Mapping[str, Point]
    """Where each entity's label belongs: from -1 to 1, rightwards and upwards."""
    playhead: Playhead | None
    """None in a still or a film. It is only read."""

    @property
    def in_past(self) -> bool:
        return self.playhead is not None and self.moment.seq < self.track.head

    @property
    def readonly(self) -> bool:
        return self.playhead is not None and self.playhead.timeline.readonly
