"""A pack's own models: decoding .gr2 files, and streaming thousands of placements."""

import json
import statistics
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from attrs import evolve
from PIL import Image

from benchmarks.measuring import Table, duration, timed, verdict
from content.assets.model import Material, Part
from content.assets.writing import write_glb
from content.metin2.granny import read_granny
from content.scaffold import init_pack
from content.sources import read_pack
from domain.reduce import first_world
from render.frame import Aim
from render.graphics import open_display
from render.projection import project
from render.stage import Stage
from render.stage.solids import ball

MODELS, PLACED, SIDE = 200, 5000, 1280
_SAMPLES = Path(__file__).parents[2] / "shared" / "data" / "metin2"
_SCENE = "scenes/green.json"
_METRES_A_FRAME = 0.5


def _write_pack(folder: Path) -> None:
    """The starter pack, in a field of large balls that each have a texture of their own."""
    rng, (points, normals, triangles) = Random(1), ball(48)
    part = Part(points * 4, triangles, normals, np.abs(points[:, :2]), Material("skin"))
    init_pack(folder)
    (folder / "m").mkdir()
    for n in range(MODELS):
        (folder / f"m/{n}.glb").write_bytes(write_glb([part], {"skin": f"{n}.png"}))
        Image.new("RGB", (512, 512), (n, 99, 99)).save(folder / f"m/{n}.png", compress_level=1)
    spots = [(rng.uniform(0, SIDE), rng.uniform(-SIDE / 2, SIDE / 2)) for _ in range(PLACED)]
    manifest, scene = (json.loads((folder / x).read_bytes()) for x in ("manifest.json", _SCENE))
    scene["look"]["models"] = [{"id": str(int(x * MODELS / SIDE)), "at": [x, y]} for x, y in spots]
    catalogue = {key: value for key, value in manifest.items() if key.endswith("_version")}
    catalogue["models"] = {str(n): {"file": f"m/{n}.glb"} for n in range(MODELS)}
    manifest["assets"] = "m/assets.json"
    for name, value in {
        "manifest.json": manifest,
        _SCENE: scene,
        "m/assets.json": catalogue,
    }.items():
        (folder / name).write_text(json.dumps(value))


def _walk(folder: Path) -> Iterator[Sequence[str]]:
    _write_pack(folder)
    content = read_pack(folder).content
    frame, base = project(content, first_world(content, 1)), open_display((64, 36), offscreen=True)
    stage, costs = Stage(base, "low"), []
    stage.show(frame)
    for step in range(int(SIDE / _METRES_A_FRAME)):
        moved = evolve(frame, aim=Aim(step * _METRES_A_FRAME, 0))
        began = time.thread_time()
        stage.show(moved, patient=False)
        costs.append(time.thread_time() - began)
        time.sleep(0.002)
    stage.close()
    base.destroy()
    label, worst = (
        f"among {PLACED:,} placements of {MODELS} models",
        sorted(costs)[-len(costs) // 100],
    )
    yield f"The stage's work in a frame, {label}: median", duration(statistics.median(costs)), ""
    yield "The same, 99th percentile", duration(worst), verdict("8 ms", worst < 0.008)


def measure(folder: Path) -> Table:
    rows = list(_walk(folder))
    if samples := list(_SAMPLES.rglob("*.gr2")):
        size = sum(path.stat().st_size for path in samples)
        seconds = sum(timed(read_granny, path) for path in samples)
        rows.append(
            (f"Decoding {len(samples)} .gr2 files, {size >> 10} KiB", duration(seconds), "")
        )
    return Table("Pack assets", ("What", "Measured", "Target"), rows)
