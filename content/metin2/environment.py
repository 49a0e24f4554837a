"""A map's .msenv file: its light, fog and sky. Lengths are the client's."""

from typing import NamedTuple

from content.metin2.files import Source
from content.metin2.text import Group, read_tree
from content.metin2.units import Vector

FACES = {
    "south": "Front", "north": "Back", "east": "Left", "west": "Right", "up": "Top",
    "down": "Bottom",
}  # fmt: skip
_MAX_BANDS = 64
_DENSITY = 0.00015
_DENSITY_OF_A_LEVEL = 0.000004
"""The middle one of the three that a player could choose."""


class Fog(NamedTuple):
    colour: Vector
    near: float
    far: float
    density: float
    """Above 0 if it is exponential."""


class Clouds(NamedTuple):
    texture: str
    span: tuple[float, float]
    """Of one repeat of the texture."""
    height: float
    speed: tuple[float, float]
    """Repeats a second."""
    colour: Vector


class Environment(NamedTuple):
    direction: Vector
    """The way that the sun's light travels."""
    sun: Vector
    ambient: Vector
    """With the material's own glow. Both are factors on a texture's colour as it is stored."""
    fog: Fog | None
    upper: list[tuple[Vector, Vector]]
    """The sky's bands down to the horizon, each with its top and bottom colour."""
    lower: list[tuple[Vector, Vector]]
    faces: dict[str, str]
    clouds: Clouds | None
    ignored: list[str]
    """What the file asks for and is not drawn."""


def read_environment(source: Source) -> Environment:
    top = read_tree(source)
    light, material, sky = (top.group(x) for x in ("DirectionalLight", "Material", "SkyBox"))
    background = light.group("Background")
    lit = bool(background.number("Enable", 0))
    sun = _product(material.numbers("Diffuse", (0.8,) * 3), background.numbers("Diffuse", (1,) * 3))
    fill = _product(
        material.numbers("Ambient", (0.8,) * 3), background.numbers("Ambient", (0.5,) * 3)
    )
    r, g, b = (
        glow + lit * more
        for glow, more in zip(material.numbers("Emissive", (0.8,) * 3), fill, strict=True)
    )
    ignored = [x for x in ("Filter", "LensFlare") if top.group(x).number("Enable", 0)]
    upper, lower = _bands(sky, ignored)
    pictures = {face: sky.word(f"{word}FaceFileName", "") for face, word in FACES.items()}
    pictured = sky.number("bTextureRenderMode", 0)
    return Environment(
        direction=light.numbers("Direction", (0.5, 0.5, -0.5)),
        sun=sun if lit else (0, 0, 0),
        ambient=(r, g, b),
        fog=_fog(top.group("Fog")),
        upper=upper,
        lower=lower,
        faces={face: path for face, path in pictures.items() if path and pictured},
        clouds=_clouds(sky),
        ignored=ignored,
    )


def _product(one: tuple[float, ...], other: tuple[float, ...]) -> Vector:
    return one[0] * other[0], one[1] * other[1], one[2] * other[2]


def _fog(group: Group) -> Fog | None:
    colour, level = group.numbers("Color", (0.5, 0.5, 0.5)), group.number("FogLevel", 0)
    near, far = group.number("NearDistance", 12_800), group.number("FarDistance", 17_920)
    if level > 0:
        return Fog(colour, near, far, level * _DENSITY_OF_A_LEVEL)
    if not group.number("Enable", 0):
        return None
    return Fog(colour, near, far, _DENSITY if group.number("IsDensity", 0) else 0)


def _bands(
    sky: Group, ignored: list[str]
) -> tuple[list[tuple[Vector, Vector]], list[tuple[Vector, Vector]]]:
    upper, lower = (
        sky.as_whole(key, sky.word(key, "0"), 0, _MAX_BANDS)
        for key in ("GradientLevelUpper", "GradientLevelLower")
    )
    values = sky.numbers("Gradient")
    if len(values) != 8 * (upper + lower):
        ignored.append(f"Gradient, which has {len(values)} numbers for {upper + lower} bands")
        return [], []
    colours = [(values[at], values[at + 1], values[at + 2]) for at in range(0, len(values), 4)]
    bands = list(zip(colours[::2], colours[1::2], strict=True))
    return bands[:upper], bands[upper:]


def _clouds(sky: Group) -> Clouds | None:
    if not (texture := sky.word("CloudTextureFileName", "")):
        return None
    reach = sky.numbers("CloudScale", (200_000, 200_000))
    repeats = sky.numbers("CloudTextureScale", (4, 4))
    x, y = (2 * half / (count or 1) for half, count in zip(reach, repeats, strict=True))
    colour = sky.numbers("CloudColor", (0, 0, 0)) if sky.tokens("CloudColor") else (0, 0, 0)
    speed = sky.numbers("CloudSpeed", (0.001, 0.001))
    return Clouds(texture, (x, y), sky.number("CloudHeight", 30_000), speed, colour)
