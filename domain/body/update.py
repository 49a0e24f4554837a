"""Carrying the body over to an edited pack."""

from typing import Any

from attrs import evolve

from domain.body import cells as body
from domain.body.cells import BODY, DEATH, HEARTBEAT, SICKNESS, Gauge, Sickness
from domain.body.living import first_cells
from domain.climate.cells import CALENDAR
from domain.clock.cells import TIME
from domain.content import Content


def carry_body(old: Content, new: Content, cells: dict[str, Any]) -> None:
    """Each part keeps its share of health. An ailment that the pack has lost is cured."""
    was, rules, now = old.survival, new.survival, cells[TIME].ms
    if new.climate is None:
        cells.pop(CALENDAR, None)
    if rules is None:
        for key in list(cells):
            if key in (BODY, DEATH, HEARTBEAT, SICKNESS) or key.startswith(body.GAUGE_PREFIX):
                del cells[key]
        return
    if was is None:
        cells |= first_cells(rules, now)
        return
    if was.health.points != rules.health.points:
        for key in body.HEALTH_KEYS.values():
            cells[key] = Gauge(-(-cells[key].at(now) * rules.health.points // was.health.points))
    cases = []
    for case in cells[BODY].cases:
        if ailment := rules.ailments.get(case.id):
            cases.append(evolve(case, stage=min(case.stage, len(ailment.stages) - 1)))
        else:
            del cells[body.course_key(case.id)]
    cells[BODY] = evolve(cells[BODY], cases=tuple(cases))
    bouts = tuple(
        bout
        for bout in cells.get(SICKNESS, Sickness()).bouts
        if bout.disease in rules.contagions and (not bout.who or bout.who in new.townsfolk)
    )
    cells[SICKNESS] = Sickness(bouts) if bouts else None
    if HEARTBEAT in cells:
        cells[HEARTBEAT] = evolve(cells[HEARTBEAT], due=now)
