"""Items and clues, as a pack defines them."""

from typing import Annotated, Literal

from attrs import frozen

from domain.shapes import ImagePath, Range

LAST_SLOT = 31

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


@frozen(kw_only=True)
class Clue:
    id: str
    slot: _Slot
    text: str
    source: str
