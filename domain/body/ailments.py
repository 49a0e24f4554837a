"""Statuses and diseases: beginning, going through their stages, and ending."""

from attrs import evolve

from domain.body.cells import BODY, FULL, Body, Case, Gauge, course_key, risk_key
from domain.body.definitions import Survival
from domain.body.gauges import level, rouse
from domain.body.language import PARTS
from domain.body.living import is_alive, wake
from domain.body.sickness import make_immune
from domain.body.vitals import case_of
from domain.chance import draw
from domain.draft import Draft
from domain.story.tasks import announce


def afflict(draft: Draft, ailment: str, part: str | None = None) -> None:
    """One that the player has already takes in the part, and its stage begins again."""
    if not is_alive(draft):
        return
    had = case_of(draft, ailment)
    if had is None:
        announce(draft, "ailment.began", ailmentId=ailment)
        _enter(draft, Case(ailment, 0, (part,) if part else ()))
    else:
        parts = tuple(x for x in PARTS if x in (*had.parts, part)) if had.parts else ()
        _enter(draft, evolve(had, parts=parts))


def cure(draft: Draft, ailment: str) -> None:
    """Any risk that led to it falls to half, so that it does not come straight back."""
    rules = draft.content.survival
    if rules is None or not is_alive(draft) or case_of(draft, ailment) is None:
        return
    body: Body = draft[BODY]
    draft[BODY] = evolve(body, cases=tuple(case for case in body.cases if case.id != ailment))
    del draft[course_key(ailment)]
    for key in risks_behind(rules, ailment):
        draft[key] = Gauge(min(level(draft, key), FULL // 2))
    make_immune(draft, rules, ailment)
    announce(draft, "ailment.ended", ailmentId=ailment)
    rouse(draft)


def risks_behind(rules: Survival, ailment: str) -> list[str]:
    """The keys of those that hold it in their grip. Any other ailment runs its own course."""
    if ailment in rules.contagions:
        return []
    return [risk_key(name) for name, risk in rules.risks.items() if risk.ailment == ailment]


def _enter(draft: Draft, case: Case) -> None:
    rules = draft.content.survival
    assert rules is not None
    body: Body = draft[BODY]
    stage = rules.ailments[case.id].stages[case.stage]
    cases = {other.id: other for other in body.cases} | {case.id: case}
    draft[BODY] = evolve(body, cases=tuple(cases.values()))
    draft[course_key(case.id)] = Gauge(stage.seconds)
    rouse(draft)
    if stage.harm:
        wake(draft, case.id)
    if stage.brings and stage.brings not in cases:
        afflict(draft, stage.brings)


def run_courses(draft: Draft, rules: Survival, *, resting: bool) -> None:
    """Move on each ailment whose stage has run out."""
    for case in draft[BODY].cases:
        if level(draft, course_key(case.id)):
            continue
        ailment = rules.ailments[case.id]
        risks = [level(draft, key) for key in risks_behind(rules, case.id)]
        if risks and max(risks) < FULL // 2:
            _end(draft, rules, case, resting=resting)
        elif case.stage + 1 < len(ailment.stages):
            draft.report("ailment.staged", ailmentId=case.id, stage=case.stage + 1)
            _enter(draft, evolve(case, stage=case.stage + 1))
        elif ailment.chronic or risks:
            _enter(draft, case)
        else:
            _end(draft, rules, case, resting=resting)


def _end(draft: Draft, rules: Survival, case: Case, *, resting: bool) -> None:
    cure(draft, case.id)
    after = rules.ailments[case.id].complication
    if after and not resting and draw(draft, "body", 100) < after.chance:
        afflict(draft, after.ailment, case.parts[0] if case.parts else None)
