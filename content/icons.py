"""The names of the item icons that the game can draw."""

from content.invalid import quote
from content.problems import Spot

ICONS = (
    "apple", "armour", "arrow", "axe", "bag", "bandage", "berries", "book", "boots", "bow", "bread",
    "campfire", "candle", "cap", "cheese", "cloak", "coat", "coin", "crossbow", "dagger", "fibre",
    "fish", "flower", "flute", "gear", "hammer", "hat", "helmet", "herb", "hourglass", "key",
    "letter", "log", "masonry", "mushroom", "oil", "parcel", "pick", "pie", "planks", "potion",
    "scythe", "soil", "soup", "spade", "spear", "spring", "staff", "stick", "stone", "sword", "tea",
    "trousers",
)  # fmt: skip


def warn_of_icon(spot: Spot, icon: str) -> None:
    """`brass-key` is drawn as a key, so one known word is enough."""
    if not any(word in ICONS for word in icon.split("-")):
        hint = spot.hint(icon, ICONS) or f" (one of: {', '.join(ICONS)})"
        spot.warn(f"there is no icon {quote(icon)}, so a parcel is drawn{hint}")
