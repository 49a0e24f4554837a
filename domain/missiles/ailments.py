"""Chill, burn and poison, whether a missile or a weapon gave them."""

from typing import Literal

from attrs import evolve

from domain.clock.cells import TIME
from domain.draft import Cells, Draft
from domain.missiles.cells import AILING, PULSE_MS, Ailing, Ailment, Dose, ailment_key

CHILLED_SPEED = 50
"""Per cent."""
DOSE_MS = 10 * PULSE_MS
"""Damage over time is counted by the pulse, and dealt at multiples of this."""

_WELL = Ailment()


def owed(dose: Dose, pulse: int) -> int:
    return dose.owed + dose.rate * max(0, min(pulse, dose.until) - dose.since)


def afflict(
    draft: Draft,
    victim: str,
    kind: Literal["chill", "burn", "poison"],
    pulses: int,
    rate: int = 0,
    source: str = "",
) -> None:
    """None stacks. The later chill wins, and a dose replaces one whose rate is no higher."""
    pulse, key = draft.now // PULSE_MS, ailment_key(victim)
    ailment: Ailment = draft.get(key, _WELL)
    until = pulse + pulses
    if pulses <= 0 or (until <= ailment.chilled_until if kind == "chill" else rate <= 0):
        return
    if kind == "chill":
        draft[key] = Ailment(until, ailment.burn, ailment.poison)
    else:
        old: Dose | None = getattr(ailment, kind)
        if old and old.until > pulse and old.rate > rate:
            return
        dose = Dose(rate, pulse, until, source, owed(old, pulse) if old else 0)
        burn, poison = (dose, ailment.poison) if kind == "burn" else (ailment.burn, dose)
        draft[key] = Ailment(ailment.chilled_until, burn, poison)
    if ailment is _WELL:
        ailing: Ailing = draft.get(AILING) or Ailing((), (draft.now // DOSE_MS + 1) * DOSE_MS)
        draft[AILING] = Ailing((*ailing.ids, victim), ailing.due)


def cure(draft: Draft, victim: str) -> None:
    if draft.get(ailment_key(victim)):
        del draft[ailment_key(victim)]
        ids = tuple(id_ for id_ in draft[AILING].ids if id_ != victim)
        draft[AILING] = evolve(draft[AILING], ids=ids) if ids else None


def is_chilled(cells: Cells, victim: str) -> bool:
    ailment: Ailment | None = cells.get(ailment_key(victim))
    return ailment is not None and cells[TIME].ms < ailment.chilled_until * PULSE_MS


def ailment_of(cells: Cells, victim: str) -> str:
    """The one that shows most, or none."""
    ailment: Ailment = cells.get(ailment_key(victim), _WELL)
    for kind, dose in (("burn", ailment.burn), ("poison", ailment.poison)):
        if dose and cells[TIME].ms < dose.until * PULSE_MS:
            return kind
    return "chill" if is_chilled(cells, victim) else ""
