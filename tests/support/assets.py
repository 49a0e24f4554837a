"""Packs with models and textures of their own."""

import io
import json
from random import Random

import numpy as np
from PIL import Image

from content.assets.model import Material, Part
from content.assets.writing import write_glb
from tests.support.packs import VERSIONS

CATALOGUE = "world/assets.json"


def picture(colour, kind="PNG", hole=False):
    """With `hole`, its upper half is clear."""
    image, file = Image.new("RGB" if kind == "JPEG" else "RGBA", (8, 8), colour), io.BytesIO()
    if hole:
        image.paste((0, 0, 0, 0), (0, 0, 8, 4))
    image.save(file, kind)
    return file.getvalue()


def panel(uri=None, side=2, **material):
    """An upright square that faces south, as a .glb file."""
    corners = np.array([(0, 1), (1, 1), (1, 0), (0, 0)], float)
    positions = side * np.column_stack([corners[:, 0] - 0.5, 0 * corners[:, 0], 1 - corners[:, 1]])
    triangles = np.array([(0, 1, 2), (0, 2, 3)])
    part = Part(positions, triangles, uvs=corners, material=Material("skin", **material))
    return write_glb([part], {"skin": uri} if uri else {})


def with_assets(files, catalogue, look=None):
    files["manifest.json"]["assets"] = CATALOGUE
    files["scenes/room0.json"].setdefault("look", {}).update(look or {})
    return files | {CATALOGUE: VERSIONS | catalogue}


def written(folder, files):
    for name, value in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(value if type(value) is bytes else json.dumps(value).encode())
    return folder


def mutations(data, count, pieces=(b"\0", b"\1", b"\x7f", b"\xff", b"\xff\xff\xff\x7f")):
    for seed in range(count):
        rng, changed = Random(seed), bytearray(data)
        for _ in range(rng.randint(1, 4)):
            at, piece = rng.randrange(len(data)), rng.choice([*pieces, rng.randbytes(1)])
            changed[at : at + len(piece)] = piece
        yield bytes(changed[: rng.randrange(len(data)) if seed % 10 == 0 else None])
