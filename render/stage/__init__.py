"""The 3D picture: `Stage` makes Panda3D's scene graph match a `Frame`."""

from render.stage.camera import View
from render.stage.stage import Quality, Stage

__all__ = ["Quality", "Stage", "View"]
