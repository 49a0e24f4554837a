"""Checks on survival, and on the effects and conditions that need it or a climate."""

from collections.abc import Callable, Sequence

from content.invalid import quote
from content.problems import Spot, Spots
from domain.body import language as say
from domain.climate.definitions import InSeason
from domain.content import Content
from domain.story.definitions import Effect

_CheckEffects = Callable[[Spot, Sequence[Effect], Content], None]


def check_survival(content: Content, spots: Spots, check_effects: _CheckEffects) -> None:
    rules = content.survival
    if rules is None:
        return
    spot = spots["survival", ""]
    spot.require(content.climate or spot.unsure("variable"), 'survival needs a "climate"')
    for name, risk in rules.risks.items():
        spot.at("risks", name, "ailment").refers("ailment", risk.ailment, rules.ailments)
    for id_ in rules.diseases:
        spot.at("diseases", id_).require(id_ not in say.STATUSES, f"{quote(id_)} is a status")
    for id_, ailment in rules.ailments.items():
        at = spot.at("diseases" if id_ in rules.diseases else "statuses", id_)
        at.at("parts").distinct("part", ailment.parts)
        if after := ailment.complication:
            at.at("complication", "ailment").refers("ailment", after.ailment, rules.ailments)
            at.at("complication").require(not ailment.chronic, "a chronic ailment has none")
        at.at("contagion").require(
            not ailment.contagion or id_ in rules.diseases, "only a disease is catching"
        )
    for id_, effects in rules.uses.items():
        at = spot.at("uses", id_)
        if at.refers("item", id_, content.items):
            at.require(not content.items[id_].wear, "what is worn cannot be used up")
            at.require(content.items[id_].stack_limit, "an item that is used needs a stack limit")
        at.require(effects, "a use has at least one effect")
        check_effects(at, effects, content)
    for id_ in rules.clothing:
        at = spot.at("clothing", id_)
        if at.refers("item", id_, content.items):
            at.require(content.items[id_].wear, f"{quote(id_)} cannot be worn")


def check_mention(spot: Spot, phrase: object, content: Content) -> None:
    """Of any effect or condition. A story that could not be read may hold the rules."""
    if isinstance(phrase, InSeason):
        spot.require(content.climate or spot.unsure("variable"), 'the pack has no "climate"')
    elif isinstance(phrase, say.BodyEffect | say.HasAilment | say.VitalIs):
        if content.survival is None:
            spot.require(spot.unsure("variable"), 'the pack has no "survival"')
        elif isinstance(phrase, say.Afflict | say.Cure | say.HasAilment):
            spot.at("ailment").refers("ailment", phrase.ailment, content.survival.ailments)
