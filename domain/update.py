"""Carrying a world over to an edited pack.

What is new is added and what is gone is removed. An edit that would take something from the player
is refused, by name.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from domain.body.update import carry_body
from domain.clock.agenda import settle
from domain.clock.cells import CLOCK, SEED, TIME, Clock
from domain.combat.carrying import carry_fight
from domain.combat.cells import is_monster_key
from domain.content import Content
from domain.draft import Draft
from domain.land import update as land
from domain.missiles.update import carry_missiles
from domain.people.cells import PRACTICE, score_key
from domain.reduce import Outcome
from domain.space.cells import PLAYER, SEATED, footing
from domain.start import laid_out
from domain.story.cells import CUTSCENE, DIALOGUE, UPCOMING, Progress, Upcoming, task_key, var_key
from domain.story.conditions import holds
from domain.things.affixes import plain_id
from domain.things.cells import (
    BAG,
    CLUES,
    HOTBAR,
    INVENTORY,
    WORN,
    Clues,
    Inventory,
    Stock,
    chest_key,
    shop_key,
)
from domain.things.holdings import lay_down, stow
from domain.things.shops import expect_restock, first_stock
from domain.things.slots import capacity, put, stacks_in, store
from domain.update_stage import restage
from domain.world import Refusal, World


def update(old: Content, new: Content, world: World) -> Outcome:
    """Pure, like `reduce`. It reads the whole world, since a pack is seldom edited."""
    before, seed = dict(world), world[SEED].value
    was, fresh = laid_out(old, seed), laid_out(new, seed)
    if reasons := list(dict.fromkeys(_objections(old, new, before, was))):
        message = f"The edit removes {'; '.join(reasons[:10])}."
        return Outcome(world, {}, (), Refusal("in_use", message))
    cells = {key: cell for key, cell in before.items() if _still_meant(new, key)}
    cells[CLOCK] = _clock(old, new, before[CLOCK], world[TIME].ms)
    _carry_story(old, new, cells, fresh)
    carry_body(old, new, cells)
    _carry_goods(old, new, cells, was, fresh)
    land.carry(old, new, cells)
    carry_missiles(old, new, cells)
    monsters = {key: cells.pop(key) for key in list(cells) if is_monster_key(key)}
    restaged = restage(old, new, cells, fresh)
    cells |= monsters

    draft = Draft(new, World({key: cell for key, cell in cells.items() if cell is not None}))
    draft.report("pack.updated")
    _repack(old, draft)
    carry_fight(old, draft)
    for id_, shop in new.shops.items():
        short = any(
            a < b for a, b in zip(draft[shop_key(id_)].items, first_stock(shop).items, strict=True)
        )
        if short or draft[DIALOGUE].entity == id_:
            expect_restock(draft, id_)
    for task in new.tasks.values():
        if not draft[task_key(task.id)].active and holds(new, draft, task.trigger):
            draft[task_key(task.id)] = evolve(draft[task_key(task.id)], active=True)
            draft.report("task.started", taskId=task.id)
    draft.index.roused.update(new.townsfolk if restaged else ())
    settle(draft)
    after = dict(draft.finish()[0])
    changes = {
        k: after.get(k)
        for k in sorted({*before, *after})
        if before.get(k) != after.get(k) or _retyped(before.get(k), after.get(k))
    }
    return Outcome(world.updated(changes), changes, tuple(draft.facts), None)


def _retyped(a: Any, b: Any) -> bool:
    """To Python, a variable that was false and is now 0 has not changed."""
    return type(getattr(a, "value", None)) is not type(getattr(b, "value", None))


def _objections(old: Content, new: Content, cells: Mapping[str, Any], was: World) -> Iterator[str]:
    scene, places = cells[PLAYER].scene, dict[str, list[str]]()
    if scene not in new.scenes:
        yield f"the scene {scene!r}, where the player is"
    yield from land.objections(new, cells)
    for key, cell in cells.items():
        kind, _, name = key.partition("/")
        if kind in ("ground", "litter"):
            items = [item for _, _, item, _ in cell.piles]
            if kind == "litter" and not any(scene.land for scene in new.scenes.values()):
                yield f"the land, where {items[0]!r} lies"
            elif kind == "ground" and name not in new.scenes:
                yield f"the scene {name!r}, where {items[0]!r} lies"
        elif kind == "inventory":
            items = [item for item, _ in cell.items]
        elif kind == "slots" and not (name.startswith("chest/") and cell == was.get(key)):
            items = [item for _, item, _ in cell.stacks]
            if not _still_meant(new, key):
                yield f"the chest {name.removeprefix('chest/')!r}, which holds {items[0]!r}"
        else:
            continue
        for item in items:
            if item not in new.items:
                places.setdefault(item, []).append(_in_words(kind, name))
    for item, where in places.items():
        yield f"the item {item!r}, which is {' and '.join(dict.fromkeys(where))}"


def _in_words(kind: str, name: str) -> str:
    if kind == "ground":
        return f"on the ground in {name!r}"
    if kind == "litter":
        return "lying on the land"
    if name.startswith("chest/"):
        return f"in the chest {name.removeprefix('chest/')!r}"
    return "worn" if name == "worn" else "carried"


def _still_meant(new: Content, key: str) -> bool:
    """Whether the pack still has what a cell is about."""
    kind, _, name = key.partition("/")
    if kind == "score":
        lessons = ((id_, x.id) for id_, teaching in new.teachings.items() for x in teaching.lessons)
        return any(score_key(*lesson) == key for lesson in lessons)
    if name.startswith("chest/") and kind == "slots":
        entity = new.entities.get(name.removeprefix("chest/"))
        return bool(entity and entity.chest)
    owners: Mapping[str, Mapping[str, Any]] = {
        "var": new.vars,
        "task": new.tasks,
        "greeted": new.interactions,
        "shop": new.shops,
        "till": new.services,
    }
    return kind not in owners or name in owners[kind]


def _clock(old: Content, new: Content, clock: Clock, now: int) -> Clock:
    a, b = ((c.clock.real_seconds_per_tick, c.clock.game_seconds_per_tick) for c in (old, new))
    if a == b:
        return clock
    return evolve(clock, tick_start=now if b[0] else 0, tick_ms=(b[0] or 0) * 1000)


def _carry_story(old: Content, new: Content, cells: dict[str, Any], fresh: World) -> None:
    for name, value in new.vars.items():
        if type(old.vars.get(name)) is not type(value):
            cells[var_key(name)] = fresh[var_key(name)]
    for id_, task in new.tasks.items():
        progress: Progress = cells.get(task_key(id_), Progress(active=False))
        # A step that is put in before a finished one counts as finished too.
        finished = max(
            (n for n, step in enumerate(task.steps, 1) if step.id in progress.done), default=0
        )
        steps = old.tasks[id_].steps[len(progress.done) :] if id_ in old.tasks else ()
        if [s.condition for s in steps[:1]] != [s.condition for s in task.steps[finished:][:1]]:
            progress = evolve(progress, count=0, seen=())
        cells[task_key(id_)] = evolve(progress, done=tuple(s.id for s in task.steps[:finished]))
    cells[CLUES] = Clues(tuple(id_ for id_ in cells[CLUES].known if id_ in new.clues))
    if not _line_is_there(new, cells):
        cells[DIALOGUE] = cells[DIALOGUE].closed()
    if practice := cells.get(PRACTICE):
        a, b = (
            t and t.lesson(practice.lesson)
            for t in (c.teachings.get(practice.teacher) for c in (old, new))
        )
        if not (a and b and a.strokes == b.strokes):
            del cells[PRACTICE]
    if (playing := cells.pop(CUTSCENE, None)) and (scene := new.cutscenes.get(playing.id)):
        gone_by = cells[TIME].ms - playing.start
        cells[CUTSCENE] = evolve(playing, cue=sum(cue.at <= gone_by for cue in scene.cues))
    ids = tuple(id_ for id_ in cells.get(UPCOMING, Upcoming(())).ids if id_ in new.cutscenes)
    cells[UPCOMING] = Upcoming(ids) if ids else None


def _line_is_there(new: Content, cells: Mapping[str, Any]) -> bool:
    dialogue = cells[DIALOGUE]
    if dialogue.entity is None:
        return True
    source: Any = new.interactions.get(dialogue.entity)
    if source is None or new.entities[dialogue.entity].portal:
        return False
    if dialogue.topic is not None and (source := source.topics.get(dialogue.topic)) is None:
        return False
    if dialogue.reply is not None:
        if dialogue.reply >= len(source.replies):
            return False
        source = source.replies[dialogue.reply]
    return not source.variants or (dialogue.variant or 0) < len(source.variants)


def _carry_goods(
    old: Content, new: Content, cells: dict[str, Any], was: World, fresh: World
) -> None:
    """A chest that the player has not touched, and an offer that is new or edited, start afresh."""
    for id_, entity in new.entities.items():
        if entity.chest and cells.get(key := chest_key(id_)) == was.get(key):
            cells[key] = fresh.get(key)
    for id_, shop in new.shops.items():
        if (shop, new.clock, new.affixes) == (old.shops.get(id_), old.clock, old.affixes):
            continue
        stock: Stock = cells.get(shop_key(id_), Stock(()))
        started = dict(first_stock(old.shops[id_]).items) if id_ in old.shops else {}
        held = dict(stock.items)
        items = ((i, held[i] if started.get(i) == n else n) for i, n in first_stock(shop).items)
        kept = {i for i, n in first_stock(shop).items if started.get(i) == n}
        returned = tuple(i for i in stock.returned if plain_id(i) in kept and i in new.items)
        cells[shop_key(id_)] = Stock(tuple(items), stock.takings, returned=returned)


def _repack(old: Content, draft: Draft) -> None:
    """Put away again each item that now stacks or is worn otherwise. Any rest is dropped."""
    new = draft.content
    edited = {
        id_
        for id_, item in new.items.items()
        if (was := old.items.get(id_))
        and (was.stack_limit, was.wear) != (item.stack_limit, item.wear)
    }
    loose = draft[INVENTORY].items
    draft[INVENTORY] = Inventory(tuple(pair for pair in loose if pair[0] not in edited))
    lifted = [(BAG, id_, count) for id_, count in loose if id_ in edited]
    for key in (WORN, BAG, HOTBAR, *(chest_key(e.id) for e in new.entities.values() if e.chest)):
        stacks = stacks_in(draft, key)
        # Only the bag may hold stacks beyond its slots.
        size = None if key == BAG else capacity(new, draft, key)
        kept = {
            n: s
            for n, s in stacks.items()
            if plain_id(s[0]) not in edited and (size is None or n < size)
        }
        store(draft, key, kept)
        lifted += [(key, *stack) for slot, stack in stacks.items() if slot not in kept]
    player, seated = draft[PLAYER], draft.get(SEATED)
    for key, id_, count in lifted:
        left = stow(draft, new.items[id_], put(draft, key, new.items[id_], count))
        lay_down(draft, player.scene, footing(player, seated), id_, left)
