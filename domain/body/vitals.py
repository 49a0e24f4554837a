"""Questions about the body."""

from domain.body.cells import BODY, FULL, HEALTH_KEYS, POINT, Body, Case, need_key
from domain.body.gauges import level
from domain.body.language import PARTS, VitalIs
from domain.content import Content
from domain.draft import Cells

NEAR_DEATH = "near-death"


def health(content: Content, cells: Cells) -> tuple[int, int]:
    """What is left in all the parts, and the most that they hold. Both are 0 without a body."""
    if content.survival is None:
        return 0, 0
    most = content.survival.health.points * POINT * len(PARTS)
    return sum(level(cells, key) for key in HEALTH_KEYS.values()), most


def case_of(cells: Cells, ailment: str) -> Case | None:
    body: Body | None = cells.get(BODY)
    return next((case for case in body.cases if case.id == ailment), None) if body else None


def vital(content: Content, cells: Cells, name: str) -> int:
    """Per cent, rounded up so that only nothing is 0."""
    now, most = health(content, cells) if name == "health" else (level(cells, need_key(name)), FULL)
    return -(-100 * now // most) if most else 0


def vital_holds(content: Content, cells: Cells, test: VitalIs) -> bool:
    value = vital(content, cells, test.vital)
    return (test.at_least or 0) <= value <= (100 if test.at_most is None else test.at_most)
