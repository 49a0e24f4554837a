"""Metin2 maps made from scratch, and the samples where they are present."""

import struct
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import everwhen
from content.sources import read_pack

SAMPLES = Path(__file__).parents[3] / "shared" / "data" / "metin2"
SAMPLE_MAPS = {
    "colosseum": SAMPLES / "colosseum" / "metin2_map_colosseum",
    "port": SAMPLES / "port" / "map" / "metin2_map_defensewave_port",
}
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the Metin2 samples are absent")

LEVEL = 20_000
"""Of flat ground, in steps of half a centimetre."""
ENVIRONMENT = """ScriptType EnvrionmentData
Group DirectionalLight
{
    Direction 0.3 0.4 -0.8
    Group Background
    {
        Enable 1
        Diffuse 0.7 0.65 0.55 1
        Ambient 0.2 0.25 0.3 1
    }
}
Group Material
{
    Diffuse 1 1 1 1
    Ambient 1 1 1 1
    Emissive 0.3 0.3 0.3 1
}
Group Fog
{
    Enable 1
    NearDistance 8000
    FarDistance 60000
    Color 0.7 0.8 0.9 1
}
Group SkyBox
{
    GradientLevelUpper 1
    GradientLevelLower 1
    CloudTextureFileName ""
    List Gradient
    {
        0.1 0.3 0.8 0
        0.7 0.8 0.9 0

        0.7 0.8 0.9 0
        0.3 0.3 0.3 0
    }
}
"""


def colour_of(layer):
    """Any two of the first 26 differ clearly."""
    return tuple((50, 130, 210)[(layer * 7 % 27) // 3**digit % 3] for digit in range(3))


def picture(pixels, kind="TGA"):
    if isinstance(pixels, tuple):
        pixels = np.full((8, 8, 3), pixels)
    Image.fromarray(pixels.astype(np.uint8)).save(buffer := BytesIO(), kind)
    return buffer.getvalue()


def attribute_file(attributes):
    return struct.pack("<3H", 2634, 256, 256) + attributes.astype("u1").tobytes()


def water_file(layers, levels, kind="<i4"):
    head = struct.pack("<3HB", 5426, 128, 128, len(levels))
    return head + layers.astype("u1").tobytes() + np.array(levels, kind).tobytes()


def area_file(rows, heading="AreaDataFile"):
    blocks = (f"Start Object{n:03}\n    {row}\nEnd Object\n" for n, row in enumerate(rows))
    return f"{heading}\n\n{''.join(blocks)}\nObjectCount {len(rows)}\n"


def property_file(id_, kind, **keys):
    lines = (f'{key}\t\t"{value}"' for key, value in {"PropertyType": kind, **keys}.items())
    return "\r\n".join(("YPRT", str(id_), *lines, ""))


def bulk_file(shapes=(), floors=()):
    """Each shape is its kind, position, dimensions and quaternion, and each floor its corners."""
    data = b"AttributeData\0" + struct.pack("<2I", len(shapes), len(floors))
    for kind, *parts in shapes:
        data += struct.pack("<I32x", kind) + np.concatenate(parts).astype("<f4").tobytes()
    for corners in floors:
        data += struct.pack("<32xI", len(corners)) + np.array(corners, "<f4").tobytes()
    return data


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode("cp949") if isinstance(data, str) else data)


class Draft:
    """A client with one map. Change its arrays, lists and `files`, and then write it."""

    def __init__(self, columns=1, rows=1, layers=2):
        self.size = columns, rows
        self.heights = np.full((rows * 128 + 1, columns * 128 + 1), LEVEL)
        self.tiles = np.ones((rows * 256, columns * 256), int)
        self.attributes = np.zeros_like(self.tiles)
        self.shadows = np.full_like(self.tiles, 0x7FFF)
        self.water, self.levels = np.full((rows * 128, columns * 128), 0xFF), []
        self.objects, self.sounds = [], []
        blocks = "".join(
            f'Start Texture{n:03}\n "D:\\Ymir Work\\terrainmaps\\Layer {n}.tga"\n'
            f" 4 4 0 0 1 0 0\nEnd Texture{n:03}\n"
            for n in range(1, layers + 1)
        )
        self.files = {
            "vale/setting.txt": (
                "ScriptType\tMapSetting\nCellScale 200\nHeightScale 0.5\nViewRadius 128\n"
                f"MapSize {columns} {rows}\n"
                "TextureSet textureset\\Vale.txt\nEnvironment vale.msenv\n"
            ),
            "textureset/vale.txt": f"TextureSet\nTextureCount {layers}\n{blocks}",
            "ymir work/environment/vale.msenv": ENVIRONMENT,
        }
        for layer in range(1, layers + 1):
            self.files[f"ymir work/terrainmaps/layer {layer}.tga"] = picture(colour_of(layer))

    def with_hills(self):
        ys, xs = np.indices(self.heights.shape)
        rolling = 900 * np.sin(xs / 13) * np.cos(ys / 17) + 60 * np.sin(xs * 1.1 + ys * 0.7)
        self.heights += rolling.astype(int)
        return self

    def place(self, id_, x, y, rest="", up=0):
        """At tiles east and south, and metres above the flat ground."""
        self.objects.append(f"{x * 100} {-y * 100} {LEVEL / 2 + up * 100}\n {id_}\n {rest}")

    def define(self, id_, kind, **keys):
        self.files[f"property/{id_}.pr{kind[0].lower()}"] = property_file(id_, kind, **keys)

    def chunk_files(self, x, y):
        def part(grid, side, more=0):
            return grid[y * side : (y + 1) * side + more, x * side : (x + 1) * side + more]

        first = (x, y) == (0, 0)
        return {
            "areaproperty.txt": 'ScriptType AreaProperty\nAreaName ""\nNumWater 0\n',
            "height.raw": np.pad(part(self.heights, 128, 1), 1, "edge").astype("<u2").tobytes(),
            "tile.raw": np.pad(part(self.tiles, 256), 1, "edge").astype("u1").tobytes(),
            "attr.atr": attribute_file(part(self.attributes, 256)),
            "water.wtr": water_file(part(self.water, 128), self.levels),
            "shadowmap.raw": part(self.shadows, 256).astype("<u2").tobytes(),
            "minimap.dds": picture((40 * x % 256, 40 * y % 256, 200), "DDS"),
            "areadata.txt": area_file(self.objects * first),
            "areaambiencedata.txt": area_file(self.sounds * first, "AreaAmbienceDataFile"),
        }

    def write(self, root):
        """Gives the map's folder. A file that is None is left out."""
        files = {
            f"vale/{x * 1000 + y:06}/{name}": data
            for x, y in np.ndindex(*self.size)
            for name, data in self.chunk_files(x, y).items()
        }
        write_files(root, {k: v for k, v in (files | self.files).items() if v is not None})
        return root / "vale"

    def imported(self, folder, **options):
        """The report, and the content of the pack, which is `folder/pack`."""
        map_ = self.write(folder / "client")
        report = everwhen.import_map(map_, folder / "pack", cache=folder / "cache", **options)
        return report, read_pack(folder / "pack").content


@cache
def imported_sample(name, folder):
    report = everwhen.import_map(SAMPLE_MAPS[name], folder / name, cache=folder / "gr2", workers=1)
    return report, read_pack(folder / name).content


def survey_of(content):
    return content.scenes["map"].map.survey
