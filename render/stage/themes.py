"""What each sort of room is made of, and which sort a scene's names suggest."""

import re
from random import Random
from typing import Literal

from attrs import evolve, frozen

from domain.space.definitions import Scene
from domain.space.look import ThemeName
from render.stage.paint import Paint, Pattern, paint, paints

_LAMP, _SHADE = paints("ffc080 8088c0")

Flooring = Literal["rug", "dial", "grates", "lawn", "bare"]


@frozen(kw_only=True)
class Theme:
    keywords: str
    floor: Paint
    walls: tuple[Paint, ...]
    """The scene's id picks one."""
    wainscot: Paint
    wood: Paint
    cloths: tuple[Paint, ...] = paints("9a3438 35589a 2f7468 b8803a")
    lamp: Paint = _LAMP
    shade: Paint = _SHADE
    """The colour of the light that is everywhere."""
    flooring: Flooring = "rug"
    furniture: str
    """The kinds that line the walls, in turn."""
    filler: str = "plant"
    hangings: str = "window picture"
    open_air: bool = False

    @property
    def wall(self) -> Paint:
        return self.walls[0]


def _walls(colours: str, pattern: Pattern) -> tuple[Paint, ...]:
    return tuple(colour.on(pattern) for colour in paints(colours))


_P = Pattern
_OAK, _WALNUT = paint("946440", _P.GRAIN), paint("68432e", _P.GRAIN)
_GARDEN = Theme(
    keywords="garden park yard solarium greenhouse terrace roof forest meadow 花园 天井",
    floor=paint("a09488", _P.FLAGS),
    walls=_walls("b0a490", _P.BRICKS),
    wainscot=paint("948c84", _P.BRICKS),
    wood=_OAK,
    flooring="lawn",
    furniture="bush tree bush bench lamppost bush statue",
    filler="bush",
    open_air=True,
)

THEMES: dict[ThemeName, Theme] = {
    "home": Theme(
        keywords="home house room bedroom unit cabin suite flat den 舱 卧室",
        floor=paint("9a7050", _P.PLANKS),
        walls=_walls("c8b08c 8ca098 b89488", _P.STRIPES),
        wainscot=paint("70503a", _P.PANELS),
        wood=_OAK,
        furniture="bookshelf plant sofa lamp fireplace cabinet chair clock desk",
    ),
    "kitchen": Theme(
        keywords="kitchen pantry canteen galley diner 厨房",
        floor=paint("b8987c", _P.CHECKS),
        walls=_walls("d8c49c", _P.PLASTER),
        wainscot=paint("5c9088", _P.TILES),
        wood=_OAK,
        furniture="shelves counter stove sink barrel cabinet table",
        filler="barrel",
        hangings="window shelf",
    ),
    "clinic": Theme(
        keywords="clinic hospital ward infirmary surgery lab laboratory 诊所",
        floor=paint("94aca8", _P.TILES),
        walls=_walls("c4d4cc", _P.PLASTER),
        wainscot=paint("4c8c90", _P.TILES),
        wood=paint("b8c0bc"),
        cloths=paints("3c8c94 5a80b0"),
        lamp=paint("e0f0e0"),
        flooring="dial",
        furniture="locker sink bed terminal shelves plant chair",
        hangings="window screen",
    ),
    "workshop": Theme(
        keywords="workshop garage shop store backstage 铺",
        floor=paint("86684e", _P.PLANKS),
        walls=_walls("a86c54 8c7c70", _P.BRICKS),
        wainscot=paint("4c5c58", _P.PANELS),
        wood=_OAK,
        furniture="workbench shelves crate locker chest lamp cabinet sofa",
        filler="crate",
        hangings="shelf banner picture",
    ),
    "works": Theme(
        keywords="duct pipe sewer tunnel service cooling engine boiler laundry vault cellar 管道",
        floor=paint("68747c", _P.PLATES),
        walls=_walls("607880 7c7468", _P.PLATES),
        wainscot=paint("44505a", _P.PLATES),
        wood=paint("7c6850", _P.GRAIN),
        cloths=paints("c07830 3c8088"),
        lamp=paint("ffb870"),
        shade=paint("6094b0"),
        flooring="grates",
        furniture="machine barrel crate terminal machine locker shelves",
        filler="barrel",
        hangings="pipes screen pipes",
    ),
    "archive": Theme(
        keywords="archive library study records 档案",
        floor=paint("886040", _P.PARQUET),
        walls=_walls("4c6c5c 5c5878", _P.STRIPES),
        wainscot=paint("58392a", _P.PANELS),
        wood=_WALNUT,
        furniture="bookshelf bookshelf desk bookshelf cabinet lamp",
        filler="chest",
    ),
    "office": Theme(
        keywords="office bureau bank court consult mediation counting 账房",
        floor=paint("98785c", _P.PARQUET),
        walls=_walls("b0b4a4 90a4b4 c0ac90", _P.PLASTER),
        wainscot=paint("40586c", _P.PANELS),
        wood=_WALNUT,
        cloths=paints("35589a 2f7468 80384c"),
        furniture="desk locker plant counter terminal bookshelf bench",
        hangings="window clock banner",
    ),
    "hall": Theme(
        keywords="hall lobby deck corridor station transit passage street temple 回廊 大厅",
        floor=paint("8c8c94", _P.FLAGS),
        walls=_walls("94887c 788894", _P.BRICKS),
        wainscot=paint("485868", _P.PANELS),
        wood=_OAK,
        flooring="dial",
        furniture="bench plant terminal plant bench statue plant",
        hangings="window banner clock",
    ),
    "lounge": Theme(
        keywords="lounge casino club parlour salon reception theatre 赌 休息",
        floor=paint("7c5440", _P.PARQUET),
        walls=_walls("8c3c48 5c4078 2c6468", _P.WEAVE),
        wainscot=paint("442c28", _P.PANELS),
        wood=_WALNUT,
        cloths=paints("a02c3c 2c7058 6c3c8c"),
        shade=paint("9880b8"),
        furniture="sofa lamp table plant counter fireplace sofa shelves",
        hangings="picture window",
    ),
    "gallery": Theme(
        keywords="gallery museum exhibit palace showroom 展厅",
        floor=paint("b4aca8", _P.CHECKS),
        walls=_walls("3c5478 743c4c", _P.STRIPES),
        wainscot=paint("c8c0b0", _P.PANELS),
        wood=_WALNUT,
        flooring="dial",
        furniture="pedestal bench statue plant pedestal sofa",
        hangings="picture",
    ),
    "garden": _GARDEN,
    "tavern": Theme(
        keywords="tavern inn pub bar alehouse 酒馆",
        floor=paint("8c6444", _P.PLANKS),
        walls=_walls("d8c098", _P.PLASTER),
        wainscot=paint("60402c", _P.PANELS),
        wood=_OAK,
        furniture="barrel bench shelves table crate cabinet",
        filler="barrel",
        hangings="window shelf picture",
    ),
    "clockshop": Theme(
        keywords="clockmaker watchmaker",
        floor=paint("946c48", _P.PARQUET),
        walls=_walls("40746c", _P.STRIPES),
        wainscot=paint("58392a", _P.PANELS),
        wood=_OAK,
        furniture="cabinet clock desk bookshelf clock lamp",
        hangings="clock clock window",
    ),
    "belfry": Theme(
        keywords="belfry tower dungeon castle crypt keep",
        floor=paint("807878", _P.FLAGS),
        walls=_walls("8c8488", _P.BRICKS),
        wainscot=paint("6c6870", _P.BRICKS),
        wood=_OAK,
        shade=paint("7488c8"),
        flooring="dial",
        furniture="crate barrel workbench chest shelves",
        filler="barrel",
        hangings="window banner",
    ),
    "cottage": Theme(
        keywords="cottage hut lodge farmhouse",
        floor=paint("947860", _P.FLAGS),
        walls=_walls("e0d0b0 d8b898 c0c8a8", _P.PLASTER),
        wainscot=paint("8c8078", _P.COBBLES),
        wood=_OAK,
        furniture="cabinet barrel logs shelves plant sacks",
        hangings="window shelf window",
    ),
    "smithy": Theme(
        keywords="smithy forge armoury",
        floor=paint("948880", _P.COBBLES),
        walls=_walls("a08878", _P.BRICKS),
        wainscot=paint("585050", _P.COBBLES),
        wood=_OAK,
        lamp=paint("ffb070"),
        flooring="bare",
        furniture="rack barrel logs workbench crate",
        filler="barrel",
        hangings="shelf window",
    ),
    "barn": Theme(
        keywords="barn mill warehouse shed stable boathouse",
        floor=paint("88745c", _P.PLANKS),
        walls=_walls("8c6848 78706c 84584c", _P.PANELS),
        wainscot=paint("64503c", _P.PLANKS),
        wood=_OAK,
        flooring="bare",
        furniture="sacks crate barrel hay crate logs",
        filler="sacks",
        hangings="window shelf",
    ),
    "bakehouse": Theme(
        keywords="bakehouse bakery",
        floor=paint("b88464", _P.TILES),
        walls=_walls("e4d0a4", _P.PLASTER),
        wainscot=paint("a8644c", _P.BRICKS),
        wood=_OAK,
        furniture="loaves sacks table barrel",
        filler="sacks",
        hangings="window shelf",
    ),
    "apothecary": Theme(
        keywords="apothecary pharmacy herbalist",
        floor=paint("90988c", _P.CHECKS),
        walls=_walls("68886c", _P.STRIPES),
        wainscot=paint("483444", _P.PANELS),
        wood=_WALNUT,
        furniture="shelves plant cabinet plant",
        hangings="shelf window shelf",
    ),
    "chapel": Theme(
        keywords="chapel church shrine",
        floor=paint("a09890", _P.CHECKS),
        walls=_walls("b8ac98", _P.BRICKS),
        wainscot=paint("8c8488", _P.BRICKS),
        wood=_WALNUT,
        cloths=paints("6c3c8c 8a3038"),
        shade=paint("8880c8"),
        flooring="dial",
        furniture="lamp plant statue plant",
        hangings="window banner",
    ),
    "village": evolve(_GARDEN, keywords=""),
}


def words(name: str) -> list[str]:
    return re.findall("[a-z]+", name.lower())


def theme_name(scene: Scene) -> ThemeName:
    """The scene's own choice, or else the last keyword of its id, or else of its name."""
    if scene.look and scene.look.theme:
        return scene.look.theme
    named = {word: name for name, theme in THEMES.items() for word in theme.keywords.split()}
    found = [word for word in named if not word.isascii() and word in scene.name]
    found += [word for word in words(f"{scene.name} {scene.id}") if word in named]
    telling = [word for word in found if word != "room"] or found
    return named[telling[-1]] if telling else "hall"


def theme_of(scene: Scene) -> Theme:
    """With the scene's own wall and cloth first."""
    theme, rng = THEMES[theme_name(scene)], Random(scene.id)
    cloths = rng.sample(theme.cloths, len(theme.cloths))
    return evolve(theme, walls=(rng.choice(theme.walls),), cloths=tuple(cloths))
