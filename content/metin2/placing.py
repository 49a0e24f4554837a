"""A map's objects and sounds at their places, with the walls and floors that they bring."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from attrs import evolve

from content.metin2 import footing, units
from content.metin2.areas import Placement, SoundSpot
from content.metin2.cargo import Cargo
from content.metin2.catalogue import Catalogue, Entry
from content.metin2.client import Client
from content.metin2.files import BadFile
from content.metin2.footing import Points
from content.metin2.properties import Property
from domain.land.survey import WALL, Survey
from domain.land.survey_definitions import MAX_FLOORS, Floor, is_modest
from domain.space.cells import UNIT

_SOUNDS = (".wav", ".ogg", ".mp3")
_LARGEST_FOOTPRINT = 60
"""Metres. A larger model is a place, in which one may well start."""
_TRUNK = np.array([(0, 0, 1.0)])


class Placer:
    """It closes tiles in the survey's attributes as it goes."""

    def __init__(self, client: Client, survey: Survey, datum: float) -> None:
        """`datum` is in the client's centimetres."""
        self._client, self._report, self._datum = client, client.report, datum
        self.survey = survey
        self.look: dict[str, list[dict[str, Any]]] = {"models": [], "effects": []}
        self.trees: list[dict[str, Any]] = []
        self.built_on = np.zeros(survey.attributes.shape, bool)

    def place(
        self, objects: Sequence[Placement], properties: Mapping[int, Property], catalogue: Catalogue
    ) -> None:
        by_id: dict[int, list[Placement]] = {}
        for one in objects:
            by_id.setdefault(one.property_id, []).append(one)
        floors, walled = list[Floor](), list[tuple[Points, list[Placement]]]()
        for id_, some in by_id.items():
            kind = properties[id_].kind if id_ in properties else "unknown"
            if kind == "ambience":
                self._report.note(
                    f"property {id_}", "it is a sound with no range; a marker stands in"
                )
            elif kind == "unknown":
                self._report.lacks(f"property {id_}", f"a marker stands in ({len(some):,} placed)")
            entry = catalogue.entries.get(id_) or catalogue.marker(
                "id unknown" if kind == "unknown" else "stand-in"
            )
            self._report.count(kind, entry.outcome, len(some))
            if kind == "tree":
                some = [one._replace(angles=(0, 0, 0)) for one in some]
                walled.append((_TRUNK, some))
            self._show(entry, some, catalogue)
            if entry.bulk:
                floors += self._floors(entry.bulk.floors * units.METRES, some, len(floors))
                walled.append((footing.wall_triangles(entry.bulk), some))
        self.survey = evolve(self.survey, plan=evolve(self.survey.plan, floors=tuple(floors)))
        standing = _Standing(self.survey)
        for shape, some in walled:
            points = shape if shape is _TRUNK else footing.wall_points(shape)
            for one in some:
                standing.close(self._moved(points, one))

    def sounds(
        self, spots: Sequence[SoundSpot], properties: Mapping[int, Property], cargo: Cargo
    ) -> list[dict[str, Any]]:
        self._report.sounds = len(spots)
        sounds, files = [], dict[int, dict[str, str]]()
        for spot in spots:
            found = properties.get(spot.property_id)
            if not found:
                self._report.lacks(f"property {spot.property_id}", "its sound is left out")
            elif found.kind != "ambience":
                self._report.note(f"property {found.id}", "it is no sound, and is left out as one")
            else:
                if found.id not in files:
                    files[found.id] = self._sound_file(found.file, cargo)
                inner = found.inner if spot.inner is None else spot.inner
                sounds.append(
                    files[found.id]
                    | {
                        "at": self._tiles(spot.at).tolist(),
                        "range": units.metres(spot.range),
                        "inner": inner if 0 < inner < 1 else 1,
                        "play": found.play,
                        "interval": min(abs(found.interval), 86_400),
                        "variation": min(abs(found.interval_variation), 86_400),
                    }
                )
        return sounds

    def _sound_file(self, name: str, cargo: Cargo) -> dict[str, str]:
        client = self._client
        if not (path := client.resolver.find(name, client.folder)):
            self._report.lacks(name, "the sound is placed, and silent")
            return {}
        try:
            if (suffix := path.suffix.lower()) not in _SOUNDS:
                raise BadFile(str(path), f"it is not one of {', '.join(_SOUNDS)}")
            return {"file": cargo.add_by_content("sounds", client.read(path).data, suffix)}
        except BadFile as fault:
            self._report.note(fault.name, f"{fault.cause}; the sound is placed, and silent")
            return {}

    def _tiles(self, at: units.Vector) -> Points:
        return units.to_tiles(units.to_stage(at, self._datum))

    def _moved(self, points: Points, one: Placement) -> Points:
        """From a model's metres to tiles."""
        return units.to_tiles(points @ units.rotation(*one.angles).T) + self._tiles(one.at)

    def _show(self, entry: Entry, some: Sequence[Placement], catalogue: Catalogue) -> None:
        for one in some:
            x, y, z = self._tiles(one.at).tolist()
            if entry.tree:
                self.trees.append(entry.tree | {"at": [x, y, z]})
                continue
            facing, lean = units.facing_and_lean(*one.angles)
            placed = {"id": entry.id, "at": [x, y], "z": z, "facing": facing}
            self.look["effects" if entry.is_effect else "models"].append(
                placed | ({"lean": lean} if any(lean) else {})
            )
            if not entry.is_effect:
                box = np.array(catalogue.models[entry.id]["box"])
                corners = self._moved(np.stack(np.meshgrid(*box.T), axis=3).reshape(-1, 3), one)
                if np.ptp(corners[:, :2], axis=0).max() < _LARGEST_FOOTPRINT:
                    (left, top, _), (right, bottom, _) = (
                        edge.clip(0).astype(int) for edge in (corners.min(0), corners.max(0) + 1)
                    )
                    self.built_on[top:bottom, left:right] = True

    def _floors(self, faces: Points, some: Sequence[Placement], count: int) -> Iterator[Floor]:
        for one in some if len(faces) else ():
            for a, b, c in np.rint(self._moved(faces, one) * 100).astype(int).tolist():
                floor: Floor = (tuple(a), tuple(b), tuple(c))
                if count < MAX_FLOORS and is_modest(floor):
                    count += 1
                    yield floor
                else:
                    self._report.note(
                        f"property {one.property_id}", "a floor passes a limit, and is left out"
                    )


class _Standing:
    """The height at which one stands in the middle of each tile, worked out when first needed."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._levels = np.full(survey.attributes.shape, np.nan, np.float32)

    def close(self, points: Points) -> None:
        """Close each tile in which one of a wall's points is in the way."""
        points = points[((points[:, :2] >= 0) & (points[:, :2] < self._survey.size)).all(axis=1)]
        xs, ys = points[:, :2].astype(int).T
        new = np.isnan(self._levels[ys, xs])
        for y, x in (divmod(at, self._survey.size[0]) for at in np.unique(
            ys[new] * self._survey.size[0] + xs[new]
        ).tolist()):  # fmt: skip
            middle = (x * UNIT + UNIT // 2, y * UNIT + UNIT // 2)
            self._levels[y, x] = self._survey.height(*middle) / UNIT
        above = points[:, 2] - self._levels[ys, xs]
        in_the_way = (footing.BODY[0] < above) & (above < footing.BODY[1])
        self._survey.attributes[ys[in_the_way], xs[in_the_way]] |= WALL
