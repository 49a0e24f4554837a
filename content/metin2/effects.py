"""An .mse script as a pack's effect. What the client does once an update is taken at 60 Hz."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from content.assets.writing import write_glb
from content.invalid import Invalid, quote
from content.metin2 import DEFAULT_ENCODING
from content.metin2.converting import Converted, Find
from content.metin2.files import BadFile, Source, read
from content.metin2.flipbooks import Reel, read_reels
from content.metin2.text import Group, read_tree
from content.metin2.units import METRES
from content.strict import read as read_strictly
from domain.space.effects import MAX_KEYS, MAX_PARTICLES, MAX_PARTS, MAX_SECONDS, Effect

Json = dict[str, Any]
Keys = list[list[float]]

UPDATES = 60
_BLENDS = {
    (5, 2): "add", (2, 2): "add", (3, 2): "glow", (2, 1): "solid",
    (5, 6): "alpha", (5, 13): "alpha",
}  # fmt: skip
"""Direct3D's codes. As a destination, 13 acts as 6."""
_FACES = {0: "camera", 1: "camera", 2: "upright", 3: "flat", 4: "cross", 5: "star"}
_TINTS = ("ColorRed", "ColorGreen", "ColorBlue", "Alpha")
_CURVE_STEPS = 6
_LAMP = 6
"""The brightness of a white light."""


def convert_effect(path: Path, id_: str, find: Find, encoding: str = DEFAULT_ENCODING) -> Converted:
    return parse_effect(read(path, encoding), id_, find)


def parse_effect(source: Source, id_: str, find: Find) -> Converted:
    top, script = read_tree(source), _Script(id_, find, source.encoding)
    if not top.children and "BoundingSphereRadius" not in top:
        raise source.bad("it is not an effect: it has no group and no BoundingSphereRadius")
    if len(top.children) > MAX_PARTS:
        raise source.bad(f"it has {len(top.children):,} groups; the limit is {MAX_PARTS}")
    for group in top.children:
        if group.name.lower() not in ("particle", "mesh", "light"):
            script.lacks(f"a group called {quote(group.name)}")
    parts = {
        "emitters": [x for group in top.groups("Particle") if (x := script.emitter(group))],
        "meshes": [x for group in top.groups("Mesh") for x in script.meshes(group)],
        "lights": [_light(group) for group in top.groups("Light")],
    }
    script.result.entry.update({key: value for key, value in parts.items() if value})
    try:
        read_strictly(script.result.entry, Effect)
    except Invalid as error:
        raise source.bad(f"a value is out of range: {Invalid(error.faults[:1])}") from None
    return script.result


class _Script:
    def __init__(self, id_: str, find: Find, encoding: str) -> None:
        self._id, self._find, self._encoding = id_, find, encoding
        self._reels: dict[Path, list[tuple[Reel, str]]] = {}
        self.result = Converted({}, {}, [], [])

    def lacks(self, feature: str) -> None:
        self.result.note(f"not supported: {feature}")

    def emitter(self, group: Group) -> Json | None:
        source, looks = group.group("EmitterProperty"), group.group("ParticleProperty")
        if (most := int(source.number("MaxEmissionCount", 0))) < 1:
            return None
        if most > MAX_PARTICLES:
            self.lacks(f"more than {MAX_PARTICLES:,} particles from one emitter")
        order, turning = looks.number("TexAniType", 0), looks.number("RotationType", 0)
        textures = self._textures(looks.tokens("TextureFiles"))
        spin = [[0, looks.number("RotationSpeed", 0) * {2: 1, 3: -1, 4: 1}.get(int(turning), 0)]]
        drag = _keys(looks, "AirResistance")
        return {
            **_timing(group, source.number("CycleLength", 0.05), source, "CycleLoopEnable"),
            **_shape(source),
            "textures": textures[::-1] if order == 2 else textures,
            "textureSeconds": looks.number("TexAniDelay", 0.05) if order else 0,
            "shuffle": order > 2 or bool(looks.number("TexAniRandomStartFrameEnable", 0)),
            "blend": self._blend(looks, "SrcBlendType", "DestBlendType"),
            "tint": self._tint(looks, _joined(*(_keys(looks, name) for name in _TINTS))),
            "most": min(most, MAX_PARTICLES),
            "rate": _keys(source, "EmissionCountPerSecond"),
            "life": _keys(source, "LifeTime"),
            "size": _joined(*(_keys(source, name, 2 * METRES) for name in ("SizeY", "SizeX"))),
            "direction": _joined(*(_keys(source, f"EmittingDirection{x}", METRES) for x in "XYZ")),
            "speed": _keys(source, "EmittingVelocity"),
            "swirl": _keys(source, "EmittingAngularVelocity", UPDATES),
            "gravity": _keys(looks, "Gravity", METRES),
            "drag": [[t, round(-UPDATES * math.log(max(1 - x, 1e-3)), 4) + 0] for t, x in drag],
            "growth": _joined(_keys(looks, "ScaleY"), _keys(looks, "ScaleX")),
            "spin": _keys(looks, "Rotation") if turning == 1 else spin,
            "eitherWay": turning == 4,
            "angles": [looks.number(f"RotationRandomStarting{end}", 0) for end in ("Begin", "End")],
            "faces": _FACES.get(int(looks.number("BillboardType", 0)), "camera"),
            "stretch": bool(looks.number("StretchEnable", 0)),
        }

    def meshes(self, group: Group) -> list[Json]:
        meshes, delay = [], group.number("MeshAnimationFrameDelay", 0.02)
        for index, (reel, file) in enumerate(self._read(group.word("MeshFileName"))):
            looks = group.children[index] if index < len(group.children) else group.group("")
            if looks.number("BillboardType", 0):
                self.lacks("a mesh that turns to the camera or along its path; it keeps still")
            timing = _timing(group, delay * len(reel.frames), group, "MeshAnimationLoopEnable")
            timing["start"] += delay * looks.number("TextureAnimationStartFrame", 0)
            colour = looks.numbers("ColorFactor", (1.0, 1.0, 1.0))
            tint = [[t, *colour, alpha] for t, alpha in _keys(looks, "Alpha", empty=1)]
            blend = "solid"
            if looks.number("BlendingEnable", 1):
                blend = self._blend(looks, "BlendingSrcType", "BlendingDestType")
            meshes.append(
                {"file": file, "frames": 1 if _is_still(reel) else len(reel.frames), **timing}
                | {"textures": self._textures(self._frame_names(reel.texture))}
                | {"textureSeconds": looks.number("TextureAnimationFrameDelay", 0.02)}
                | {"blend": blend, "tint": self._tint(looks, tint)}
            )
        return meshes

    def _read(self, name: str) -> list[tuple[Reel, str]]:
        if (path := self._find(name)) is None:
            self.result.missing.append(name)
            return []
        if path not in self._reels:
            self._reels[path] = []
            try:
                for index, reel in enumerate(read_reels(read(path, self._encoding))):
                    file = f"models/{self._id}.{len(self._reels)}-{index}.glb"
                    frames = reel.frames[:1] if _is_still(reel) else reel.frames
                    self.result.files[file] = write_glb(frames, {})
                    self._reels[path].append((reel, file))
            except BadFile as error:
                self.result.note(str(error))
        return self._reels[path]

    def _frame_names(self, texture: str) -> list[str]:
        """An .ifl file lists pictures in its own folder."""
        if not texture.lower().endswith(".ifl") or (path := self._find(texture)) is None:
            return [texture] if texture else []
        folder = texture[: max(texture.rfind("/"), texture.rfind("\\")) + 1]
        lines = read(path, self._encoding).text().splitlines()
        return [folder + line.strip() for line in lines if line.strip()]

    def _textures(self, names: Sequence[str]) -> list[str]:
        if len(names) > MAX_PARTS:
            self.lacks(f"more than {MAX_PARTS} frames of texture")
        return [x for name in names[:MAX_PARTS] if (x := self.result.texture(name, self._find))]

    def _blend(self, looks: Group, source: str, destination: str) -> str:
        codes = int(looks.number(source, 5)), int(looks.number(destination, 2))
        if codes in _BLENDS:
            return _BLENDS[codes]
        nearest = "alpha" if codes[1] in (1, 3, 5, 6) else "glow" if codes[0] == 3 else "add"
        self.lacks(f'blending {codes[0]}/{codes[1]}; it is drawn as "{nearest}"')
        return nearest

    def _tint(self, looks: Group, keys: Keys) -> Keys:
        operation = int(looks.number("ColorOperationType", 4))
        if operation == 3:
            return [[t, 1, 1, 1, alpha] for t, *_, alpha in keys]
        if operation not in (4, 5, 6):
            self.lacks(f"ColorOperationType {operation}; the tint multiplies the texture")
        gain = {5: 2, 6: 4}.get(operation, 1)
        return [[t, *(gain * x for x in colour), alpha] for t, *colour, alpha in keys]


def _is_still(reel: Reel) -> bool:
    first = reel.frames[0]
    return all(
        x.material == first.material
        and all(
            np.array_equal(np.asarray(a), np.asarray(b)) for a, b in zip(x[:4], first, strict=False)
        )
        for x in reel.frames
    )


def _shape(source: Group) -> Json:
    shape, pull = source.number("EmitterShape", 0), source.number("EmitterAdvancedType", 0)
    spread = [max(x, 0) * 500 * METRES for x in source.numbers("EmittingDirection", (0, 0, 0))]
    reach = [source.number("EmittingRadius", 0)] * 3
    if shape == 2:
        reach = [side / 2 for side in source.numbers("EmittingSize", (0, 0, 0))]
    found: Json = {"spread": [x + (shape == 0 and pull == 1) for x in spread]}
    if shape:
        swell = _keys(source, "EmittingSize")
        found |= {
            "shape": {1: "disc", 2: "box"}.get(int(shape), "sphere"),
            "extent": [[t, *((x + more) * METRES for x in reach)] for t, more in swell],
            "fromEdge": bool(source.number("EmitterEmitFromEdgeFlag", 0)),
            "outward": {1: 1, 2: -1}.get(int(pull), 0),
        }
    return found


def _light(group: Group) -> Json:
    colour = group.numbers("DiffuseColor", (1.0, 1.0, 1.0))
    return {
        **_timing(group, group.number("Duration", 1), group, "LoopFlag"),
        "colour": [_LAMP * x * x for x in colour],
        "reach": _keys(group, "Range", group.number("MaxRange", 300) * METRES, empty=1),
    }


def _timing(group: Group, cycle: float, looping: Group, flag: str) -> Json:
    count = looping.number("LoopCount", looping.number("MeshAnimationLoopCount", 0))
    return {
        "start": max(group.number("StartTime", 0), 0),
        "cycle": min(max(cycle, 0.001), MAX_SECONDS),
        "cycles": max(int(count), 0) if looping.number(flag, 0) else 1,
        "path": _path(group),
    }


def _path(group: Group) -> Keys:
    """A curve to the next key becomes several straight pieces."""
    key, at = "TimeEventPosition", 0
    stops: Keys = []
    tokens = group.tokens(key)
    while at < len(tokens):
        size = 8 if "BEZIER" in "".join(tokens[at + 1 : at + 2]).upper() else 5
        if len(row := tokens[at : at + size]) < size or len(stops) >= MAX_KEYS:
            raise group.bad(key, f"its last key is cut short, or it has more than {MAX_KEYS}")
        stops.append([group.as_number(key, token) for token in (row[0], *row[2:])])
        at += size
    stops.sort(key=lambda stop: stop[0])
    points = []
    for index, stop in enumerate(stops):
        points.append(first := np.array(stop[:4]))
        if len(stop) > 4 and index + 1 < len(stops):
            last = np.array(stops[index + 1][:4])
            pull = first + np.array([(last[0] - first[0]) / 2, *stop[4:]])
            for s in np.arange(1, _CURVE_STEPS) / _CURVE_STEPS:
                points.append((1 - s) ** 2 * first + 2 * s * (1 - s) * pull + s * s * last)
    return _rounded(np.array(points or [np.zeros(4)]) * (1, METRES, METRES, METRES))


def _keys(group: Group, name: str, unit: float = 1, empty: float = 0) -> Keys:
    """An old script gives one number in place of some lists."""
    key = f"TimeEvent{name}"
    lone = name in ("Gravity", "AirResistance") and name in group
    numbers = group.numbers(key) or (0, group.number(name) if lone else empty)
    if len(numbers) % 2 or len(numbers) > 2 * MAX_KEYS:
        raise group.bad(key, f"it must hold at most {MAX_KEYS} pairs of a time and a value")
    pairs = sorted(zip(numbers[::2], numbers[1::2], strict=True), key=lambda pair: pair[0])
    return _rounded(np.array(pairs) * (1, unit))


def _joined(*curves: Keys) -> Keys:
    """Several curves as one, with a key wherever any of them has."""
    times = sorted({key[0] for curve in curves for key in curve})
    columns = [np.interp(times, *np.transpose(curve)) for curve in curves]
    return _rounded(np.column_stack([times, *columns]))


def _rounded(keys: np.ndarray) -> Keys:
    return list(keys.round(6).tolist())
