"""Checks on a pack's models, textures and effects, and on what names them."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from attrs import asdict, evolve
from xxhash import xxh3_128

from content.files import MANIFEST, AssetsFile
from content.problems import Spot, Spots
from content.shelf import Shelf, Unreadable, parse_file
from domain.content import Content
from domain.space.assets import Assets, Catalogue
from domain.space.look import Placement


def with_assets(content: Content, shelf: Shelf, top: Spot, path: str | None) -> Content:
    """Reads the catalogue, and none of the files that it lists."""
    file = path and shelf.open(
        top.at("assets"), path, "assets", lambda at, data: at.read(parse_file(data), AssetsFile)
    )
    if not file:
        return content
    key = xxh3_128()
    for name in sorted(shelf.sources):
        key.update(shelf.sources[name])
    listed = asdict(file, recurse=False, filter=lambda field, _: "_version" not in field.name)
    assets = Assets(**listed, key=key.hexdigest(), manifest=shelf.sources[MANIFEST])
    return evolve(content, assets=assets)


def check_asset_names(content: Content, spots: Spots, catalogue: Spot) -> None:
    assets = content.assets or Catalogue()
    for scene in content.scenes.values():
        spot = spots["scene", scene.id]
        if scene.look:
            _check_placed(
                spot.at("look", "models"), "model asset", scene.look.models, assets.models
            )
            _check_placed(spot.at("look", "effects"), "effect", scene.look.effects, assets.effects)
        for index, entity in enumerate(scene.entities):
            if entity.look and (model := entity.look.asset):
                at = spot.at("entities", index, "look")
                at.at("asset").refers("model asset", model, assets.models)
                other = entity.look.model or entity.look.kind
                at.require(not entity.seat, 'a seat cannot have an "asset"')
                at.require(not other, 'a look with "asset" has no "model" or "kind"')
    land = content.land
    for kind in assets.tiles:
        catalogue.at("tiles", kind).refers("tile", kind, land.tile_numbers if land else ())
    for kind, model in assets.things.items():
        catalogue.at("things", kind).refers("thing", kind, land.thing_numbers if land else ())
        catalogue.at("things", kind).refers("model asset", model, assets.models)


def _check_placed(
    spot: Spot, noun: str, placements: tuple[Placement, ...], known: Mapping[str, object]
) -> None:
    for index, placement in enumerate(placements):
        if placement.id not in known:
            spot.at(index, "id").refers(noun, placement.id, known)


def check_asset_files(assets: Assets, spot: Spot, read_file: Callable[[str], bytes]) -> None:
    """Decode every file. Only `check` does, since a game is played without those that fail."""
    from content.assets.images import decode_image
    from content.assets.store import load_model

    @cache
    def picture_fault(data: bytes) -> str | None:
        try:
            decode_image(data)
        except Unreadable as error:
            return str(error)
        return None

    def faults(path: str, is_model: bool, scale: float) -> Iterator[str | None]:
        try:
            if not is_model:
                yield picture_fault(read_file(path))
                return
            model = load_model(read_file, path, scale)
        except Unreadable as error:
            yield str(error)
            return
        yield from (f"{name[:200]}: {cause}" for name, cause in model.missing)
        yield from (f"a texture: {x}" for x in map(picture_fault, model.images.values()) if x)

    for at, path, is_model, scale in _named_files(assets, spot):
        for cause in filter(None, faults(path, is_model, scale)):
            at.fault(f"{path}: {cause}")


def _named_files(assets: Assets, spot: Spot) -> Iterator[tuple[Spot, str, bool, float]]:
    for id_, model in assets.models.items():
        if model.file:
            yield spot.at("models", id_, "file"), model.file, True, model.scale
    for index, path in enumerate(assets.textures):
        yield spot.at("textures", index), path, False, 1
    for kind, tile in assets.tiles.items():
        yield spot.at("tiles", kind, "texture"), tile.texture, False, 1
    for id_, effect in assets.effects.items():
        for index, mesh in enumerate(effect.meshes):
            yield spot.at("effects", id_, "meshes", index, "file"), mesh.file, True, 1
        for key, parts in (("emitters", effect.emitters), ("meshes", effect.meshes)):
            for index, part in enumerate(parts):
                for frame, path in enumerate(part.textures):
                    yield spot.at("effects", id_, key, index, "textures", frame), path, False, 1
