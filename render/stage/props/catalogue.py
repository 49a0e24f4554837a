"""Every kind of model, and which kind an image's name suggests."""

from collections.abc import Callable
from typing import NamedTuple

from render.stage.mesh import Mesh
from render.stage.props import furniture as f
from render.stage.props import homes, landmarks, nature, small, town, trades, works, yards
from render.stage.props.piece import Piece
from render.stage.themes import words


class Kind(NamedTuple):
    build: Callable[[Mesh, Piece], None]
    width: float
    """Its usual size, in metres."""
    depth: float
    height: float
    synonyms: str = ""
    holds: bool = False
    """Small things may stand on its top."""
    small: bool = False
    """It may stand on another."""


def _small(build: Callable[[Mesh, Piece], None], height: float, synonyms: str = "") -> Kind:
    return Kind(build, 0.3, 0.3, height, synonyms, small=True)


_PICTURED = {
    "rug": Kind(f.rug, 2, 1.4, 0, "carpet doormat"),
    "bed": Kind(f.bed, 1.2, 2.1, 0.55, "cot bunk", holds=True),
    "table": Kind(f.table, 1.3, 1, f.TABLE_TOP, "nightstand", holds=True),
    "desk": Kind(f.desk, 1.6, 0.9, f.TABLE_TOP, "vanity", holds=True),
    "workbench": Kind(f.workbench, 1.9, 0.9, f.COUNTER_TOP, "anvil", holds=True),
    "counter": Kind(f.counter, 1.9, 0.8, f.COUNTER_TOP, "bar", holds=True),
    "sink": Kind(f.sink, 1.2, 0.8, f.COUNTER_TOP, "basin", holds=True),
    "stove": Kind(f.stove, 1.2, 0.8, f.COUNTER_TOP, "oven cooker", holds=True),
    "chair": Kind(f.chair, 0.7, 0.6, 1, "seat throne"),
    "stool": Kind(f.stool, 0.6, 0.6, 0.5, "step"),
    "sofa": Kind(f.sofa, 2, 0.8, 0.9, "couch armchair"),
    "bench": Kind(f.bench, 1.7, 0.6, 0.9, "pew"),
    "cabinet": Kind(f.cabinet, 1.3, 0.7, 1.25, "cupboard dresser drawers", holds=True),
    "bookshelf": Kind(f.bookshelf, 1.5, 0.55, f.CASE_TOP, "bookcase", holds=True),
    "shelves": Kind(f.shelves, 1.3, 0.55, f.CASE_TOP, "shelf rack pantry", holds=True),
    "locker": Kind(f.locker, 1.1, 0.7, f.CASE_TOP, "fridge wardrobe safe", holds=True),
    "crate": Kind(f.crate, 0.8, 0.8, 0.8, "box", small=True),
    "barrel": Kind(f.barrel, 0.8, 0.8, 1, "bin keg cask drum"),
    "chest": Kind(f.chest, 0.9, 0.6, f.CHEST_TOP, "case trunk toolbox", holds=True, small=True),
    "plant": Kind(small.plant, 0.8, 0.8, 1.3, "planter vine fern flower flowers", small=True),
    "lamp": Kind(f.lamp, 0.7, 0.7, 1.6, "lantern light", small=True),
    "terminal": Kind(f.terminal, 0.9, 0.7, 1.65, "console panel kiosk computer"),
    "machine": Kind(f.machine, 1.7, 1, 3, "cooler boiler tank generator engine"),
    "pedestal": Kind(f.pedestal, 0.9, 0.8, 1.4, "altar plinth"),
    "statue": Kind(f.statue, 0.9, 0.8, 2.1, "bust pillar column"),
    "fireplace": Kind(f.fireplace, 2, 0.8, 3.1, "hearth forge"),
    "clock": Kind(f.clock, 0.8, 0.5, 2.3, small=True),
    "clockwork": Kind(f.clockwork, 4, 1.5, 3.1, "gears"),
    "bell": Kind(f.bell, 1.8, 1.5, 2.1),
    "tree": Kind(nature.tree, 1.2, 1.2, 3, "oak"),
    "pine": Kind(nature.pine, 1.2, 1.2, 3.5, "fir"),
    "bush": Kind(nature.bush, 1.3, 0.9, 0.8, "hedge shrub"),
    "rock": Kind(nature.rock, 1, 1, 0.6, "boulder stone"),
    "lamppost": Kind(town.lamppost, 0.7, 0.7, 3, "streetlight"),
    "fountain": Kind(town.fountain, 2.4, 2.4, 1.9, "well"),
    "stall": Kind(town.stall, 2.4, 1.5, 2.5, "booth"),
    "fence": Kind(town.fence, 2.5, 0.4, 0.9, "railing"),
    "sign": Kind(small.sign, 0.6, 0.3, 1.35, "tag notice poster plaque"),
    "books": _small(small.books, 0.2, "book ledger"),
    "papers": _small(small.papers, 0.05, "paper note letter map mat cloth picture keyboard board"),
    "cup": _small(small.cup, 0.15, "cups mug bowl plates pot pan tray holder"),
    "bottle": _small(small.bottle, 0.3, "vial jar ink inkwell pens potion"),
    "tool": _small(small.tool, 0.05, "wrench driver pliers hammer knife key gear"),
    "crystal": _small(small.crystal, 0.45, "gem orb relic"),
    "hourglass": _small(small.hourglass, 0.55),
    "monitor": _small(small.monitor, 0.5, "screen device"),
}
"""The kinds that an image's name can choose. The rest come only from a `look`."""
BUILDINGS = {
    "house": Kind(homes.house, 7, 7, 8),
    "shop": Kind(homes.shop, 7, 7, 8),
    "inn": Kind(homes.inn, 7, 7, 11),
    "cottage": Kind(homes.cottage, 7, 7, 6.5),
    "lodge": Kind(homes.lodge, 7, 7, 6.5),
    "cabin": Kind(homes.cabin, 7, 7, 6.5),
    "townhouse": Kind(homes.townhouse, 7, 7, 10.5),
    "bakery": Kind(homes.bakery, 7, 7, 8),
    "apothecary": Kind(homes.apothecary, 7, 7, 9),
    "smithy": Kind(works.smithy, 7, 7, 6),
    "barn": Kind(works.barn, 7, 7, 7.5),
    "warehouse": Kind(works.warehouse, 7, 7, 10),
    "boathouse": Kind(works.boathouse, 7, 7, 6.5),
    "windmill": Kind(works.windmill, 7, 7, 11),
    "tower": Kind(landmarks.tower, 7, 7, 15.5),
    "chapel": Kind(landmarks.chapel, 7, 7, 11),
    "townhall": Kind(landmarks.townhall, 7, 7, 10),
    "observatory": Kind(landmarks.observatory, 7, 7, 9.5),
    "watchtower": Kind(landmarks.watchtower, 7, 7, 11),
    "lighthouse": Kind(landmarks.lighthouse, 7, 7, 14),
}
KINDS = {
    **_PICTURED,
    **BUILDINGS,
    "boat": Kind(town.boat, 3.5, 1.8, 0.3),
    "paving": Kind(town.paving, 2, 2, 0),
    "jetty": Kind(town.jetty, 4, 2, 0),
    "quay": Kind(town.quay, 6, 2, 0),
    "flowers": Kind(nature.flowers, 2, 2, 0),
    "gate": Kind(landmarks.gate, 5, 1, 5.4),
    "anvil": Kind(trades.anvil, 0.9, 0.9, 0.8),
    "forge": Kind(trades.forge, 2, 1, 3.1),
    "oven": Kind(trades.oven, 2, 1, 3.1),
    "loaves": Kind(trades.loaves, 1.4, 0.7, 1.6),
    "cauldron": Kind(trades.cauldron, 0.9, 0.9, 0.9),
    "rack": Kind(trades.rack, 1.4, 0.6, 1.9),
    "mannequin": Kind(trades.mannequin, 0.7, 0.7, 1.9),
    "loom": Kind(trades.loom, 1.4, 0.8, 1.9),
    "sacks": Kind(trades.sacks, 1, 1, 0.8),
    "hay": Kind(trades.hay, 1, 1, 1),
    "millstone": Kind(trades.millstone, 2, 2, 3),
    "altar": Kind(trades.altar, 2, 0.9, 1.8),
    "telescope": Kind(trades.telescope, 0.9, 0.9, 1.7),
    "nets": Kind(trades.nets, 2, 0.5, 1.9),
    "well": Kind(yards.well, 2, 2, 2.8),
    "wall": Kind(yards.wall, 3, 0.7, 1.5),
    "crops": Kind(yards.crops, 3, 3, 0.6),
    "haystack": Kind(yards.haystack, 2, 2, 2.4),
    "cart": Kind(yards.cart, 3, 1.6, 1.5),
    "logs": Kind(yards.logs, 1.4, 0.9, 0.9),
    "washing": Kind(yards.washing, 3, 0.5, 2),
    "grave": Kind(yards.grave, 0.8, 0.9, 1),
    "signpost": Kind(yards.signpost, 0.9, 0.9, 2.3),
    "sundial": Kind(yards.sundial, 0.9, 0.9, 1.2),
}

_NAMED = {word: name for name, kind in _PICTURED.items() for word in (name, *kind.synonyms.split())}
_LEADING = ("chair", "sink")
"""`chair-desk` is the desk's chair, though `desk-lamp` is the desk's lamp."""


def kind_named(image: str) -> str | None:
    """The kind of the last word of an image's file name that names one."""
    found = [_NAMED[word] for word in words(image.rpartition("/")[2]) if word in _NAMED]
    if not found:
        return None
    return found[0] if found[0] in _LEADING else found[-1]
