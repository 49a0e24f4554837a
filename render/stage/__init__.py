"""The 3D picture: `Stage` makes Panda3D's scene graph match a `Frame`."""

from render.stage.stage import Quality, Stage
from render.view import View

__all__ = ["Quality", "Stage", "View"]
