"""The pack format's schedule: someone who leaves by an entrance to rest, and comes home again."""

from attrs import evolve

from domain.clock.pace import story_now
from domain.draft import Draft
from domain.people.cells import Plan, plan_key
from domain.people.definitions import Schedule
from domain.people.plans import set_plan
from domain.shapes import DAY_SECONDS, Tile
from domain.space.cells import DOWN, OFF_STAGE, UP, Actor, actor_key, route_key
from domain.space.definitions import Scene
from domain.space.grid import begin_step, holders, is_free, place, standing
from domain.space.paths import first_step
from domain.space.routes import drop_route
from domain.story.cells import DIALOGUE, Dialogue

ACTIVE, LEAVING, AWAY, RETURNING = "active", "leaving", "away", "returning"


def next_change(schedule: Schedule, story: int) -> int:
    moments = (schedule.sleep_at, schedule.wake_at)
    return story + min((moment - story - 1) % DAY_SECONDS + 1 for moment in moments)


def keep_hours(draft: Draft, id_: str) -> None:
    """For someone who is not mid-step."""
    content, schedule = draft.content, draft.content.schedules[id_]
    scene, story = content.scenes[schedule.scene], story_now(content, draft)
    actor: Actor = draft[actor_key(id_)]
    before: Plan = draft[plan_key(id_)]
    phase, resting, stalled = before.doing, schedule.rests_at(story), False
    dialogue: Dialogue = draft[DIALOGUE]
    if resting and dialogue.entity == id_:
        draft[DIALOGUE] = dialogue.closed()
    if phase == AWAY and not resting:
        entrance = schedule.entrance
        stalled = not is_free(draft, scene, entrance, id_) or (
            _first_step(draft, id_, scene, entrance, schedule.home) is None
        )
        if not stalled:
            place(draft, id_, actor := standing(scene.id, entrance, UP))
            phase = RETURNING
    elif phase != AWAY and (resting or phase != ACTIVE):
        if draft.get(route_key(id_)):
            drop_route(draft, id_)
        phase = LEAVING if resting else RETURNING
    if phase in (LEAVING, RETURNING):
        goal = schedule.entrance if resting else schedule.home
        if actor.tile == goal:
            phase = AWAY if resting else ACTIVE
            place(
                draft,
                id_,
                evolve(actor, scene=OFF_STAGE) if resting else evolve(actor, facing=DOWN),
            )
            draft.report(
                "person.left" if resting else "person.arrived", entityId=id_, sceneId=scene.id
            )
        elif step := _first_step(draft, id_, scene, actor.tile, goal):
            begin_step(draft, id_, actor, step)
        else:
            stalled = True
    plan = Plan(phase, next_change(schedule, story), stalled=stalled)
    if plan != before:
        set_plan(draft, id_, plan)


def _first_step(draft: Draft, id_: str, scene: Scene, start: Tile, goal: Tile) -> Tile | None:
    """That of the shortest free path. If townsfolk who stand still leave none, it is past them."""
    content = draft.content

    def is_held(tile: Tile) -> bool:
        return tile in scene.fixed_tiles or not is_free(draft, scene, tile, id_)

    def is_barred(tile: Tile) -> bool:
        if tile in scene.fixed_tiles or tile == goal == content.schedules[id_].home:
            return is_held(tile)
        others = holders(draft, scene, tile)
        still = (o in content.townsfolk and draft[actor_key(o)].motion is None for o in others)
        return is_held(tile) and not (others and all(still))

    distances = content.ways.distances(scene, (goal,))
    free = first_step(scene.map, start, goal, is_held, distances)
    return free or first_step(scene.map, start, goal, is_barred, distances)
