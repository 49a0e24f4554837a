"""A map's chunks, joined into single arrays, so that neighbours cannot disagree at an edge."""

from pathlib import Path

import numpy as np

from content.metin2 import areas, grids
from content.metin2.client import Client
from content.metin2.settings import Setting, read_area_name
from content.metin2.units import CHUNK_CELLS, CHUNK_TILES, chunk_folder
from domain.errors import EverwhenError
from domain.land.survey import BLOCKED, VOID, WATER
from domain.shapes import Tile


class Chunks:
    """Arrays are those of a `Survey`."""

    def __init__(self, client: Client, setting: Setting) -> None:
        self._client, self._report = client, client.report
        cells = (setting.rows * CHUNK_CELLS, setting.columns * CHUNK_CELLS)
        self.heights = np.zeros((cells[0] + 1, cells[1] + 1), np.uint16)
        self.water = np.zeros(cells, np.uint16)
        self.ground = np.zeros((2 * cells[0], 2 * cells[1]), np.uint8)
        self.attributes = np.full_like(self.ground, VOID)
        self.folders: dict[Tile, Path] = {}
        """Of the chunks that have terrain."""
        self.objects: list[areas.Placement] = []
        self.sounds: list[areas.SoundSpot] = []
        self._measured = np.zeros_like(self.heights, bool)
        for column in range(setting.columns):
            for row in range(setting.rows):
                self._read(column, row)
        self._note_strays(setting)
        if not self.folders:
            raise EverwhenError(
                f"{client.folder} has no chunk with both AreaProperty.txt and height.raw, "
                "such as 000000."
            )
        self.heights[~self._measured] = self.heights[self._measured].min()

    def _note_strays(self, setting: Setting) -> None:
        size = f"{setting.columns} by {setting.rows}"
        for path in sorted(self._client.folder.glob("[0-9]" * 6)):
            column, row = divmod(int(path.name), 1000)
            if column >= setting.columns or row >= setting.rows:
                self._report.note(path, f"it lies beyond the MapSize of {size}, and is not read")

    def _read(self, column: int, row: int) -> None:
        client, name = self._client, chunk_folder(column, row)
        if not (folder := client.own(name)):
            self._report.lacks(client.folder / name, "there is no ground there")
            return
        self._report.chunks += 1
        self._read_areas(name)
        bare = "the chunk has no ground"
        if client.parse(f"{name}/AreaProperty.txt", read_area_name, bare) is None:
            return
        if (heights := client.parse(f"{name}/height.raw", grids.read_heights, bare)) is None:
            return
        self.folders[column, row] = folder
        vertices = _part(column, row, CHUNK_CELLS, overlap=1)
        heights = heights[1:-1, 1:-1]
        if torn := np.count_nonzero(self._measured[vertices] & (self.heights[vertices] != heights)):
            self._report.note(
                folder, f"{torn} heights differ from its neighbours' at the edge; its own are used"
            )
        self.heights[vertices], self._measured[vertices] = heights, True
        self._read_tiles(name, _part(column, row, CHUNK_TILES))
        self._read_water(name, _part(column, row, CHUNK_CELLS))

    def _read_areas(self, name: str) -> None:
        client = self._client
        objects = client.parse(f"{name}/AreaData.txt", areas.read_objects, "it places no objects")
        sounds = client.parse(f"{name}/AreaAmbienceData.txt", areas.read_sounds, "it has no sounds")
        self.objects += objects[0] if objects else ()
        self.sounds += sounds[0] if sounds else ()
        if skipped := sum(found[1] for found in (objects, sounds) if found):
            self._report.note(client.folder / name, f"its lists skip {skipped} of their numbers")
        if max(len(self.objects), len(self.sounds)) > areas.MAX_OBJECTS:
            raise EverwhenError(
                f"With {client.folder / name}, the map passes the limit of "
                f"{areas.MAX_OBJECTS:,} objects or sounds."
            )

    def _read_tiles(self, name: str, part: tuple[slice, slice]) -> None:
        client = self._client
        tiles = client.parse(f"{name}/tile.raw", grids.read_tiles, "its ground is plain")
        if tiles is not None:
            self.ground[part] = tiles[1:-1, 1:-1]
            layers = np.count_nonzero(np.bincount(self.ground[part].ravel())[1:])
            self._report.most_layers = max(self._report.most_layers, int(layers))
        found = client.parse(f"{name}/attr.atr", grids.read_attributes, "nothing there is blocked")
        self.attributes[part] = 0
        if found is not None:
            for theirs, ours in ((grids.BLOCKED, BLOCKED), (grids.WATER, WATER)):
                self.attributes[part][found & theirs > 0] |= ours
            self._report.blocked_tiles += int(np.count_nonzero(found & grids.BLOCKED))

    def _read_water(self, name: str, part: tuple[slice, slice]) -> None:
        if water := self._client.parse(f"{name}/water.wtr", grids.read_water, "the chunk is dry"):
            self.water[part] = np.clip(water.levels, 0, 2**16 - 1)
            self._report.water_cells += int(np.count_nonzero(water.levels >= 0))
            if water.strays:
                self._report.note(
                    self._client.folder / name / "water.wtr",
                    f"{water.strays:,} cells name a layer beyond its {water.layers}; they are dry",
                )


def _part(column: int, row: int, side: int, overlap: int = 0) -> tuple[slice, slice]:
    return (
        slice(row * side, (row + 1) * side + overlap),
        slice(column * side, (column + 1) * side + overlap),
    )
