"""The 3D picture: `Stage` makes Panda3D's scene graph match a `Frame`."""

from render.stage.quality import Quality
from render.stage.stage import Stage
from render.view import View

__all__ = ["Quality", "Stage", "View"]
