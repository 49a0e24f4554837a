"""All that the interface is told about one frame."""

from collections.abc import Callable, Mapping
from functools import cached_property

from attrs import Factory, frozen

from domain.content import Content
from render import words
from render.frame import Frame
from render.lookout import Lookout
from render.track import Track
from render.ui.keeping import Keeper
from render.ui.menus import Point
from render.view import FOLLOW, View
from replay.moment import Moment
from replay.playhead import Playhead


@frozen(slots=False)
class Sight:
    lookout: Lookout
    moment: Moment
    frame: Frame
    anchors: Mapping[str, Point]
    """Where the label of each entity and echo in view belongs: from -1 to 1, right and up."""
    bearings: Mapping[str, Point]
    """The way to each entity from the middle of the picture, right and down."""
    branch: str | None = None
    film_speed: float = 1.0
    to_screen: Callable[[float, float, float], tuple[float, float, float] | None] = lambda *_: None
    """From map cells to the screen, as an anchor is, and the metres ahead."""
    view: View = FOLLOW
    patient: bool = True
    """If not, a map may take several frames to fill."""
    keeper: Keeper = Factory(Keeper)
    """What earlier frames laid out."""

    @property
    def playhead(self) -> Playhead | None:
        """None in a still or a film. It is only read."""
        return self.lookout.playhead

    @cached_property
    def content(self) -> Content:
        """With the pack's lines in the language being spoken."""
        return words.shown(self.moment.content)

    @cached_property
    def track(self) -> Track:
        return self.lookout.track(self.branch)

    @cached_property
    def position(self) -> float:
        """How far along the track the moment is, in events."""
        return self.track.position(self.moment.cursor)

    @property
    def share(self) -> float:
        return self.position / self.track.head if self.track.head else 1.0

    @property
    def on_air(self) -> bool:
        return bool(self.lookout.follower and self.lookout.follower.on_air)

    @property
    def playing(self) -> bool:
        return self.playhead is None or self.playhead.playing or self.on_air

    @property
    def in_past(self) -> bool:
        if self.lookout.follower is None:
            return self.film_speed < 0
        return self.moment.seq < self.track.head and not self.lookout.follower.following

    @property
    def readonly(self) -> bool:
        return self.playhead is not None and self.playhead.timeline.readonly
