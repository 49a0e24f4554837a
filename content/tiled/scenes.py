"""A Tiled map as the JSON of a scene file, which is then read like any other."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import floor, inf
from pathlib import PurePosixPath
from typing import Any

from attrs import evolve
from pytiled_parser import Color, Layer, LayerGroup, ObjectLayer, Properties, TileLayer
from pytiled_parser.tiled_object import Polygon, Polyline, Tile, TiledObject

from content.files import SceneFile
from content.invalid import Invalid, quote
from content.json_text import parse_json
from content.problems import Spot
from content.shelf import MAX_PACK_CELLS
from content.tiled.reading import Drawing, as_tiled_writes
from domain.shapes import MAX_LIST
from domain.space.look import SceneLook

_SOLID = ("collision", "collides", "solid")
_CLASSES = {
    "anchor": "anchor", "anchors": "anchor", "entity": "entity", "entities": "entity",
    "portal": "portal", "portals": "portal", "prop": "prop", "props": "prop",
    "wall": "wall", "walls": "wall", "collision": "wall",
}  # fmt: skip
_MOST_COVERED = {"portal": MAX_LIST, "wall": MAX_PACK_CELLS}
_WITHOUT_FLIPS = 2**28 - 1

_Box = tuple[int, int, int, int]
"""Left, top, width and height, in cells."""


def as_scene(spot: Spot, drawing: Drawing) -> SceneFile | None:
    known, builder = len(spot.problems), _Builder(spot, drawing)
    with as_tiled_writes():
        builder.add(drawing.layers, 0, 0)
        value = builder.scene()
    whole = len(spot.problems) == known
    scene = spot.read(value, SceneFile)
    return scene if whole else None


def added_to(host_spot: Spot, host: SceneFile, spot: Spot, drawn: SceneFile) -> SceneFile:
    """A scene file, followed by what is drawn on its map."""
    origins = spot.notes.origins
    own, look = host.look or SceneLook(), drawn.look or SceneLook()
    for name in drawn.anchors:
        at = spot.at("anchors", name)
        if at.require(name not in host.anchors, f"the anchor is in {host_spot.file} too"):
            origins[host_spot.file, ("anchors", name)] = at.origin()
    for path, before, added in (
        (("entities",), host.entities, drawn.entities),
        (("look", "props"), own.props, look.props),
    ):
        for n in range(len(added)):
            origins[host_spot.file, (*path, len(before) + n)] = spot.at(*path, n).origin()
    both = SceneLook(
        theme=own.theme or look.theme, shore=own.shore or look.shore, props=own.props + look.props
    )
    return evolve(
        host,
        anchors={**drawn.anchors, **host.anchors},
        entities=host.entities + drawn.entities,
        look=both if host.look or drawn.look else None,
    )


def _is_solid(properties: Properties | None) -> bool:
    return any(
        name.lower() in _SOLID and value is True for name, value in (properties or {}).items()
    )


def _keys(spot: Spot, properties: Properties | None) -> dict[str, Any]:
    """`look.kind` is `kind` within `look`, and a text that opens with [ or { is JSON."""
    keys: dict[str, Any] = {}
    for name, given in (properties or {}).items():
        value: Any = given
        if isinstance(given, Color):
            value = "#{:02x}{:02x}{:02x}".format(*given)
        elif isinstance(given, str) and given.startswith(("[", "{")) and name != "name":
            try:
                value = parse_json(given)
            except Invalid as error:
                spot.at(name).fault(str(error))
                continue
        *outer, last = name.split(".")
        holder = keys
        for key in outer:
            holder = holder.setdefault(key, {})
        holder[last] = value
    return keys


class _Builder:
    def __init__(self, spot: Spot, drawing: Drawing) -> None:
        self._spot, self._drawing = spot, drawing
        self._rows = [bytearray(b"." * drawing.width) for _ in range(drawing.height)]
        self._solid_tiles = {
            tileset.firstgid + tile.id
            for tileset in drawing.tilesets
            for tile in (tileset.tiles or {}).values()
            if _is_solid(tile.properties)
        }
        self._anchors: dict[str, list[int]] = {}
        self._entities: list[dict[str, Any]] = []
        self._props: list[dict[str, Any]] = []
        self._covered = Counter[str]()

    def scene(self) -> dict[str, Any]:
        drawing, stem = self._drawing, PurePosixPath(self._spot.file).stem
        given = drawing.properties
        map_ = {"width": drawing.width, "height": drawing.height, "floorTile": 0, "wallTile": 0}
        look = {key: given[key] for key in ("theme", "shore") if key in given}
        return {
            "schema_version": "1.0",
            "content_version": "tiled",
            "id": given.get("id", stem),
            "name": given.get("name", stem),
            "map": {
                **map_,
                "collision": [row.decode() for row in self._rows],
                "playerScale": given.get("playerScale", 1),
            },
            "anchors": self._anchors,
            "entities": self._entities,
            **({"look": {**look, "props": self._props}} if look or self._props else {}),
        }

    def add(self, layers: Iterable[Layer], dx: float, dy: float) -> None:
        for layer in layers:
            x, y = dx + layer.offset.x, dy + layer.offset.y
            if isinstance(layer, LayerGroup):
                self.add(layer.layers or (), x, y)
            elif isinstance(layer, TileLayer):
                self._add_tiles(layer)
            elif isinstance(layer, ObjectLayer):
                for thing in layer.tiled_objects:
                    self._add_object(thing, layer, x, y)

    def _add_tiles(self, layer: TileLayer) -> None:
        data, (width, height, *_) = layer.data or [], self._drawing
        if not self._spot.at(f"layer {quote(layer.name)}").require(
            len(data) == height and all(len(row) == width for row in data),
            f"its data is not the map's {width * height:,} tiles",
        ):
            return
        all_solid = layer.name.strip().lower() == "collision" or _is_solid(layer.properties)
        if all_solid or self._solid_tiles:
            for row, tiles in zip(self._rows, data, strict=True):
                for x, tile in enumerate(tiles):
                    if tile and (all_solid or tile & _WITHOUT_FLIPS in self._solid_tiles):
                        row[x] = ord("#")

    def _add_object(self, thing: TiledObject, layer: Layer, dx: float, dy: float) -> None:
        at = self._spot.at(f"object {thing.id}" + f" {quote(thing.name)}" * bool(thing.name))
        kind = _CLASSES.get((thing.class_ or layer.name).strip().lower())
        if kind is None:
            if thing.class_:
                hint = at.hint(thing.class_, _CLASSES)
                at.warn(f"objects of the class {quote(thing.class_)} are left out{hint}")
            return
        box = self._box(at, thing, dx, dy)
        if box is None or not at.require(thing.name or kind == "wall", f"this {kind} needs a name"):
            return
        x, y, width, height = box
        self._covered[kind] += width * height
        if self._covered[kind] > _MOST_COVERED.get(kind, inf):
            raise Invalid([(at.path, f"the {kind}s cover over {_MOST_COVERED[kind]:,} cells")])
        middle = [x + (width - 1) // 2, y + (height - 1) // 2]
        if kind == "wall":
            for row in self._rows[y : y + height]:
                row[x : x + width] = b"#" * width
        elif kind == "anchor":
            at.require(thing.name not in self._anchors, "another anchor has this name")
            self._anchors[thing.name] = middle
            self._came_from(at, "anchors", thing.name)
        elif kind == "prop":
            self._came_from(at, "look", "props", len(self._props))
            prop = {"kind": thing.name, "tile": [x, y], "size": [width, height]}
            self._props.append(prop | _keys(at, thing.properties))
        else:
            self._came_from(at, "entities", len(self._entities))
            keys = _keys(at, thing.properties)
            if kind == "portal":
                keys = _portal(thing.name, box, keys)
            self._entities.append({"id": thing.name, "position": middle} | keys)

    def _box(self, at: Spot, thing: TiledObject, dx: float, dy: float) -> _Box | None:
        """The cells whose centres it covers; for a point or a small shape, the cell it is in."""
        upright = not (isinstance(thing, Polygon | Polyline) or thing.rotation % 360)
        if not at.require(upright, "draw it as a point, or a rectangle that is not rotated"):
            return None
        drawing, (x, y), (width, height) = self._drawing, thing.coordinates, thing.size
        top = y - height if isinstance(thing, Tile) else y
        left, columns = _span(x + dx, width, drawing.tile_size[0])
        first, rows = _span(top + dy, height, drawing.tile_size[1])
        inside = 0 <= left <= drawing.width - columns and 0 <= first <= drawing.height - rows
        cause = f"it is not inside the {drawing.width}×{drawing.height} map"
        return (left, first, columns, rows) if at.require(inside, cause) else None

    def _came_from(self, at: Spot, *path: str | int) -> None:
        at.notes.origins[at.file, path] = at.file, at.path


def _portal(name: str, box: _Box, keys: dict[str, Any]) -> dict[str, Any]:
    place = {key: keys.pop(key) for key in ("scene", "anchor") if key in keys}
    portal: dict[str, Any] = {"name": name, "character": "door", "portal": place}
    if box[2:] != (1, 1):
        portal["portalTiles"] = list(_cells(box))
    return portal | keys


def _span(start: float, length: float, cell: int) -> tuple[int, int]:
    first, end = floor(start / cell + 0.5), floor((start + length) / cell + 0.5)
    return (first, end - first) if end > first else (floor((start + length / 2) / cell), 1)


def _cells(box: _Box) -> Iterator[list[int]]:
    x, y, width, height = box
    return ([x + dx, y + dy] for dy in range(height) for dx in range(width))
