"""The icon and the colour of each thing that the body's interface shows."""

from collections.abc import Mapping

from render.ui.theme import GOLD, GREEN, MUTED, PAPER, RED, Colour

BLUE: Colour = (132, 168, 255, 255)
FROST: Colour = (196, 214, 255, 255)
AMBER: Colour = (255, 172, 92, 255)
VIOLET: Colour = (196, 160, 255, 255)

Look = tuple[str, Colour]

NEEDS: Mapping[str, Look] = {
    "food": ("bowl", AMBER),
    "water": ("drop", BLUE),
    "energy": ("moon", VIOLET),
    "wetness": ("rain", FROST),
}
RISKS: Mapping[str, Look] = {
    "cold": ("thermometer", BLUE),
    "heat": ("sun", AMBER),
    "dehydration": ("drop", AMBER),
    "wet-cold": ("rain", BLUE),
    "frostbite": ("snow", FROST),
}
WEATHER: Mapping[str, Colour] = {
    "sun": GOLD,
    "moon": PAPER,
    "cloud": MUTED,
    "fog": MUTED,
    "rain": BLUE,
    "snow": FROST,
}
SIGNS: Mapping[str, Look] = {**RISKS, "near-death": ("heart", RED), "soaked": NEEDS["wetness"]}
"""Those that need a badge. A need that is low shows on its own meter."""
_STATUSES: Mapping[str, Look] = {
    "poison": ("flask", GREEN),
    "burn": ("flame", AMBER),
    "frostbite": ("snow", BLUE),
    "infection": ("germ", GREEN),
    "fever": ("thermometer", RED),
    "trauma": ("plaster", RED),
}


def of_ailment(id_: str) -> Look:
    return _STATUSES.get(id_, ("germ", RED))


def mixed(a: Colour, b: Colour, share: float) -> Colour:
    share = max(0.0, min(share, 1.0))
    red, green, blue, alpha = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue, alpha


def of_health(share: float) -> Colour:
    return (
        mixed(GOLD, GREEN, share * 2.5 - 1.4)
        if share > 0.55
        else mixed(RED, GOLD, share * 3 - 0.65)
    )


def of_warmth(above_normal: float) -> Colour:
    return mixed(PAPER, AMBER if above_normal > 0 else BLUE, abs(above_normal) / 1.5)
