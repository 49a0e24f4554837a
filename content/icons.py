"""The names of the item icons that the game can draw."""

from content.problems import Spot
from content.strict import quote

ICONS = (
    "apple", "armour", "axe", "bag",
    "bandage", "berries", "book", "boots", "bread", "campfire", "candle",
    "cap", "cheese", "cloak", "coat", "coin", "fibre", "fish", "flower", "flute", "gear", "hat",
    "herb", "key", "letter", "log", "masonry", "mushroom", "oil", "parcel", "pick", "pie", "planks",
    "potion", "soil", "soup", "spade", "spring", "stick", "stone", "tea", "trousers",
)  # fmt: skip


def warn_of_icon(spot: Spot, icon: str) -> None:
    """`brass-key` is drawn as a key, so one known word is enough."""
    if not any(word in ICONS for word in icon.split("-")):
        hint = spot.hint(icon, ICONS) or f" (one of: {', '.join(ICONS)})"
        spot.warn(f"there is no icon {quote(icon)}, so a parcel is drawn{hint}")
