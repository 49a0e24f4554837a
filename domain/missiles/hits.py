"""A missile's damage, on its way into the fighting rules."""

from domain.chance import draw
from domain.combat.damage import affinity, missile_hit
from domain.combat.roster import Target
from domain.draft import Draft
from domain.missiles.ailments import DOSE_MS, afflict, cure, owed
from domain.missiles.births import STREAM
from domain.missiles.cells import AILING, PULSE_MS, Ailing, Ailment, Dose, Shot, ailment_key
from domain.missiles.numbers import Damage, Numbers


def _between(draft: Draft, low: int, high: int) -> int:
    return low + draw(draft, STREAM, high - low) if high > low + 1 else low


def roll(draft: Draft, damage: Damage) -> tuple[int, int]:
    """The elemental part, and the physical."""
    elemental = _between(draft, damage.low, damage.high)
    return elemental, _between(draft, damage.physical_low, damage.physical_high)


def deal(
    draft: Draft,
    target: Target,
    caster: str,
    shot: Shot,
    numbers: Numbers,
    rolled: tuple[int, int],
    heading: int,
) -> str:
    """Gives `landed`, `missed` or `killed`."""
    row, (element, _, _, duration, _, _), victim = numbers.row, numbers.damage, target.id
    amount, physical = rolled
    if target.family in ("undead", "demon"):
        share = 100 + (row.against_undead if target.family == "undead" else row.against_demons)
        amount, physical = amount * share // 100, physical * share // 100
    gentle = row.flinch < 128 and (not row.flinch or draw(draft, STREAM, 128) >= row.flinch)
    kind = "fire" if element == "burn" else element
    at_once = 0 if duration and element in ("poison", "burn") else amount
    result = missile_hit(draft, victim, caster, at_once, kind, heading, row.id, shot.blow, gentle)
    if physical and result == "landed":
        result = missile_hit(
            draft, victim, caster, physical, "physical", heading, row.id, "", gentle
        )
        result = "landed" if result == "missed" else result
    if result == "landed" and duration and affinity(draft, victim, kind) > 0:
        if element == "cold":
            afflict(draft, victim, "chill", duration)
        elif element == "poison" or element == "burn":
            afflict(draft, victim, element, duration, amount, caster)
    return result


def deal_doses(draft: Draft) -> None:
    """Deal the damage over time that has built up, and forget the ailments that are over."""
    pulse = draft.now // PULSE_MS

    def rest_of(dose: Dose | None) -> Dose | None:
        return (
            Dose(dose.rate, pulse, dose.until, dose.source) if dose and dose.until > pulse else None
        )

    for victim in draft[AILING].ids:
        ailment: Ailment | None = draft.get(key := ailment_key(victim))
        if ailment is None:
            continue
        rest = Ailment(ailment.chilled_until, rest_of(ailment.burn), rest_of(ailment.poison))
        if rest.burn or rest.poison or rest.chilled_until > pulse:
            draft[key] = rest
        else:
            cure(draft, victim)
        for kind, element, dose in (
            ("burn", "fire", ailment.burn),
            ("poison", "poison", ailment.poison),
        ):
            if dose and (amount := owed(dose, pulse)):
                missile_hit(draft, victim, dose.source, amount, element, 0, kind, "", True)
    if ailing := draft.get(AILING):
        draft[AILING] = Ailing(ailing.ids, draft.now + DOSE_MS)
