"""When missiles and ailments fall due. Nothing here needs numpy until something flies."""

from attrs import evolve

from domain.draft import Draft
from domain.missiles.cells import AILING, AIRSPACE, PULSE_MS, Airspace


def missiles_due(draft: Draft) -> int | None:
    if airspace := draft.get(AIRSPACE):
        return int((airspace.pulse + 1) * PULSE_MS)
    return int(ailing.due) if (ailing := draft.get(AILING)) else None


def run_missiles(draft: Draft) -> None:
    """It does nothing if called again at the same instant."""
    if (airspace := draft.get(AIRSPACE)) and airspace.pulse < draft.now // PULSE_MS:
        step(draft, airspace)
    if (ailing := draft.get(AILING)) and ailing.due <= draft.now:
        from domain.missiles.hits import deal_doses

        deal_doses(draft)


def step(draft: Draft, airspace: Airspace) -> None:
    from domain.missiles.stepping import Stepper

    pulse = draft.now // PULSE_MS
    marks = {id_: until for id_, until in airspace.marks if until >= pulse}
    for scene, pulses in airspace.volleys:
        if not (due := tuple(born for born in pulses if born < pulse)):
            continue
        stepper = Stepper(draft, scene, due, marks)
        kept, ended = stepper.run()
        now: Airspace = draft[AIRSPACE]
        volleys = dict(now.volleys)
        volleys[scene] = kept + volleys[scene][len(due) :]
        draft[AIRSPACE] = evolve(now, live=now.live - ended, volleys=tuple(volleys.items()))
        stepper.births.close()
    now = draft[AIRSPACE]
    left = tuple(pair for pair in now.volleys if pair[1])
    draft[AIRSPACE] = (
        Airspace(pulse, now.live, left, tuple(marks.items())) if left or marks else None
    )
