"""New items coming into the world, each with affixes of its own."""

from domain.chance import draw
from domain.draft import Draft
from domain.things.affixes import instance_id
from domain.things.definitions import Item


def mint(draft: Draft, item_id: str, count: int) -> list[tuple[Item, int]]:
    """Instances and their counts. An item that takes no affixes, or has them already, is itself."""
    content, combat = draft.content, draft.content.combat
    gear = combat and (combat.weapons.get(item_id) or combat.armour.get(item_id))
    if not (combat and gear and gear.affixes):
        return [(content.items[item_id], count)]
    on = ("any", "weapon" if item_id in combat.weapons else "armour")
    suitable = [affix for affix in content.affixes.values() if affix.on in on]
    instances = []
    for _ in range(count):
        left = list(suitable)
        chosen = [left.pop(draw(draft, "affixes", len(left))) for _ in range(gear.affixes)]
        values = {
            affix.id: affix.least + draw(draft, "affixes", affix.most - affix.least + 1)
            for affix in suitable
            if affix in chosen
        }
        instances.append((content.items[instance_id(item_id, values)], 1))
    return instances
