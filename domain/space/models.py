"""How people and monsters look. No rule reads any of it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypeVar

import attrs
from attrs import frozen

from domain.shapes import Range
from domain.space.look import Colour

PLAYER_MODEL = "player"

Human = Literal["female", "male", "neutral"]
Body = Literal[
    Human, "beast", "crawler", "toad", "wisp", "wraith", "hulk", "longcase", "serpent", "dummy"
]
Hair = Literal["short", "long", "bun", "curls", "bald", "braid", "ponytail", "bob", "spiky"]
Cut = Literal["tunic", "coat", "dress", "apron", "robe", "vest"]
Hat = Literal["none", "cap", "top", "brim", "helmet", "wizard", "hood", "bonnet", "chef", "crown"]
Extra = Literal["beard", "moustache", "glasses", "scarf", "cape", "satchel", "watch", "freckles"]
Held = Literal[
    "nothing", "lantern", "torch", "rod", "staff", "spear", "sword", "dagger", "axe", "pick",
    "shovel", "hammer", "bow", "crossbow", "scythe", "pendulum",
]  # fmt: skip
Clip = Literal[
    "swing", "backswing", "overhead", "thrust", "heavy", "charge", "spin", "slam", "claw", "bite",
    "spit", "lunge", "shoot", "aim", "cast", "roar", "dodge", "dash", "guard", "stagger", "flinch",
    "execute", "die", "jump", "land", "use", "chop", "dig", "gather", "build",
]  # fmt: skip

_Share = Annotated[int, Range(60, 160)]


@frozen(kw_only=True)
class Proportions:
    """Each is in per cent of the body template's."""

    height: Annotated[int, Range(25, 400)] | None = None
    """The size of the whole figure."""
    bulk: _Share | None = None
    head: _Share | None = None
    shoulders: _Share | None = None
    arms: _Share | None = None
    legs: _Share | None = None


@frozen(kw_only=True)
class Palette:
    coat: Colour | None = None
    """Also a monster's hide or shell."""
    trim: Colour | None = None
    skin: Colour | None = None
    hair: Colour | None = None
    eyes: Colour | None = None
    legs: Colour | None = None
    boots: Colour | None = None
    cape: Colour | None = None
    glow: Colour | None = None
    """A staff's light, and a monster's eyes and markings."""


@frozen(kw_only=True, cache_hash=True)
class Model:
    """What is left out comes from `base`, and then from a draw seeded by the wearer's id."""

    base: str | None = None
    """The id of a model that this one alters."""
    body: Body | None = None
    proportions: Proportions | None = None
    palette: Palette | None = None
    hair: Hair | None = None
    cut: Cut | None = None
    hat: Hat | None = None
    extras: Annotated[tuple[Extra, ...], Range(0, 8)] | None = None
    holds: Held | None = None


_T = TypeVar("_T", Model, Palette, Proportions)


def layered(under: _T, overs: Iterable[_T]) -> _T:
    """Each of `overs` replaces the fields that it gives."""
    for over in overs:
        given = attrs.asdict(over, recurse=False, filter=lambda _, value: value is not None)
        for name, value in given.items():
            if attrs.has(type(value)) and (below := getattr(under, name)):
                given[name] = layered(below, [value])
        under = attrs.evolve(under, **given)
    return under


def lineage(models: Mapping[str, Model], id_: str, most: int) -> list[str]:
    """A model and its bases, up to one that is missing or has come before."""
    ids = {id_: None}
    while (base := models[id_].base) in models and base not in ids and len(ids) < most:
        assert base is not None
        ids[id_ := base] = None
    return list(ids)
