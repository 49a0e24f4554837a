"""glTF and OBJ files into a `Model`. trimesh parses them, and sees no file system."""

import io
import json
import logging
import re
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import numpy as np
from trimesh.exchange import gltf, obj
from xxhash import xxh3_64_hexdigest

from content.assets.model import MAX_TRIANGLES, Y_UP, Floats, Material, Model, Part, Tally
from content.shelf import Unreadable

Fetch = Callable[[str], bytes]
"""Reads a file that a model names, or raises `Unreadable`."""

_MOST_DEPTH = 256
_HARMLESS = ("KHR_materials_", "KHR_lights_")
_COMMENT = re.compile(r"(?<!\S)#(?![0-9])[^\r\n]*")
"""3ds Max has names like `Material #16`."""
_MAP_OPTIONS = re.compile(r"^(map_kd)(?: -[a-z]+(?: (?:[-+.0-9]+|on|off)(?= ))+)+", re.I | re.M)

logging.getLogger("trimesh").setLevel(logging.CRITICAL)


class _Neighbours:
    """What trimesh calls a resolver. trimesh hides most failures, so they are kept here."""

    def __init__(self, fetch: Fetch, escaped: bool) -> None:
        self._fetch, self._escaped = fetch, escaped
        self._fetched: dict[str, bytes] = {}
        self.missing: dict[str, str] = {}

    def get(self, name: str) -> bytes:
        name = unquote(name) if self._escaped else name
        try:
            if name not in self._fetched:
                data = self._fetch(name)
                self._fetched[name] = _tidied(data) if name.lower().endswith(".mtl") else data
        except Unreadable as error:
            self.missing[name] = str(error)
            raise Unreadable(f"{name[:200]}: {error}") from None
        return self._fetched[name]

    __getitem__ = get


def read_model(data: bytes, suffix: str, fetch: Fetch, scale: float = 1, up: str = "y") -> Model:
    """`scale` is the metres in one of the file's units."""
    neighbours = _Neighbours(fetch, escaped=suffix != ".obj")
    to_stage = np.identity(4)
    to_stage[:3, :3] = scale * (Y_UP if up == "y" else np.identity(3))
    images: dict[str, bytes] = {}
    tally = Tally()
    try:
        with warnings.catch_warnings(action="ignore"):
            scene, pictured = _parse(data, suffix, neighbours)
            meshes = {k: v for k, v in scene.get("geometry", {}).items() if "faces" in v}
            parts = {name: _part(mesh, images) for name, mesh in meshes.items()}
            order = {name: index for index, name in enumerate(parts)}
            placed = (x for x in _placed(scene.get("graph", ())) if x[0] in parts)
            for name, matrix in sorted(placed, key=lambda x: order[x[0]]):
                tally.add(parts[name].moved(to_stage @ matrix))
    except Unreadable:
        raise
    except Exception as error:  # trimesh lets through whatever bad input happens to cause.
        kind, cause = "OBJ" if suffix == ".obj" else "glTF", repr(error)[:120]
        raise Unreadable(f"it is damaged, or not {kind} ({cause})") from None
    if not neighbours.missing and pictured > sum(bool(x.material.texture) for x in parts.values()):
        neighbours.missing["a texture"] = "it is not a picture"
    return Model(tally.finished(), images, tuple(neighbours.missing.items()))


def _parse(data: bytes, suffix: str, neighbours: Any) -> tuple[dict[str, Any], int]:
    """trimesh's description of a scene, and how many of its meshes ought to have a texture."""
    if suffix == ".obj":
        return obj.load_obj(io.BytesIO(_tidied(data)), neighbours), 0
    binary = data.startswith(b"glTF")
    header = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]] if binary else data)
    for name in header.get("extensionsRequired", ()):
        if not name.startswith(_HARMLESS):
            raise Unreadable(f"it needs the glTF extension {name[:80]}; export it without")
    if sum(abs(x["count"]) for x in header.get("accessors", ())) > 12 * MAX_TRIANGLES:
        raise Unreadable(f"it passes {MAX_TRIANGLES:,} triangles")
    pictured = sum(
        "baseColorTexture" in header["materials"][x["material"]].get("pbrMetallicRoughness", ())
        for mesh in header.get("meshes", ())
        for x in mesh["primitives"]
        if "material" in x and x.get("mode", 4) in (4, 5)
    )
    if binary:
        return gltf.load_glb(io.BytesIO(data), neighbours), pictured
    return gltf.load_gltf(io.BytesIO(json.dumps(header).encode()), neighbours), pictured


def _tidied(data: bytes) -> bytes:
    """OBJ or MTL text as trimesh needs it: UTF-8, single spaces, no comments or map options."""
    lines = _COMMENT.sub("", data.decode(json.detect_encoding(data), "replace")).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines)
    return _MAP_OPTIONS.sub(r"\1", text).encode()


def _placed(graph: Any) -> Iterator[tuple[str, Floats]]:
    """Each mesh's name, with its place in the whole."""
    parents = {edge["frame_to"]: edge for edge in graph}
    for edge in graph:
        matrix, link = np.identity(4), edge
        for _ in range(_MOST_DEPTH):
            matrix = link.get("matrix", np.identity(4)) @ matrix
            if (link := parents.get(link.get("frame_from"))) is None:
                break
        else:
            raise Unreadable("its nodes form a cycle")
        yield edge.get("geometry"), matrix


def _part(mesh: dict[str, Any], images: dict[str, bytes]) -> Part:
    visual, normals = mesh.get("visual"), mesh.get("vertex_normals")
    uvs, colours = getattr(visual, "uv", None), mesh.get("vertex_colors")
    if visual is not None:
        with suppress(KeyError):
            colours = visual.vertex_attributes["color"]
    if colours is not None:
        whole = colours.dtype.kind == "u"
        colours = (colours[:, :3] / (np.iinfo(colours.dtype).max if whole else 1)).clip(0, 1)
    faces = np.asarray(mesh["faces"], np.int64)
    fan = [(0, corner, corner + 1) for corner in range(1, faces.shape[1] - 1)]
    return Part(
        np.asarray(mesh["vertices"], float),
        faces[:, fan].reshape(-1, 3),
        None if normals is None else np.asarray(normals, float),
        None if uvs is None else uvs[:, :2] * (1, -1) + (0, 1),
        Material() if visual is None else _material(visual.material, images),
        colours,
    )


def _material(found: Any, images: dict[str, bytes]) -> Material:
    is_gltf = hasattr(found, "baseColorTexture")
    image, key = found.baseColorTexture if is_gltf else found.image, None
    # A picture that is still undecoded gives its bytes, by which models come to share it.
    if (file := getattr(image, "fp", None)) is not None:
        key = xxh3_64_hexdigest(data := file.getvalue())
        images[key] = data
    colour = found.baseColorFactor if is_gltf else None if key else found.diffuse
    shares = Material().colour if colour is None else tuple((colour / 255).tolist())
    if not is_gltf:
        return Material(key, shares, cut=key is not None)
    return Material(key, shares, found.alphaMode in ("MASK", "BLEND"), bool(found.doubleSided))
