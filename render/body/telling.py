"""The body's facts, and what items do to it, in words. `content` is in the language spoken."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from domain.body import language as say
from domain.body.definitions import Survival
from domain.content import Content
from domain.things.affixes import plain_id
from domain.things.definitions import Item
from domain.world import Fact
from render import words


def cause(content: Content, name: str) -> str:
    """Of a death, or of a sleep cut short. One that nothing here knows is told as it is."""
    if ailment := content.survival and content.survival.ailments.get(name):
        return ailment.name
    if kind := content.combat and content.combat.monsters.get(name):
        return kind.name
    if name in words.SIGNS:
        return str(words.SIGNS[name][0])
    return str(words.CAUSES.get(name) or name.replace("-", " ").capitalize())


def told(content: Content, fact: Fact, heading: str) -> tuple[str, str] | None:
    """A notice's heading and text, if the fact is the body's or the calendar's."""
    if sign := words.SIGNS.get(fact.get("sign")):
        return sign[0], sign[1]
    if season := fact.get("season"):
        return heading, words.SEASONS[season]
    if why := fact.get("cause"):
        return heading, cause(content, str(why))
    ailment = content.survival and content.survival.ailments.get(str(fact.get("ailmentId")))
    if not ailment:
        return None
    if fact.event == "ailment.ended":
        return heading, ailment.name
    stage = int(fact.get("stage") or 0)
    named = (x.name for x in ailment.stages[stage : stage + 1] if stage)
    return words.DOT.join((ailment.name, *named)), ailment.advice


def cures(content: Content, ailment: str) -> list[Item]:
    uses = content.survival.uses if content.survival else {}
    return [content.items[id_] for id_, does in uses.items() if say.Cure(ailment=ailment) in does]


def described(content: Content, item: Item) -> Item:
    """With what it does to the body added to the description of its effects."""
    return _described(content.survival, item, words.language()) if content.survival else item


@lru_cache(maxsize=256)
def _described(rules: Survival, item: Item, _language: str) -> Item:
    lines = filter(None, (item.effect_description, *_effects(rules, item)))
    return evolve(item, effect_description="\n".join(lines) or None)


def _effects(rules: Survival, item: Item) -> Iterator[str]:
    gains, cured = [], []
    for effect in rules.uses.get(item.id, ()):
        match effect:
            case say.Eat() | say.Drink() | say.Refresh() | say.Soak():
                gains.append(words.BODY_EFFECTS[effect.op].format(amount=effect.amount))
            case say.Heal() | say.Hurt():
                points = effect.points if effect.op == "heal" else -effect.points
                gains.append(words.BODY_EFFECTS["heal"].format(amount=points))
            case say.Warm():
                gains.append(words.BODY_EFFECTS["warm" if effect.tenths > 0 else "cool"])
            case say.Cure():
                cured.append(rules.ailments[effect.ailment].name)
            case say.Afflict():
                name = rules.ailments[effect.ailment].name
                gains.append(words.BODY_EFFECTS["afflict"].format(name=name))
    if worn := rules.clothing.get(plain_id(item.id)):
        if worn.warmth:
            gains.append(
                words.BODY_EFFECTS["clothes"].format(amount=max(worn.warmth.values()) / 10)
            )
        if worn.waterproof:
            gains.append(words.BODY_EFFECTS["waterproof"].format(amount=worn.waterproof))
    if gains:
        yield words.DOT.join(gains)
    if cured:
        yield words.BODY_EFFECTS["cure"].format(names=words.LIST_COMMA.join(cured))
