"""The names of the item icons that the game can draw."""

from content.problems import Spot
from content.strict import quote

ICONS = (
    "apple", "armour", "bag", "book", "boots", "bread", "candle", "cap", "cheese", "cloak", "coat",
    "coin", "fish", "flower", "flute", "gear", "hat", "key", "letter", "oil", "parcel", "pie",
    "potion", "soup", "spring", "tea", "trousers",
)  # fmt: skip


def warn_of_icon(spot: Spot, icon: str) -> None:
    """`brass-key` is drawn as a key, so one known word is enough."""
    if not any(word in ICONS for word in icon.split("-")):
        hint = spot.hint(icon, ICONS) or f" (one of: {', '.join(ICONS)})"
        spot.warn(f"there is no icon {quote(icon)}, so a parcel is drawn{hint}")
