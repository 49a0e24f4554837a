"""Model files: merging them, and checking what names a model."""

from collections.abc import Mapping, Sequence
from typing import get_args

from content.files import ModelFile
from content.problems import Spot, Spots
from content.shelf import parse_file
from domain.content import Content
from domain.space.models import Human, Model, layered, lineage

MAX_BASES = 8


def read_models(spot: Spot, data: bytes) -> Sequence[tuple[Spot, str, Model]]:
    models = spot.read(parse_file(data), ModelFile).models
    return [(spot.at("models", id_), id_, model) for id_, model in models.items()]


def with_bases(models: Mapping[str, Model], spots: Spots) -> dict[str, Model]:
    """Each model with what it takes from its bases."""
    whole = {}
    for id_, model in models.items():
        spot, ids = spots["model", id_], lineage(models, id_, MAX_BASES + 1)
        if model.base is not None and spot.at("base").refers("model", model.base, models):
            spot.at("base").require(
                models[ids[-1]].base not in models,
                f"its bases form a cycle, or are more than {MAX_BASES} deep",
            )
        whole[id_] = layered(Model(), (models[base] for base in reversed(ids)))
        if (body := whole[id_].body) not in (None, *get_args(Human)):
            for key in ("hair", "cut", "hat", "extras"):
                spot.at(key).require(getattr(model, key) is None, f'a {body} has no "{key}"')
        spot.at("extras").distinct("extra", model.extras or ())
    return whole


def check_models(content: Content, spots: Spots) -> None:
    for id_, entity in content.entities.items():
        if entity.look and entity.look.model is not None:
            spot = spots["entity", id_].at("look", "model")
            spot.refers("model", entity.look.model, content.models)
