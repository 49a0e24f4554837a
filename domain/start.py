"""The first world of a game."""

from typing import Any

from domain.body import living
from domain.clock.agenda import settle
from domain.clock.cells import CLOCK, SEED, TIME, Clock, Seed, Time
from domain.content import Content
from domain.draft import Draft
from domain.people.acting import first_cells
from domain.space.cells import DOWN, PLAYER, actor_key
from domain.space.grid import place, standing
from domain.story.cells import DIALOGUE, Dialogue, Progress, Var, task_key, var_key
from domain.story.conditions import holds
from domain.story.effects import queue_cutscene
from domain.things.cells import CLUES, INVENTORY, Clues, Inventory, chest_key, shop_key
from domain.things.holdings import lay_down, stow
from domain.things.minting import mint
from domain.things.shops import first_stock
from domain.things.slots import put
from domain.world import World


def laid_out(content: Content, seed: int) -> World:
    """Everything where the pack puts it, before anyone has had a turn."""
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
    for id_, entity in content.entities.items():
        seat = content.entities[entity.seated_on].seat if entity.seated_on else None
        if id_ in content.townsfolk:
            cells |= first_cells(content, id_, clock.start_time_seconds)
        elif not entity.portal:
            facing, pose = (seat.orientation, "sit") if seat else (DOWN, "")
            cells[actor_key(id_)] = standing(content.home[id_].id, entity.position, facing, pose)
    for id_, shop in content.shops.items():
        cells[shop_key(id_)] = first_stock(shop)
    if content.survival:
        cells |= living.first_cells(content.survival, 0)
    for name, value in content.vars.items():
        cells[var_key(name)] = Var(value)
    for task in content.tasks.values():
        cells[task_key(task.id)] = Progress(holds(content, World(cells), task.trigger))
    draft = Draft(content, World(cells))
    _hand_out(draft)
    return draft.finish()[0]


def _hand_out(draft: Draft) -> None:
    """What does not fit lies beside where it should have gone."""
    content, player = draft.content, draft[PLAYER]
    for starter in sorted(content.starters, key=lambda starter: starter.to != "worn"):
        for item, count in mint(draft, starter.item, starter.quantity):
            left = stow(draft, item, put(draft, f"slots/{starter.to}", item, count))
            lay_down(draft, player.scene, player.tile, item.id, left)
    for id_, entity in content.entities.items():
        for stack in entity.chest.items if entity.chest else ():
            for item, count in mint(draft, stack.item, stack.quantity):
                left = put(draft, chest_key(id_), item, count)
                lay_down(draft, content.home[id_].id, entity.position, item.id, left)


def first_world(content: Content, seed: int) -> World:
    draft = Draft(content, laid_out(content, seed))
    for id_ in content.townsfolk:
        place(draft, id_, draft[actor_key(id_)])
        draft.index.roused.add(id_)
    for cutscene in content.cutscenes.values():
        if cutscene.opening:
            queue_cutscene(draft, cutscene.id)
    settle(draft)
    return World(dict(draft.finish()[0]))
