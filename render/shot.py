"""Pictures of a save, with no display."""

from typing import Self

from PIL import Image

from render import words
from render.graphics import capture, open_display
from render.lookout import Lookout
from render.picture import Picture
from render.stage import Quality
from render.ui.menus import Menus
from replay.history import History
from replay.moment import Cursor


class Camera:
    """Good for any number of pictures. A process can have one open at a time."""

    def __init__(
        self,
        history: History,
        size: tuple[int, int],
        *,
        quality: Quality | None = "high",
        hud: bool = True,
        language: str = "en",
    ) -> None:
        """With no quality, it is the one that a window would have."""
        words.speak(language, None if language in words.LANGUAGES else history.at().content)
        self._history = history
        self._base = open_display(size, offscreen=True)
        self._picture = Picture(self._base, Lookout(history), quality, hud=hud)

    def shoot(self, cursor: Cursor, branch: str | None = None, speed: float = 1.0) -> Image.Image:
        """The picture depends on the arguments and the save alone. `speed` is a film's."""
        moment = self._history.at_cursor(cursor, branch)
        self._picture.show(moment, Menus(), branch, speed)
        return capture(self._base)

    def close(self) -> None:
        self._picture.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
