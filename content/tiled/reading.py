"""Tiled's XML and JSON maps into pytiled-parser's layers and tilesets.

The library's own entry point opens files and inflates without limit. So files are fetched from
the shelf and layers are inflated here, and its parsers get no folder in which to look for more.
"""

import base64
import posixpath
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError

import zstandard
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from pytiled_parser import Layer, Properties, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import properties as xml_properties
from pytiled_parser.parsers.tmx import tileset as xml_tileset

from content.invalid import Invalid, quote
from content.json_text import parse_json
from content.problems import Spot
from content.shelf import Shelf
from domain.shapes import MAX_MAP_SIDE

_UTF_8 = "utf-8"
_LAYER_TAGS = ("layer", "objectgroup", "group")
_TILE_BYTES = 4


class Drawing(NamedTuple):
    width: int
    height: int
    tile_size: tuple[int, int]
    """In pixels."""
    properties: Properties
    tilesets: list[Tileset]
    layers: list[Layer]


def _refusal(cause: str, place: str = "") -> Invalid:
    return Invalid([((place,) if place else (), cause)])


@contextmanager
def as_tiled_writes() -> Iterator[None]:
    """The library checks nothing, so a misshapen file shows only by what it raises."""
    try:
        yield
    except KeyError as error:
        raise _refusal(f"not as Tiled saves it: {quote(error.args[0])} is missing") from None
    except RecursionError:
        raise _refusal("the layers are nested too deeply") from None
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise _refusal(f"not as Tiled saves it ({str(error)[:100]})") from None


def read_drawing(shelf: Shelf, spot: Spot, value: bytes | dict[str, Any]) -> Drawing | None:
    """`value` is XML, or parsed JSON. None if a tileset is at fault."""
    with as_tiled_writes():
        root = _xml(value, "map") if isinstance(value, bytes) else value
        head = root.attrib if isinstance(root, Element) else root
        width, height = _size(head)
        tile_size = int(head["tilewidth"]), int(head["tileheight"])
        if min(tile_size) < 1:
            raise _refusal("a tile is at least one pixel wide and high")
        cells = _Cells(shelf, spot, width * height)
        if isinstance(root, Element):
            listed: list[Any] = root.findall("tileset")
            own = root.find("properties")
            properties = {} if own is None else xml_properties.parse(own)
            layers = _xml_layers(root, cells)
        else:
            listed, properties = root["tilesets"], json_properties.parse(root.get("properties", []))
            layers = [json_layer.parse(x, _UTF_8) for x in _json_layers(root["layers"], cells)]
        tilesets = [_tileset(shelf, spot, entry) for entry in listed]
    found = [tileset for tileset in tilesets if tileset]
    whole = len(found) == len(tilesets)
    return Drawing(width, height, tile_size, properties, found, layers) if whole else None


def _xml(data: bytes, tag: str) -> Element:
    try:
        root: Element = fromstring(data)
    except DefusedXmlException:
        raise _refusal("XML entities are not allowed, and Tiled writes none") from None
    except ParseError as error:
        raise _refusal(f"not XML: {error}") from None
    if root.tag != tag:
        raise _refusal(f"expected a Tiled <{tag}>, got {quote(root.tag)}")
    return root


def _size(head: dict[str, Any]) -> tuple[int, int]:
    if head.get("infinite") in (True, "1"):
        raise _refusal('the map is infinite; in Tiled, untick "Infinite" in Map Properties')
    if head["orientation"] != "orthogonal":
        raise _refusal(f"the map is {quote(head['orientation'])}; only orthogonal maps load")
    width, height = int(head["width"]), int(head["height"])
    if not 5 <= min(width, height) <= max(width, height) <= MAX_MAP_SIDE:
        raise _refusal(f"the map is {width}×{height}; a side is 5 to {MAX_MAP_SIDE:,} cells")
    return width, height


class _Cells(NamedTuple):
    """Decodes tile layers, each of which must have `area` tiles."""

    shelf: Shelf
    spot: Spot
    area: int

    def decoded(self, name: object, text: str, compression: str | None) -> list[int]:
        place, size = f"layer {quote(name)}", self.area * _TILE_BYTES
        self.shelf.spend(self.spot.at(place), size=size)
        try:
            data = base64.b64decode(text)
            if compression in ("zlib", "gzip"):
                data = zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(data, size + 1)
            elif compression == "zstd":
                data = zstandard.ZstdDecompressor().stream_reader(data).read(size + 1)
            elif compression:
                raise _refusal(f"unknown compression {quote(compression)}", place)
        except (ValueError, zlib.error, zstandard.ZstdError):
            raise _refusal("its data is damaged", place) from None
        if len(data) != size:
            raise _refusal(f"its data is not the map's {self.area:,} tiles", place)
        return list(struct.unpack(f"<{self.area}I", data))


def _refuse_template(attributes: Any) -> None:
    if attributes.get("template"):
        cause = 'templates are not read; in Tiled, choose "Detach" for this object'
        raise _refusal(cause, f"object {attributes.get('id')}")


def _xml_layers(root: Element, cells: _Cells) -> list[Layer]:
    for thing in root.iter("object"):
        _refuse_template(thing)
    for layer in root.iter("layer"):
        for data in layer.findall("data"):
            if data.get("encoding") == "csv":
                continue
            tiles: list[Any] = [tile.get("gid", 0) for tile in data.findall("tile")]
            if data.get("encoding"):
                tiles = cells.decoded(layer.get("name"), data.text or "", data.get("compression"))
            data.attrib, data.text = {"encoding": "csv"}, ",".join(map(str, tiles))
    return [xml_layer.parse(child, _UTF_8) for child in root if child.tag in _LAYER_TAGS]


def _json_layers(layers: list[Any], cells: _Cells) -> list[Any]:
    for layer in layers:
        for thing in layer.get("objects", ()):
            _refuse_template(thing)
        if layer.pop("encoding", "csv") != "csv":
            layer["data"] = cells.decoded(layer["name"], layer["data"], layer.get("compression"))
        layer["layers"] = _json_layers(layer.get("layers", []), cells)
    return [layer for layer in layers if layer["type"] != "imagelayer"]


def _tileset(shelf: Shelf, spot: Spot, entry: Any) -> Tileset | None:
    first, source = int(entry.get("firstgid")), entry.get("source")
    if source is None:
        return _parsed_tileset(entry, first)
    at = spot.at(f"tileset {quote(source)}")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(spot.file), source))
    if re.match(r"/|\.\.(/|$)", path) or re.search(r"[\\:\x00-\x1f\ud800-\udfff]", source):
        at.fault("the path leads out of the pack; keep the tileset inside it")
    elif path == spot.file:
        at.fault("a map cannot be its own tileset: that is a cycle")
    elif at.require(path.endswith((".tsx", ".tsj", ".json")), "expected a .tsx, .tsj or .json"):
        return shelf.open(at, path, "tileset", partial(_tileset_file, first))
    return None


def _tileset_file(first: int, spot: Spot, data: bytes) -> Tileset:
    with as_tiled_writes():
        entry = _xml(data, "tileset") if spot.file.endswith(".tsx") else parse_json(data)
        if source := entry.get("source"):
            raise _refusal(f"a tileset file cannot refer on to {quote(source)}, as a cycle would")
        return _parsed_tileset(entry, first)


def _parsed_tileset(entry: Any, first: int) -> Tileset:
    if isinstance(entry, Element):
        return xml_tileset.parse(entry, first, _UTF_8)
    return json_tileset.parse(entry, first, _UTF_8)
