"""The body's gauges stay in range, and the dead do nothing."""

from domain.body import cells as body
from domain.body.cells import BODY, DEATH, FULL, HEARTBEAT, Gauge
from domain.body.vitals import health
from domain.clock.cells import TIME
from domain.content import Content
from domain.invariants.breach import IN_RANGE, Breaches, Checks
from domain.people.cells import CHORE, PRACTICE
from domain.space.cells import PLAYER, STEERING
from domain.story.cells import DIALOGUE
from domain.world import World

_LIFE = "the player dies when health runs out, and then does nothing"
_CASES = "each ailment is the pack's, and has a course"


def _gauge(content: Content, world: World, name: str) -> Breaches:
    gauge: Gauge | None = world.get(body.GAUGE_PREFIX + name)
    kind, _, subject = name.partition("/")
    if kind == "course" and (gauge is None) == any(x.id == subject for x in world[BODY].cases):
        yield _CASES, f"the course of {subject} is {gauge}, and the body is {world[BODY]}"
    if gauge is None or content.survival is None or kind in ("course", "warmth"):
        return
    most = content.survival.health.points * body.POINT if kind == "health" else FULL
    backwards = gauge.slope * (gauge.limit - gauge.value) < 0
    if backwards or not (0 <= gauge.value <= most and 0 <= gauge.limit <= most):
        yield IN_RANGE, f"{name} is {gauge}, and holds at most {most}"


def _cases(content: Content, world: World, _: str) -> Breaches:
    for case in world[BODY].cases if content.survival else ():
        ailment = content.survival and content.survival.ailments.get(case.id)
        if not (
            ailment and case.stage < len(ailment.stages) and world.get(body.course_key(case.id))
        ):
            yield _CASES, f"the player has {case}"


def _life(content: Content, world: World, _: str) -> Breaches:
    if content.survival is None:
        return
    now, beat, death = world[TIME].ms, world.get(HEARTBEAT), world.get(DEATH)
    left = health(content, world)[0]
    if bool(left) == bool(death) or bool(beat) == bool(death):
        yield _LIFE, f"with {left} of health, death is {death} and the heartbeat {beat}"
    if beat and beat.due <= now:
        yield "nothing is overdue", f"at {now} ms, there is still {beat}"
    doing = (
        world[PLAYER].motion,
        world[DIALOGUE].entity,
        *map(world.get, (STEERING, CHORE, PRACTICE)),
    )
    if death and any(doing):
        yield _LIFE, f"the dead player is in the middle of {next(filter(None, doing))}"


CHECKS: Checks = (
    ("gauge", _gauge),
    (BODY, _cases),
    *((key, _life) for key in (TIME, DEATH, HEARTBEAT)),
)
