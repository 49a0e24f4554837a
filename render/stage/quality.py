"""The presets, and which of them suits a machine."""

from typing import Literal, NamedTuple

Quality = Literal["low", "medium", "high"]

_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
_INTEGRATED = ("intel", "vega", "radeon graphics", "mali", "adreno", "v3d", "virgl", "svga")


class Preset(NamedTuple):
    high: bool
    """Light is kept linear, with bloom, and moving things cast shadows."""
    pixels: int
    """The most that the scene buffer holds."""
    samples: int
    """Of multisampling. With none, a filter smooths the edges."""
    shadow_side: int
    shadow_radius: int
    mirror: float
    """The side of the water's reflection, as a share of the scene's."""
    span: int
    """Samples from the middle to the edge of each level of the ground."""
    things: tuple[int, int, int]
    """Metres to which things have their fine mesh, their plain one, and any."""
    forest: int
    """Metres to which far trees are drawn."""
    blades: int
    """Of grass, to a square metre beside the camera."""
    grass: int
    """Metres to which it grows."""


PRESETS: dict[Quality, Preset] = {
    "low": Preset(False, 800 * 450, 0, 1024, 30, 0, 32, (15, 36, 52), 520, 40, 24),
    "medium": Preset(True, 1920 * 1080, 0, 2048, 42, 0.33, 48, (30, 56, 72), 640, 60, 36),
    "high": Preset(True, 3840 * 2160, 4, 4096, 56, 0.5, 64, (44, 80, 96), 900, 120, 50),
}


def quality_for(renderer: str) -> Quality:
    """The best at which pictures can move, by the name that OpenGL gives the hardware."""
    name = renderer.lower()
    if any(word in name for word in _SOFTWARE):
        return "low"
    return "medium" if any(word in name for word in _INTEGRATED) else "high"
