"""What a figure looks like, once every gap in its model is filled."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, get_args

from attrs import asdict

from domain.space.definitions import Entity
from domain.space.models import PLAYER_MODEL, Held, Human, Model, Palette, Proportions, layered
from render.frame import Figure, Garment
from render.stage.paint import Paint, paint
from render.stage.themes import words


def _palette(**colours: str) -> Palette:
    return Palette(**{name: f"#{colour}" for name, colour in colours.items()})


_HERO = Model(
    body="neutral", hair="spiky", cut="coat", hat="wizard", extras=("cape", "satchel", "watch"),
    holds="staff", proportions=Proportions(height=100, bulk=100),
    palette=_palette(
        coat="3558a8", trim="e8c050", skin="f0c0a0", hair="80482a", eyes="2f8490", legs="d8ccb0",
        boots="5a3824", cape="c03a30",
    ),
)  # fmt: skip
_COLOURS = {
    "coat": "b8443a 3f8a58 d8a038 8a54a0 2f8490 c86a34 d07890 58688c c8c0a8 6c8c38",
    "trim": "f0e4c8 e0b040 383040 a83a32 88c0d0",
    "skin": "f4cca8 e8b48c c89068 a87048 7c5034",
    "hair": "282028 48301e 8a5028 b8501e d8b058 c8c4c8 303858",
    "eyes": "5a3820 3a6a9a 3f7a52 6a4a8a 8a6030",
    "legs": "4a4034 38384a 5a4430 6a6458 40503c",
    "boots": "3c2820 5a3824 302c34",
    "cape": "8a3a30 2f5a48 4a3a6a",
    "glow": "58dcff",
}
_STYLES = {
    "female": ("long bun curls braid ponytail bob", "dress apron coat", "glasses freckles"),
    "male": ("short short spiky curls bald", "tunic coat vest", "beard moustache glasses scarf"),
    "neutral": ("short bob spiky ponytail", "tunic coat robe", "scarf satchel freckles"),
}  # fmt: skip
"""The hair, cuts and extras that each body draws from."""
_MONSTERS = {
    "beast": _palette(coat="3c3a58", trim="b8b4d0", glow="58dcff"),
    "crawler": _palette(coat="c88a38", trim="4a4048", glow="ff5030"),
    "toad": _palette(coat="3f9078", trim="c89040", skin="d8dca0", glow="b8f040"),
    "wisp": _palette(coat="7098c8", trim="d8b058", glow="90dcff"),
    "wraith": _palette(coat="3a2c50", trim="a83a32", skin="d8d4c0", glow="c070ff"),
    "hulk": _palette(coat="8c8890", trim="b08840", hair="548c40", glow="ffa030"),
    "longcase": _palette(coat="6a3424", trim="d8a848", skin="eee4d0", glow="58dcff"),
    "serpent": _palette(coat="a83828", trim="e0b040", skin="f0c880", glow="ff9030"),
    "dummy": _palette(coat="c0a070", trim="b83830", hair="e8c860", skin="eee4d0"),
}
_ROLES = {
    "nurse doctor medic": Model(
        palette=_palette(coat="e4ecec", trim="48a0a8"), cut="coat", hat="cap"
    ),
    "guard soldier watchman": Model(
        palette=_palette(coat="44506c"), cut="tunic", hat="helmet", holds="spear"
    ),
    "elder": Model(
        body="male", palette=_palette(hair="e0dce0"), hair="bald", extras=("beard",),
        proportions=Proportions(height=92),
    ),
    "waiter cook": Model(palette=_palette(coat="302c38", trim="f0ece4"), cut="apron", hat="none"),
    "gambler collector banker": Model(cut="coat", hat="top"),
    "clerk cashier appraiser": Model(extras=("glasses",), hat="none"),
    "child kid": Model(extras=(), proportions=Proportions(height=70, head=125)),
}  # fmt: skip
_GUEST = re.compile(r".+\.guest-[0-9]+")
"""A tavern's guest, whose id names the waiter's role and not their own."""
_ALSO_HELD = {"pickaxe": "pick", "spade": "shovel", "mace": "hammer", "wand": "staff"}
_ALSO_HELD |= {"knife": "dagger", "hatchet": "axe", "candle": "torch"}
_UNDYED = "a89878"


class Colours(NamedTuple):
    coat: Paint
    trim: Paint
    skin: Paint
    hair: Paint
    eyes: Paint
    legs: Paint
    boots: Paint
    cape: Paint
    glow: Paint


class Look(NamedTuple):
    """All that a body's mesh is built from."""

    body: str
    proportions: Proportions
    colours: Colours
    hair: str
    cut: str
    hat: str
    extras: tuple[str, ...]
    holds: str
    hat_dye: Paint | None = None
    armour: Paint | None = None
    pack: Paint | None = None
    held_dye: Paint | None = None
    rank: int = 0

    @property
    def scale(self) -> float:
        elite = self.rank > 0 and self.body != "longcase"
        return (self.proportions.height or 100) / 100 * (1.2 if elite else 1)


def is_person(entity: Entity) -> bool:
    """Whether it has a rig. A thing has none."""
    if entity.look and entity.look.asset:
        return False
    if entity.look and (entity.look.model or entity.look.kind):
        return entity.look.kind is None
    if entity.seat or entity.chest or entity.seated_on:
        return entity.seated_on is not None
    if entity.character != "sprite":
        return entity.character not in ("book", "door")
    names = set(words(entity.sprite.image)) if entity.sprite else set()
    return bool(entity.movable or names & {"npc", "npcs", "idle", "people", "characters"})


def is_rigged(figure: Figure) -> bool:
    return figure.entity is None or is_person(figure.entity)


def model_id(figure: Figure) -> str:
    if entity := figure.entity:
        return (entity.look and entity.look.model) or entity.id
    return figure.model or PLAYER_MODEL


def look_of(figure: Figure, models: Mapping[str, Model]) -> Look:
    """The pack's model, over the role that the id names, over a draw seeded by the id."""
    id_ = figure.entity.id if figure.entity else model_id(figure)
    names = set(() if _GUEST.fullmatch(id_) else words(id_))
    wishes = [role for keywords, role in _ROLES.items() if names.intersection(keywords.split())]
    wishes += [_HERO] * (model_id(figure) == PLAYER_MODEL)
    wish = layered(Model(), [*wishes, models.get(model_id(figure), Model())])
    model = layered(_drawn(Random(id_), wish.body), [wish])
    assert model.body and model.proportions and model.palette
    colours = Colours(**{name: paint(colour) for name, colour in asdict(model.palette).items()})
    # Sunlight would bleach a pale face.
    colours = colours._replace(skin=colours.skin * (1 - 0.3 * colours.skin.r))
    look = Look(
        model.body, model.proportions, colours, model.hair or "", model.cut or "", model.hat or "",
        model.extras or (), model.holds or "nothing", rank=figure.rank,
    )  # fmt: skip
    return _dressed(look, figure.worn)


def _drawn(rng: Random, body: Any) -> Model:
    palette = _palette(**{name: rng.choice(among.split()) for name, among in _COLOURS.items()})
    if body in _MONSTERS:
        return Model(proportions=Proportions(), palette=layered(palette, [_MONSTERS[body]]))
    body = body or rng.choice(("female", "male", *get_args(Human)))
    choices: list[Any] = [rng.choice(among.split()) for among in _STYLES[body]]
    hair, cut, extra = choices
    return Model(
        body=body,
        proportions=Proportions(height=rng.randint(94, 106), bulk=rng.randint(90, 120)),
        palette=palette,
        hair=hair,
        cut=cut,
        hat=rng.choice(("none", "none", "none", "none", "cap", "brim")),
        extras=(extra,) * (rng.random() < 0.7),
    )


def _dressed(look: Look, worn: Sequence[Garment]) -> Look:
    for garment in worn:
        names, dye = words(garment.image), paint(garment.colour or _UNDYED)
        own = dye if garment.colour else None
        match "cape" if "cloak" in names else garment.slot:
            case "cape":
                look = look._replace(extras=(*look.extras, "cape"))
                look = look._replace(colours=look.colours._replace(cape=dye))
            case "head":
                hats = (name for name in names if name in ("cap", "helmet", "hood", "crown"))
                look = look._replace(hat=next(hats, "brim"), hat_dye=own)
            case "top":
                look = look._replace(colours=look.colours._replace(coat=dye))
            case "legs":
                look = look._replace(colours=look.colours._replace(legs=dye), cut="tunic")
            case "feet":
                look = look._replace(colours=look.colours._replace(boots=dye))
            case "armour":
                look = look._replace(armour=dye)
            case "back":
                look = look._replace(pack=dye)
            case "hand":
                shapes = (_ALSO_HELD.get(name, name) for name in reversed(names))
                holds = next((name for name in shapes if name in get_args(Held)), "club")
                look = look._replace(holds=holds, held_dye=own)
    return look
