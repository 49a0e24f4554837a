"""Items, clues, chests and shops, as a pack defines them."""

from typing import Annotated, Literal, get_args

from attrs import frozen

from domain.shapes import NOT_EMPTY, WEEK_SECONDS, ImagePath, Range
from domain.space.look import Colour

LAST_SLOT = 31

MAX_STACK = 999

Wear = Literal["head", "top", "legs", "feet", "armour", "back", "hand"]
WEAR_SLOTS: tuple[Wear, ...] = get_args(Wear)

BagSlots = Annotated[int, Range(0, 45)]
LifeSeconds = Annotated[int, Range(-WEEK_SECONDS, WEEK_SECONDS)]
_Slot = Annotated[int, Range(1, LAST_SLOT)]


@frozen(kw_only=True)
class Item:
    id: str
    name: str
    image: ImagePath
    category: str
    quality: str
    description: str
    kind: Literal["relic"] | None = None
    slot: _Slot | None = None
    initially_owned: bool | None = None
    effect_description: str | None = None
    stack_limit: Annotated[int, Range(1, MAX_STACK)] | None = None
    """With it, the item takes up slots. Without, it is carried loose and cannot be dropped."""
    wear: Wear | None = None
    slots: BagSlots = 0
    """Added to the bag while it is worn."""
    life_seconds: LifeSeconds | None = None
    """With it, the item can be used up, which gives this much life."""
    colour: Colour | None = None


@frozen(kw_only=True)
class Clue:
    id: str
    slot: _Slot
    text: str
    source: str


@frozen(kw_only=True)
class Stack:
    item: str
    quantity: Annotated[int, Range(1, 9999)] = 1


@frozen(kw_only=True)
class Starter(Stack):
    """Something that the player has from the start."""

    to: Literal["bag", "hotbar", "worn"] = "bag"


@frozen(kw_only=True)
class Chest:
    slots: Annotated[int, Range(1, 60)] = 15
    items: tuple[Stack, ...] = ()


@frozen(kw_only=True)
class Offer:
    item: str
    buy_seconds: Annotated[int, Range(1, WEEK_SECONDS)]
    sell_seconds: Annotated[int, Range(0, WEEK_SECONDS)]
    stock: Annotated[int, Range(0, 9999)]

    def problem(self) -> str | None:
        return "sellSeconds is at most buySeconds" if self.sell_seconds > self.buy_seconds else None


@frozen(kw_only=True)
class Restock:
    interval_seconds: Annotated[int, Range(1, WEEK_SECONDS)]


@frozen(kw_only=True)
class Shop:
    name: str
    offers: Annotated[tuple[Offer, ...], NOT_EMPTY]
    restock: Restock | None = None
