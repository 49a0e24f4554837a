"""Checks on dialogue, effects, tasks, items and the clock."""

from collections.abc import Collection, Mapping
from itertools import pairwise

from content.check_scenes import Spots, check_floor
from content.problems import Spot
from content.strict import quote
from domain.clock.definitions import ClockRules
from domain.content import Content
from domain.space.definitions import Entity
from domain.space.grid import DIRECTION_NAMES, distance
from domain.story import definitions as story
from domain.things.definitions import LAST_SLOT


def check_story(content: Content, spots: Spots) -> None:
    for entity_id, interaction in content.interactions.items():
        spot = spots["interaction", entity_id]
        if spot.refers("entity", entity_id, content.entities):
            _check_interaction(spot, interaction, content.entities[entity_id], content)
    for task in content.tasks.values():
        spot = spots["task", task.id]
        check_condition(spot.at("trigger"), task.trigger, content)
        spot.at("steps").distinct("step id", [step.id for step in task.steps])
        for index, step in enumerate(task.steps):
            _check_step(spot.at("steps", index), step, content)
    _check_items(content, spots)
    if ("clock", "") in spots:
        _check_clock(spots["clock", ""], content.clock, content)


def check_condition(spot: Spot, condition: story.Condition | None, content: Content) -> None:
    if isinstance(condition, story.VarIs):
        spot.at("var").refers("variable", condition.var, content.vars)
    elif condition and spot.at("task").refers("task", condition.task, content.tasks):
        spot.at("step").refers("step", condition.step, content.tasks[condition.task].step_ids)


def _check_interaction(
    spot: Spot, interaction: story.Interaction, owner: Entity, content: Content
) -> None:
    topics = [(spot.at("topics", name), topic) for name, topic in interaction.topics.items()]
    for at, topic in [(spot, interaction), *topics]:
        for index, reply in enumerate(topic.replies):
            check_condition(at.at("replies", index, "when"), reply.when, content)
    spot.at("topics").require(
        story.ROOT_TOPIC not in interaction.topics, 'a topic cannot be called "root"'
    )
    spot.at("choices").distinct("choice id", [choice.id for choice in interaction.choices])
    if owner.portal:
        spot.at("choices").require(len(interaction.choices) == 1, "a portal has exactly one choice")
    for index, choice in enumerate(interaction.choices):
        _check_choice(spot.at("choices", index), choice, interaction.topics, owner, content)


def _check_choice(
    spot: Spot, choice: story.Choice, topics: Collection[str], owner: Entity, content: Content
) -> None:
    check_condition(spot.at("when"), choice.when, content)
    if choice.topic:
        spot.at("topic").refers("topic", choice.topic, topics)
    if choice.opens:
        if choice.opens != story.ROOT_TOPIC:
            spot.at("opens").refers("topic", choice.opens, topics)
        spot.at("effects").require(not choice.effects, "a choice that opens a topic has no effects")
    if choice.sleep:
        spot.at("effects").require(len(choice.effects) == 1, "sleep must be the only effect")
    travels = sum(isinstance(effect, story.Travel) for effect in choice.effects)
    if owner.portal:
        spot.at("effects").require(travels == 1, 'a portal\'s choice has exactly one "travel"')
        spot.at("topic").require(not choice.topic, "a portal's choice cannot be in a topic")
    else:
        spot.at("effects").require(not travels, 'only a portal can "travel"')
    for index, effect in enumerate(choice.effects):
        _check_effect(spot.at("effects", index), effect, content)
        if isinstance(effect, story.PickupItem):
            fixed = not (owner.movable or owner.portal or owner.id in content.npcs)
            spot.at("effects", index).require(
                fixed and owner.character == "sprite",
                'only a "sprite" that is not movable, a portal or an NPC can be picked up',
            )


def _check_effect(spot: Spot, effect: story.Effect, content: Content) -> None:
    match effect:
        case story.SetVar():
            spot.at("var").refers("variable", effect.var, content.vars)
        case story.GiveItem() | story.TakeItem() | story.PickupItem():
            spot.at("item").refers("item", effect.item, content.items)
        case story.GrantClue():
            spot.at("clue").refers("clue", effect.clue, content.clues)
        case story.MoveEntity():
            if spot.at("entity").refers("entity", effect.entity, content.entities):
                _check_route(spot, effect, content)
        case story.Sleep():
            lengths = (effect.select_hours, effect.seconds, effect.next_day_at)
            spot.require(
                sum(length is not None for length in lengths) == 1,
                'sleep takes exactly one of "selectHours", "seconds" and "nextDayAt"',
            )


def _check_route(spot: Spot, route: story.MoveEntity, content: Content) -> None:
    scene = content.home[route.entity]
    movable = content.entities[route.entity].movable
    spot.at("entity").require(movable, f"{quote(route.entity)} is not movable")
    for index, tile in enumerate(route.path):
        check_floor(spot.at("path", index), scene.map, tile)
    for index, (a, b) in enumerate(pairwise(route.path), start=1):
        at = spot.at("path", index)
        at.require(distance(a, b) == 1, f"{list(b)} is not adjacent to {list(a)}")
        at.require(scene.map.is_edge_open(a, b), f"the edge from {list(a)} to here is blocked")
    if route.via is None or route.arrival is None:
        spot.require(route.via == route.arrival, '"via" and "arrival" come together')
        return
    via = spot.at("via")
    if not via.refers("entity", route.via, content.entities):
        return
    door = content.entities[route.via]
    if door.portal is None or content.home[door.id] is not scene:
        via.fault(f"{quote(door.id)} is not a portal of the scene {quote(scene.id)}")
        return
    beside = distance(door.position, route.path[-1]) == 1
    via.require(beside, "the path must end beside this portal")
    if door.portal.scene in content.scenes:
        anchors = content.scenes[door.portal.scene].anchors
        spot.at("arrival").refers("anchor", route.arrival, anchors)


def _check_step(spot: Spot, step: story.Step, content: Content) -> None:
    condition, at = step.condition, spot.at("condition")
    fields, noun = story.TASK_EVENT_FIELDS[condition.event], f"{condition.event} field"
    known: Mapping[str, tuple[str, Collection[str]]] = {
        "entityId": ("entity", content.entities),
        "sceneId": ("scene", content.scenes),
        "direction": ("direction", DIRECTION_NAMES.values()),
    }

    def check_value(where: Spot, field: str | None, value: str) -> None:
        if field and field in known:
            where.refers(known[field][0], value, known[field][1])

    for field, value in condition.where.items():
        if at.at("where", field).refers(noun, field, fields):
            check_value(at.at("where", field), field, value)
    if condition.collect:
        at.at("collect").refers(noun, condition.collect, fields)
    if condition.items is not None:
        items = at.at("items")
        items.require(condition.collect, '"items" needs "collect"')
        items.require(len(condition.items) >= condition.count, 'there are fewer than "count"')
        items.distinct("value", [item.value for item in condition.items])
        for index, item in enumerate(condition.items):
            check_value(items.at(index, "value"), condition.collect, item.value)
    if step.marker:
        spot.at("marker").require("entityId" in condition.where, "a marker needs where.entityId")


def _check_items(content: Content, spots: Spots) -> None:
    slots: dict[int, str] = {}
    relics = 0
    for item in content.items.values():
        spot = spots["item", item.id]
        if item.kind is None:
            extras = (item.slot, item.initially_owned, item.effect_description)
            spot.require(
                extras == (None, None, None),
                'only a relic has "slot", "initiallyOwned" or "effectDescription"',
            )
            continue
        relics += 1
        slot = item.slot or relics
        spot.require(slot <= LAST_SLOT, f"there are only {LAST_SLOT} relic slots")
        first = slots.setdefault(slot, item.id)
        spot.require(first == item.id, f"slot {slot} is taken by {quote(first)}")


def _check_clock(spot: Spot, clock: ClockRules, content: Content) -> None:
    tick = (clock.real_seconds_per_tick, clock.game_seconds_per_tick, clock.idle_pause_seconds)
    spot.require(
        None not in tick if clock.rate is None else tick == (None, None, None),
        'a clock has either "rate", or all of "realSecondsPerTick", "gameSecondsPerTick" and '
        '"idlePauseSeconds"',
    )
    for index, effect in enumerate(clock.on_life_out):
        _check_effect(spot.at("onLifeOut", index), effect, content)
