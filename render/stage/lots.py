"""A town's props in parts that can be built and hidden one at a time."""

from typing import NamedTuple

from domain.space.look import Prop
from render.stage.mesh import Mesh
from render.stage.paint import Vector
from render.stage.props.catalogue import BUILDINGS, KINDS
from render.stage.site import Site

_BLOCK = 16
"""Cells a side, of the squares by which low props are grouped."""
TREE_PROPS = ("tree", "pine")
"""They are in no lot: the land draws them as it does its own."""
_OVERHANG = 0.7


class Lot(NamedTuple):
    """A building, or the low props of one block."""

    props: tuple[Prop, ...]
    low: Vector
    high: Vector
    solid: bool
    """A camera should stay out of it."""

    @property
    def runs_when(self) -> str:
        """The variable that runs the hands at the mesh's marks."""
        return self.props[0].runs_when or ""


def lots(site: Site) -> list[Lot]:
    """Takes the props' cells, and builds nothing."""
    groups: dict[object, list[Prop]] = {}
    for prop in site.scene.look.props if site.scene.look else ():
        site.take_prop(prop)
        if prop.kind in TREE_PROPS:
            continue
        block = prop.tile[0] // _BLOCK, prop.tile[1] // _BLOCK
        groups.setdefault(prop if _is_tall(prop) else block, []).append(prop)
    return [_lot(site, props) for props in groups.values()]


def build_lot(site: Site, lot: Lot) -> Mesh:
    mesh = Mesh()
    for prop in lot.props:
        site.build_prop(mesh, prop)
    return mesh


def _is_tall(prop: Prop) -> bool:
    return KINDS[prop.kind].height > 4


def _lot(site: Site, props: list[Prop]) -> Lot:
    left, top = (min(prop.tile[i] for prop in props) * site.cell for i in (0, 1))
    right, bottom = (max(prop.tile[i] + prop.size[i] for prop in props) * site.cell for i in (0, 1))
    first, height = props[0], max(KINDS[prop.kind].height for prop in props)
    low = left - _OVERHANG, -bottom - _OVERHANG, 0.0
    high = right + _OVERHANG, _OVERHANG - top, max(height, 0.5)
    return Lot(tuple(props), low, high, first.kind in BUILDINGS)
