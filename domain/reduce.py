"""The first world of a game, and the one function that carries a world forward."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from domain import commands
from domain.clock import agenda, waiting
from domain.clock.cells import CLOCK, SEED, TIME, Clock, Seed, Time
from domain.clock.rules import set_clock_speed
from domain.content import Content
from domain.draft import Draft, Refused
from domain.space import walking
from domain.space.cells import DOWN, PLAYER, actor_key
from domain.space.grid import standing
from domain.story import dialogue
from domain.story.cells import DIALOGUE, Dialogue, Progress, Var, task_key, var_key
from domain.things.cells import CLUES, INVENTORY, Clues, Inventory
from domain.world import Changes, Fact, Refusal, World

RULES: Mapping[type, Callable[[Draft, Any], None]] = {
    commands.Advance: agenda.advance,
    commands.Move: walking.move,
    commands.Steer: walking.steer,
    commands.Cancel: walking.cancel,
    commands.Teleport: walking.teleport,
    commands.Interact: dialogue.interact,
    commands.Choose: dialogue.choose,
    commands.CloseDialogue: dialogue.close,
    commands.WaitUntil: waiting.wait_until,
    commands.SetClockSpeed: set_clock_speed,
    commands.AdvanceStoryTime: waiting.advance_story_time,
    commands.NextScene: waiting.next_scene,
}


class Outcome(NamedTuple):
    world: World
    changes: Changes
    facts: tuple[Fact, ...]
    refusal: Refusal | None


def reduce(content: Content, world: World, command: commands.Command) -> Outcome:
    """Pure. A refusal changes nothing, except that a refused move turns the player."""
    draft, refusal = Draft(content, world), None
    try:
        RULES[type(command)](draft, command)
    except Refused as refused:
        draft, refusal = Draft(content, world), refused.refusal
        if isinstance(refused, walking.Bumped):
            draft[PLAYER] = refused.player
    else:
        if not isinstance(command, commands.Advance):
            agenda.settle(draft)
    changes = draft.changes()
    return Outcome(world.updated(changes), changes, tuple(draft.facts), refusal)


def first_world(content: Content, seed: int) -> World:
    start, clock = content.start, content.clock
    owned = sorted((item.id, 1) for item in content.items.values() if item.initially_owned)
    cells: dict[str, Any] = {
        SEED: Seed(seed),
        TIME: Time(0),
        CLOCK: Clock(
            clock.start_time_seconds,
            clock.initial_balance_seconds,
            tick_ms=(clock.real_seconds_per_tick or 0) * 1000,
        ),
        PLAYER: standing(start.scene, content.scenes[start.scene].anchors[start.anchor], DOWN),
        DIALOGUE: Dialogue(0),
        INVENTORY: Inventory(tuple(owned)),
        CLUES: Clues(),
    }
    for entity in content.entities.values():
        if not entity.portal:
            cells[actor_key(entity.id)] = standing(
                content.home[entity.id].id, entity.position, DOWN
            )
    for name, value in content.vars.items():
        cells[var_key(name)] = Var(value)
    for task in content.tasks.values():
        trigger = task.trigger
        active = trigger is None or content.vars[trigger.var] == trigger.equals
        cells[task_key(task.id)] = Progress(active)
    return World(cells)
