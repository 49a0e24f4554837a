"""Where the camera stands: a function of the room, the player's place and the viewer's wishes."""

from attrs import frozen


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
