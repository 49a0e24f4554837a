"""A look of ours for an imported missile, from what it does. The tables' own art is never named."""

from domain.missiles.definitions import Look, Missile, Spellbook

_FLYING: dict[str, Look] = {
    "physical": "arrow",
    "cold": "shard",
    "poison": "glob",
    "lightning": "spark",
}
_BY_FLIGHT: dict[str, Look] = {"emit": "orb", "storm": "storm", "turret": "serpent"}


def looks_in(book: Spellbook) -> dict[str, Look]:
    casts = {spell.missile: spell.cast for spell in book.spells.values()}
    rained = {row.emits for row in book.missiles.values() if row.flight == "storm"}

    def look(row: Missile) -> Look:
        element = (book.spells[row.damage_of] if row.damage_of else row).element
        is_still = row.speed == "0" or casts.get(row.id) == "place"
        if row.flight in _BY_FLIGHT or row.ending == "burst":
            return _BY_FLIGHT.get(row.flight, "orb")
        if row.id in rained:
            return "hail"
        if casts.get(row.id) == "spiral":
            return "hammer"
        if row.ending == "impact" and is_still:
            return "meteor"
        if is_still or casts.get(row.id) == "ring":
            if element == "poison":
                return "mist"
            return "wave" if not is_still else "flame" if element in ("fire", "burn") else "glow"
        return _FLYING.get(element, "bolt")

    return {id_: look(row) for id_, row in book.missiles.items()}
