"""Being born, woken and killed."""

from attrs import evolve

from domain.body import cells as body
from domain.body.cells import BODY, DEATH, HEARTBEAT, WOKEN, Body, Death, Gauge, Heartbeat
from domain.body.definitions import RISKS, Survival
from domain.body.gauges import level, rouse
from domain.clock.pace import WAITING
from domain.draft import Draft, Refused
from domain.space.cells import PLAYER


def first_cells(rules: Survival, now: int) -> dict[str, object]:
    """A whole, well body, which is reckoned with at once."""
    cells: dict[str, object] = {BODY: Body(), HEARTBEAT: Heartbeat(now, now)}
    cells |= dict.fromkeys(body.HEALTH_KEYS.values(), Gauge(rules.health.points * body.POINT))
    cells |= dict.fromkeys(body.WARMTH_KEYS.values(), Gauge(rules.warmth.normal * body.TENTH))
    cells |= dict.fromkeys(map(body.need_key, rules.needs), Gauge(body.FULL))
    return cells | dict.fromkeys((body.WETNESS, *map(body.risk_key, RISKS)), Gauge(0))


def is_alive(draft: Draft) -> bool:
    return draft.content.survival is not None and draft.get(DEATH) is None


def require_body(draft: Draft) -> Survival:
    if draft.content.survival is None:
        raise Refused("no_body", "Nobody tires or sickens in this game.")
    return draft.content.survival


def require_alive(draft: Draft) -> None:
    if draft.content.survival and draft.get(DEATH):
        raise Refused("dead", "You are dead. Go back to a time when you were not.")


def set_posture(draft: Draft, posture: str) -> None:
    if is_alive(draft) and draft[BODY].posture != posture:
        draft[BODY] = evolve(draft[BODY], posture=posture)
        player = draft[PLAYER]
        draft[HEARTBEAT] = evolve(draft[HEARTBEAT], scene=player.scene, place=(player.x, player.y))
        rouse(draft)


def wake(draft: Draft, cause: str) -> None:
    """End any sleep or wait at this instant."""
    if draft.get(WAITING) and not draft.get(WOKEN):
        draft[WOKEN] = cause


def die(draft: Draft, cause: str) -> None:
    """Every gauge stops. The last reckoning, which this calls for, drops whatever was in hand."""
    rules = draft.content.survival
    assert rules is not None
    courses = (body.course_key(case.id) for case in draft[BODY].cases)
    for key in (*first_cells(rules, 0), *courses):
        if key.startswith(body.GAUGE_PREFIX):
            draft[key] = Gauge(level(draft, key))
    draft[DEATH] = Death(cause, draft.now)
    draft[BODY] = evolve(draft[BODY], posture="")
    draft.report("player.died", cause=cause)
    wake(draft, "death")
    rouse(draft)
