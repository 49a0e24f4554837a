"""Opening Panda3D, in a window or with no display at all, and reading a picture back."""

import builtins

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    ConfigVariableBool,
    ConfigVariableInt,
    GraphicsPipeSelection,
    Texture,
    WindowProperties,
    load_prc_file_data,
)
from PIL import Image

from domain.errors import EverwhenError

_SETTINGS = """
gl-version 3 3
textures-power-2 none
framebuffer-srgb false
print-pipe-types false
default-directnotify-level error
notify-level error
notify-level-device fatal
notify-level-display fatal
notify-level-egldisplay fatal
notify-level-x11display fatal
notify-level-glxdisplay fatal
notify-level-glgsg error
"""
_PACKAGES = "libegl1 libgl1 libegl-mesa0 libgl1-mesa-dri libx11-6"

load_prc_file_data("everwhen", _SETTINGS)


class _Base(ShowBase):  # type: ignore[misc]
    def createBaseAudioManagers(self) -> None:
        """`render.sound` opens the device, and only for a window."""


def open_display(
    size: tuple[int, int], *, offscreen: bool, title: str = "Everwhen", vsync: bool = True
) -> ShowBase:
    """Panda3D allows one display in a process, so this closes the one before it."""
    if previous := getattr(builtins, "base", None):
        previous.destroy()
    ConfigVariableBool("sync-video").set_value(vsync)
    ConfigVariableInt("win-size").set_string_value(f"{size[0]} {size[1]}")
    base = _Base(windowType="none")
    base.windowType = "offscreen" if offscreen else "onscreen"
    module = "p3headlessgl" if offscreen else "pandagl"
    base.pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    if base.pipe and base.pipe.is_valid():
        wanted = WindowProperties(size=size, title=title)
        base.openMainWindow(props=wanted, size=size, makeCamera=True, requireWindow=False)
    if not (base.win and base.win.get_gsg().supports_glsl):
        base.destroy()
        place = "without a display" if offscreen else "in a window on this display"
        raise EverwhenError(
            f"OpenGL 3.3 could not be started {place}. On Debian or Ubuntu, install it with: "
            f"sudo apt-get install {_PACKAGES}"
        )
    base.disableMouse()
    return base


def screen_size(base: ShowBase) -> tuple[int, int]:
    return base.pipe.get_display_width(), base.pipe.get_display_height()


def fit_display(base: ShowBase, size: tuple[int, int], *, full_screen: bool) -> None:
    """Full screen keeps the screen's own size, and a window goes to its middle."""
    screen = screen_size(base)
    size = screen if full_screen else size
    origin = tuple(max(room - side, 0) // 2 for room, side in zip(screen, size, strict=True))
    base.win.request_properties(WindowProperties(size=size, origin=origin, fullscreen=full_screen))


def capture(base: ShowBase) -> Image.Image:
    """Draw one frame, and return it."""
    base.graphicsEngine.render_frame()
    return image_of(base.win.get_screenshot())


def image_of(texture: Texture) -> Image.Image:
    size, pixels = (texture.get_x_size(), texture.get_y_size()), texture.get_ram_image_as("RGB")
    return Image.frombytes("RGB", size, bytes(pixels), "raw", "RGB", 0, -1)
