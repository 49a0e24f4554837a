"""What the stage and the interface must agree on: the free camera, and where markers stand."""

from attrs import evolve, frozen

MARKER_FOOT, MARKER_SIZE = 0.0625, 0.065
"""A quest marker's gap above its anchor, which a label fits in, and its height. In pictures."""

_MOST_ZOOM = 3
_MOST_PAN = 200
_PITCHES = (-35, 80)


@frozen
class View:
    """The viewer's free camera, as offsets from the game's own."""

    yaw: float = 0.0
    """Degrees around the player, anticlockwise from above."""
    pitch: float = 0.0
    """Degrees; more looks down more steeply."""
    zoom: float = 0.0
    """Each 1 halves the distance, and each -1 doubles it."""
    pan_x: float = 0.0
    """Metres to the right of the screen."""
    pan_y: float = 0.0
    """Metres along the ground, up the screen."""
    lift: float = 0.0
    """The share of the picture's height, at its foot, that the interface covers."""
    shake: float = 1.0
    """How much blows shake the camera."""
    top_down: bool = False
    """It looks down from high above, in place of over the player's shoulder."""
    collision: bool = False
    """Show what blocks the way near the player, and what monsters have in mind."""
    watched: str | None = None
    """The key of a figure whose mind is shown in any case."""
    mark: tuple[float, float, float, bool] | None = None
    """The foot of a block that is about to be built, in map cells, and whether it can be."""

    def heading(self, on_screen: float) -> int:
        """The heading on the map that goes one way on the screen: right 0, up 270."""
        return round(on_screen - self.yaw) % 360

    def orbited(self, yaw: float, pitch: float) -> "View":
        return evolve(self, yaw=(self.yaw + yaw) % 360, pitch=clamp(self.pitch + pitch, *_PITCHES))

    def zoomed(self, by: float) -> "View":
        return evolve(self, zoom=clamp(self.zoom + by, -_MOST_ZOOM, _MOST_ZOOM))

    def panned(self, x: float, y: float) -> "View":
        """By metres at the game's own zoom, so the picture moves alike at any other."""
        x, y = self.pan_x + x * 2**-self.zoom, self.pan_y + y * 2**-self.zoom
        return evolve(
            self, pan_x=clamp(x, -_MOST_PAN, _MOST_PAN), pan_y=clamp(y, -_MOST_PAN, _MOST_PAN)
        )


FOLLOW = View()


def clamp(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))
