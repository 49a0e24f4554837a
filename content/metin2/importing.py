"""A map's folder into a pack: all of it, or nothing."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from content.encodings import known_encoding
from content.folders import new_folder
from content.metin2 import units
from content.metin2.atmosphere import atmosphere
from content.metin2.cache import ModelCache, default_cache
from content.metin2.cargo import Cargo
from content.metin2.catalogue import Catalogue
from content.metin2.chunks import Chunks
from content.metin2.client import Client, not_a_map
from content.metin2.decoding import Spread
from content.metin2.files import BadFile
from content.metin2.looks import ground_look
from content.metin2.placing import Placer
from content.metin2.properties import read_registry
from content.metin2.report import MapReport
from content.metin2.settings import Setting, read_setting
from content.metin2.spawn import find_spawn
from content.metin2.story import write_game
from content.pack import load
from content.sources import files_of
from domain.errors import EverwhenError
from domain.land.survey import CLOSED, Survey
from domain.land.survey_definitions import MAX_CHUNKS, SurveyPlan

_GRIDS = {name: f"survey/{name}.png" for name in ("heights", "attributes", "ground", "water")}


def import_map(
    folder: Path,
    out: Path,
    roots: Sequence[Path],
    encoding: str,
    cache: Path | None,
    spread: Spread,
    progress: Callable[[int, int], None],
) -> MapReport:
    report = MapReport(str(folder), str(out), known_encoding(encoding))
    with report.timing("total"), new_folder(out) as scratch:
        with report.timing("index"):
            client = Client(folder, roots, report)
            setting = _setting(client)
            registry = read_registry(client.resolver, encoding)
        for fault in registry.faults:
            report.note(fault.name, f"{fault.cause}; the property is passed over")
        cargo = Cargo(client, scratch)
        with report.timing("terrain"):
            chunks = Chunks(client, setting)
            plan = ground_look(client, cargo, setting, chunks)
            plan["atmosphere"] = atmosphere(client, cargo, setting.environment)
        with report.timing("models"):
            catalogue, properties = Catalogue(client, cargo), registry.properties
            ids = dict.fromkeys(one.property_id for one in chunks.objects)
            drawn = [x for x in map(properties.get, ids) if x and x.kind != "ambience"]
            catalogue.fill(drawn, ModelCache(cache or default_cache()), spread, progress)
        with report.timing("placing"):
            survey = _survey(setting, chunks)
            placer = Placer(client, survey, survey.plan.datum * setting.height_scale)
            placer.place(chunks.objects, properties, catalogue)
            plan["sounds"] = placer.sounds(chunks.sounds, properties, cargo)
            report.spawn = _spawn(client, placer)
        with report.timing("writing"):
            _write(cargo, client, placer, catalogue, plan)
        report.conflicts = [x._asdict() for x in (*client.resolver.conflicts, *registry.conflicts)]
        for path, cause in client.resolver.refused.items():
            report.note(path, cause)
    return report


def _setting(client: Client) -> Setting:
    if not (path := client.own("Setting.txt")):
        raise not_a_map(client.folder, "has no Setting.txt")
    setting, report = read_setting(client.read(path)), client.report
    if (count := setting.columns * setting.rows) > MAX_CHUNKS:
        raise BadFile(str(path), f"MapSize: it makes {count:,} chunks; the limit is {MAX_CHUNKS}")
    if setting.cell_scale != units.CELL_CM:
        report.note(path, f"its CellScale is ignored: as in the client, it is {units.CELL_CM}")
    report.size, report.base_position = (setting.columns, setting.rows), setting.base
    return setting


def _survey(setting: Setting, chunks: Chunks) -> Survey:
    """Level 0 is the middling height of the ground that can be walked on."""
    heights = chunks.heights[:-1, :-1]
    walked = heights[chunks.attributes[::2, ::2] & CLOSED == 0]
    plan = SurveyPlan(
        chunks=(setting.columns, setting.rows),
        step=max(round(setting.height_scale * units.METRES * 1e6), 1),
        datum=int(np.median(walked if walked.size else heights)),
        heights=_GRIDS["heights"],
        attributes=_GRIDS["attributes"],
        ground=_GRIDS["ground"],
    )
    return Survey(plan=plan, key="", **{name: getattr(chunks, name) for name in _GRIDS})


def _spawn(client: Client, placer: Placer) -> tuple[int, int]:
    """As near as may be to where the map's objects are."""
    places = [one["at"] for some in placer.look.values() for one in some]
    x, y = np.median(places or [np.divide(placer.survey.size, 2)], axis=0)
    if spawn := find_spawn(placer.survey, placer.built_on, (x, y)):
        return spawn
    raise EverwhenError(
        f"{client.folder} has no open ground, 6 m square, for the player to start on."
    )


def _write(
    cargo: Cargo, client: Client, placer: Placer, catalogue: Catalogue, look: dict[str, object]
) -> None:
    survey, plan = placer.survey, placer.survey.plan
    for name, path in _GRIDS.items():
        cargo.add_grid(path, getattr(survey, name))
    keys = {"chunks": plan.chunks, "step": plan.step, "datum": plan.datum, **_GRIDS, **look}
    path = cargo.add_json("survey/plan.json", keys | {"trees": placer.trees, "floors": plan.floors})
    assets = {
        "models": dict(sorted(catalogue.models.items())),
        "effects": catalogue.effects,
        "textures": list(cargo.images),
    }
    cargo.add_json("world/assets.json", assets)
    write_game(cargo, client.name, client.report.spawn, placer.look, path)
    load(f"that {client.folder} would make", files_of(cargo.folder))
