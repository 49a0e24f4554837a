"""A `Model` as a binary glTF file.

trimesh's exporter embeds every texture, and an imported map's models must share theirs.
"""

import json
import struct
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from content.assets.model import Y_UP, Material, Part

_COMPONENTS = {"<f4": 5126, "<u2": 5123, "<u4": 5125}
_SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3"}


def write_glb(parts: Sequence[Part], uris: Mapping[str, str]) -> bytes:
    """`uris` says where each texture is. One that it lacks is left out."""
    binary = bytearray()
    views: list[dict[str, Any]] = []
    accessors: list[dict[str, Any]] = []
    stored: dict[tuple[str, int, bytes], int] = {}

    def accessor(rows: NDArray[Any], kind: str = "<f4") -> int:
        rows = rows.astype(kind)
        if (key := (kind, rows.shape[1], rows.tobytes())) not in stored:
            stored[key] = len(views)
            views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": rows.nbytes})
            binary.extend(key[2] + bytes(-rows.nbytes % 4))
            accessors.append(
                {"bufferView": stored[key], "componentType": _COMPONENTS[kind], "count": len(rows)}
                | {"type": _SHAPES[rows.shape[1]]}
                | {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
            )
        return stored[key]

    materials = {x: i for i, x in enumerate(dict.fromkeys(part.material for part in parts))}
    pictures = list(dict.fromkeys(uris[key] for key, *_ in materials if key and key in uris))

    def mesh(part: Part) -> dict[str, Any]:
        columns = {
            "POSITION": part.positions @ Y_UP,
            "NORMAL": None if part.normals is None else part.normals @ Y_UP,
            "TEXCOORD_0": part.uvs,
            "COLOR_0": part.colours,
        }
        kind = "<u2" if len(part.positions) < 2**16 else "<u4"
        primitive = {
            "attributes": {name: accessor(x) for name, x in columns.items() if x is not None},
            "indices": accessor(np.reshape(part.triangles, (-1, 1)), kind),
            "material": materials[part.material],
        }
        return {"primitives": [primitive]}

    def material(found: Material) -> dict[str, Any]:
        surface: dict[str, Any] = {"baseColorFactor": found.colour, "metallicFactor": 0}
        if found.texture and found.texture in uris:
            surface["baseColorTexture"] = {"index": pictures.index(uris[found.texture])}
        mode = "MASK" if found.cut else "OPAQUE"
        return {"pbrMetallicRoughness": surface, "alphaMode": mode, "doubleSided": found.two_sided}

    header = {
        "asset": {"version": "2.0", "generator": "Everwhen"},
        "scenes": [{"nodes": list(range(len(parts)))}],
        "nodes": [{"mesh": index} for index in range(len(parts))],
        "meshes": [mesh(part) for part in parts],
        "materials": [material(found) for found in materials],
        "textures": [{"source": index} for index in range(len(pictures))],
        "images": [{"uri": uri} for uri in pictures],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(binary)}],
    }
    text = json.dumps({"scene": 0} | {k: v for k, v in header.items() if v}).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON")
    return head + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary
