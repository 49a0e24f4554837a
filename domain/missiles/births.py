"""Adding missiles to the volley of the present pulse."""

from base64 import b64encode
from struct import Struct

from attrs import evolve

from domain.chance import draw
from domain.draft import Draft
from domain.missiles.cells import AIRSPACE, PULSE_MS, Airspace, Shot, Volley, volley_key
from domain.missiles.definitions import MAX_LIVE
from domain.shapes import Tile

STREAM = "missiles"
MAX_PIERCES = 4
MAX_AIM = 2**15 - 1

FIELDS = (
    ("shot", "H"), ("caster", "H"), ("x", "i"), ("y", "i"), ("a", "h"), ("b", "h"), ("extra", "H"),
)  # fmt: skip
"""A birth has its cell, the offset of its aim, and its pierces. A flash has its cell, its place in
that in 256ths, and whether it is a missile's ending. At 18 bytes, records join in base 64."""
RECORD_CHARACTERS = 24
_pack = Struct("<" + "".join(code for _, code in FIELDS)).pack


class Births:
    """Those of one scene. Nothing is written until `close`."""

    def __init__(self, draft: Draft, scene: str) -> None:
        self._draft, self._scene, self._pulse = draft, scene, draft.now // PULSE_MS
        self._volley: Volley = draft.get(volley_key(scene, self._pulse)) or Volley()
        self._shots = {shot: n for n, shot in enumerate(self._volley.shots)}
        self._casters = {caster: n for n, caster in enumerate(self._volley.casters)}
        self._room = MAX_LIVE - (airspace.live if (airspace := draft.get(AIRSPACE)) else 0)
        self._born: list[bytes] = []
        self._flashes: list[bytes] = []
        self._lost = 0

    def add(self, shot: Shot, caster: str, cell: Tile, aim: Tile = (0, 0)) -> None:
        """`aim` is in cells from `cell`."""
        if len(self._born) >= self._room:
            self._lost += 1
            return
        pierces, shots, casters = 0, self._shots, self._casters
        if shot.pierce and self._draft.content.spellbook.missiles[shot.missile].pierces == "yes":
            while pierces < MAX_PIERCES and draw(self._draft, STREAM, 100) < shot.pierce:
                pierces += 1
        whose = shots.setdefault(shot, len(shots)), casters.setdefault(caster, len(casters))
        self._born.append(_pack(*whose, *cell, *aim, pierces))

    def flash(self, shot: Shot, x: int, y: int, *, ending: bool = False) -> None:
        number = self._shots.setdefault(shot, len(self._shots))
        self._flashes.append(_pack(number, 0, x >> 16, y >> 16, x >> 8 & 255, y >> 8 & 255, ending))

    def close(self) -> None:
        draft, scene, pulse = self._draft, self._scene, self._pulse
        if self._lost:
            draft.report("missiles.capped", lost=self._lost)
        if not (self._born or self._flashes):
            return
        draft[volley_key(scene, pulse)] = Volley(
            tuple(self._shots),
            tuple(self._casters),
            self._volley.born + b64encode(b"".join(self._born)).decode(),
            self._volley.flashes + b64encode(b"".join(self._flashes)).decode(),
        )
        airspace: Airspace = draft.get(AIRSPACE) or Airspace(pulse)
        volleys = dict(airspace.volleys)
        if (pulses := volleys.get(scene, ()))[-1:] != (pulse,):
            volleys[scene] = (*pulses, pulse)
        live = airspace.live + len(self._born)
        draft[AIRSPACE] = evolve(airspace, live=live, volleys=tuple(volleys.items()))
