"""Reckoning with the body: on a grid of absolute time, and whenever a gauge reaches a mark.

Between two reckonings every gauge runs straight, so no slicing of time can tell. The longer the
player stays in one place, the coarser the grid, which is what makes a night's sleep cheap.
"""

from collections.abc import Iterator

from attrs import evolve

from domain.body import cells as body
from domain.body.ailments import afflict, run_courses
from domain.body.cells import BODY, DEATH, FULL, HEALTH_KEYS, HEARTBEAT, Body, Heartbeat
from domain.body.definitions import Survival
from domain.body.gauges import level
from domain.body.language import ARMS, CORE, LEGS
from domain.body.living import die, wake
from domain.body.rates import Rates
from domain.body.sickness import THE_PLAYER, is_immune, spread
from domain.body.vitals import NEAR_DEATH, case_of, health
from domain.clock.pace import ceil_div, pace
from domain.draft import Draft
from domain.space.cells import PLAYER, SEATED, Actor
from domain.space.striding import halt

WARNING = FULL // 4
"""A risk of this much is worth a word."""

_BEAT_SECONDS = 60
_SHORTEST_BEAT_MS = 1000
_STRIDES = (1, 1, 1, 5, 5, 15)
"""In beats, by how many reckonings in a row have found the player in the same place."""
_FIRST_LONG_STRIDE = 3


def beat_due(draft: Draft) -> int | None:
    beat: Heartbeat | None = draft.get(HEARTBEAT)
    return beat.due if beat else None


def stir(draft: Draft) -> None:
    """After a command, which may have changed anything, the grid is fine again."""
    if (beat := draft.get(HEARTBEAT)) and beat.still >= _FIRST_LONG_STRIDE:
        draft[HEARTBEAT] = evolve(beat, due=draft.now, still=0)


def tend(draft: Draft) -> bool:
    """Reckon with the body if that is due, and say whether it was."""
    beat: Heartbeat | None = draft.get(HEARTBEAT)
    if beat is None:
        return False
    player: Actor = draft[PLAYER]
    moved = bool(player.motion) or (player.x, player.y) != beat.place or player.scene != beat.scene
    if beat.due > draft.now and not (
        moved
        and (player.scene != beat.scene or beat.still >= _FIRST_LONG_STRIDE or draft[BODY].posture)
    ):
        return False
    rules = draft.content.survival
    assert rules is not None
    if moved and draft[BODY].posture:
        draft[BODY] = evolve(draft[BODY], posture="")
    line = pace(draft.content, draft)
    # Where the story's clock stands still, the body keeps real time.
    seconds, per_ms = (line.seconds, line.per_ms) if line.seconds else (1, 1000)
    if not draft.get(DEATH):
        _take_stock(draft, rules, (draft.now - beat.last) * seconds // per_ms)
    if draft.get(DEATH):
        del draft[HEARTBEAT]
        return True
    Rates(draft, rules, seconds, per_ms).set_all()
    _give_signs(draft, rules)
    state: Body = draft[BODY]
    still = 0 if moved or state.harm else min(beat.still + 1, len(_STRIDES) - 1)
    stride = max(ceil_div(_BEAT_SECONDS * per_ms, seconds), _SHORTEST_BEAT_MS) * _STRIDES[still]
    due = min(((draft.now // stride + 1) * stride, *_marks(draft, rules)))
    place = player.x, player.y
    draft[HEARTBEAT] = Heartbeat(draft.now, due, player.scene, place, still, state.legs)
    if state.legs != beat.legs:
        halt(draft)
    return True


def _take_stock(draft: Draft, rules: Survival, seconds: int) -> None:
    """What has come of the story seconds since the last reckoning."""
    state: Body = draft[BODY]
    if not health(draft.content, draft)[0]:
        die(draft, state.harm or "wounds")
        return
    run_courses(draft, rules, resting=bool(state.posture or draft.get(SEATED)))
    for name, risk in rules.risks.items():
        if level(draft, body.risk_key(name)) < FULL or case_of(draft, risk.ailment):
            continue
        if name == "frostbite":
            for part in (*ARMS, *LEGS):
                if level(draft, body.WARMTH_KEYS[part]) < risk.threshold * body.TENTH:
                    afflict(draft, risk.ailment, part)
        elif not is_immune(draft, THE_PLAYER, risk.ailment):
            afflict(draft, risk.ailment)
    for disease in spread(draft, rules, seconds) if seconds and rules.contagions else ():
        afflict(draft, disease)


def _give_signs(draft: Draft, rules: Survival) -> None:
    """Tell the player of each new one. Those that would wake a person end a sleep or a wait."""
    state: Body = draft[BODY]
    signs = dict(_signs(draft, rules))
    for sign, urgent in signs.items():
        if sign not in state.signs:
            draft.report("body.warned", sign=sign)
            if urgent:
                wake(draft, sign)
    if NEAR_DEATH in signs and state.harm:
        wake(draft, NEAR_DEATH)
    draft[BODY] = evolve(state, signs=tuple(signs))


def _signs(draft: Draft, rules: Survival) -> Iterator[tuple[str, bool]]:
    """Each with whether it is urgent."""
    now, most = health(draft.content, draft)
    spent = not all(level(draft, HEALTH_KEYS[part]) for part in CORE)
    if spent or now * 100 <= most * rules.health.near_death:
        yield NEAR_DEATH, True
    for risk in rules.risks:
        if level(draft, body.risk_key(risk)) >= WARNING:
            yield risk, True
    for name, need in rules.needs.items():
        if not (left := level(draft, body.need_key(name))):
            yield f"no-{name}", bool(need.harm)
        elif left * 100 < need.low * FULL:
            yield f"low-{name}", False
    if level(draft, body.WETNESS) > FULL // 2:
        yield "soaked", False


def _marks(draft: Draft, rules: Survival) -> Iterator[int]:
    """When a gauge will reach a value at which something happens."""
    ends = (*HEALTH_KEYS.values(), *map(body.need_key, rules.needs))
    marks = [(key, 0) for key in (*ends, *(body.course_key(x.id) for x in draft[BODY].cases))]
    marks += [(body.risk_key(name), value) for name in rules.risks for value in (WARNING, FULL)]
    for key, value in marks:
        if (ms := draft[key].reaches(value)) and ms > draft.now:
            yield ms
