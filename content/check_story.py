"""Checks on dialogue, effects, tasks and the clock."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from content.check_combat import check_fight_effect, fight_field_values
from content.check_scenes import check_floor, check_place
from content.check_survival import check_mention, check_survival
from content.invalid import quote
from content.problems import Spot, Spots
from domain.clock.definitions import ClockRules
from domain.content import Content
from domain.space.definitions import Entity, Place
from domain.space.grid import DIRECTION_NAMES, distance
from domain.story import definitions as story
from domain.story.facts import TASK_EVENT_FIELDS
from domain.story.quoting import QUOTED

_FieldValues = Mapping[str, tuple[str, Collection[str]]]
"""By a fact's field, what it names and all the names that there are."""


def check_story(content: Content, spots: Spots) -> None:
    for entity_id, interaction in content.interactions.items():
        spot = spots["interaction", entity_id]
        if spot.refers("entity", entity_id, content.entities):
            spot.require(not content.entities[entity_id].seat, "a seat has no interaction")
            _check_interaction(spot, interaction, content.entities[entity_id], content)
    known = _field_values(content)
    for task in content.tasks.values():
        spot = spots["task", task.id]
        check_condition(spot.at("trigger"), task.trigger, content)
        check_effects(spot.at("rewards"), task.rewards, content)
        spot.at("steps").distinct("step id", [step.id for step in task.steps])
        for index, step in enumerate(task.steps):
            _check_step(spot.at("steps", index), step, content, known)
    check_survival(content, spots, check_effects)
    if ("clock", "") in spots:
        _check_clock(spots["clock", ""], content.clock, content)


def check_condition(spot: Spot, condition: story.Condition | None, content: Content) -> None:
    check_mention(spot, condition, content)
    match condition:
        case story.VarIs():
            value = 0 if condition.equals is None else condition.equals
            _check_var(spot, condition.var, value, content)
        case story.VarsAlike():
            if spot.at("sameAs").refers("variable", condition.same_as, content.vars):
                _check_var(spot, condition.var, content.vars[condition.same_as], content)
        case story.TaskAt():
            if spot.at("task").refers("task", condition.task, content.tasks):
                spot.at("step").refers(
                    "step", condition.step, content.tasks[condition.task].step_ids
                )
        case story.TaskDone():
            spot.at("finished").refers("task", condition.finished, content.tasks)
        case story.HasItem():
            spot.at("item").refers("item", condition.item, content.items)
        case story.HasClue():
            spot.at("clue").refers("clue", condition.clue, content.clues)
        case story.Not():
            check_condition(spot.at("not"), condition.not_, content)
        case story.AnyOf():
            for index, option in enumerate(condition.any):
                check_condition(spot.at("any", index), option, content)
        case story.AllOf():
            for index, part in enumerate(condition.all):
                check_condition(spot.at("all", index), part, content)


def _check_var(spot: Spot, name: str, like: bool | int, content: Content) -> None:
    if spot.at("var").refers("variable", name, content.vars):
        is_flag = isinstance(content.vars[name], bool)
        kind = "true or false, not a number" if is_flag else "a number, not true or false"
        spot.require(is_flag == isinstance(like, bool), f"the variable {quote(name)} is {kind}")


def check_quotes(spot: Spot, text: str | None, content: Content) -> None:
    for name in QUOTED.findall(text or ""):
        spot.refers("variable", name, content.vars)


def _check_spoken(spot: Spot, source: story.Topic | story.Reply, content: Content) -> None:
    check_quotes(spot.at("text"), source.text, content)
    for index, variant in enumerate(source.variants or ()):
        check_quotes(spot.at("variants", index), variant, content)


def _check_interaction(
    spot: Spot, interaction: story.Interaction, owner: Entity, content: Content
) -> None:
    topics = [(spot.at("topics", name), topic) for name, topic in interaction.topics.items()]
    check_quotes(spot.at("firstText"), interaction.first_text, content)
    for at, topic in [(spot, interaction), *topics]:
        _check_spoken(at, topic, content)
        at.at("replies").distinct("id", [reply.id or n for n, reply in enumerate(topic.replies)])
        for index, reply in enumerate(topic.replies):
            check_condition(at.at("replies", index, "when"), reply.when, content)
            _check_spoken(at.at("replies", index), reply, content)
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
    if choice.then:
        if choice.then != story.ROOT_TOPIC:
            spot.at("then").refers("topic", choice.then, topics)
        leaving = story.Sleep | story.Travel | story.Transport | story.PickupItem | story.MoveEntity
        spot.at("then").require(
            not (choice.opens or any(isinstance(effect, leaving) for effect in choice.effects)),
            '"then" goes with no "opens", and no effect that sleeps or moves anyone',
        )
    if choice.sleep:
        spot.at("effects").require(len(choice.effects) == 1, "sleep must be the only effect")
    travels = sum(isinstance(effect, story.Travel) for effect in choice.effects)
    if owner.portal:
        spot.at("effects").require(travels == 1, 'a portal\'s choice has exactly one "travel"')
        spot.at("topic").require(not choice.topic, "a portal's choice cannot be in a topic")
    else:
        spot.at("effects").require(not travels, 'only a portal can "travel"')
    check_effects(spot.at("effects"), choice.effects, content)
    for index, effect in enumerate(choice.effects):
        if isinstance(effect, story.PickupItem):
            busy = owner.seated_on or owner.chest or owner.id in content.waiter_of
            fixed = not (owner.movable or owner.portal or owner.id in content.npcs or busy)
            spot.at("effects", index).require(
                fixed and owner.character in ("sprite", None),
                'only a "sprite" that is not movable, a portal or an NPC can be picked up',
            )


def check_effects(spot: Spot, effects: Sequence[story.Effect], content: Content) -> None:
    for index, effect in enumerate(effects):
        _check_effect(spot.at(index), effect, content)


def _check_effect(spot: Spot, effect: story.Effect, content: Content) -> None:
    check_mention(spot, effect, content)
    check_fight_effect(spot, effect, content)
    match effect:
        case story.SetVar():
            _check_var(spot, effect.var, effect.value, content)
        case story.AddVar():
            _check_var(spot, effect.var, effect.amount, content)
        case story.SetSecret():
            _check_var(spot, effect.var, effect.sides, content)
        case story.Transport():
            check_place(spot, Place(scene=effect.scene, anchor=effect.anchor), content)
        case story.PlayCutscene():
            spot.at("cutscene").refers("cutscene", effect.cutscene, content.cutscenes)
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
    movable = content.entities[route.entity].movable or spot.unsure("NPC", route.entity)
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
    via.require(route.entity not in content.schedules, "someone with a schedule stays in its scene")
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


def _field_values(content: Content) -> _FieldValues:
    return {
        **fight_field_values(content),
        "entityId": ("entity", content.entities),
        "sceneId": ("scene", content.scenes),
        "waiterId": ("waiter", content.services),
        "itemId": ("item", content.items),
        "clueId": ("clue", content.clues),
        "cutsceneId": ("cutscene", content.cutscenes),
        "lessonId": ("lesson", {x.id: x for t in content.teachings.values() for x in t.lessons}),
        "pieceId": ("piece", {x.id: x for p in content.performances.values() for x in p.pieces}),
        "ailmentId": ("ailment", content.survival.ailments if content.survival else ()),
        "thingId": ("thing", content.land.thing_numbers if content.land else ()),
        "tileId": ("tile", content.land.tile_numbers if content.land else ()),
        "direction": ("direction", DIRECTION_NAMES.values()),
    }


def _check_step(spot: Spot, step: story.Step, content: Content, known: _FieldValues) -> None:
    condition, at = step.condition, spot.at("condition")
    fields, noun = TASK_EVENT_FIELDS[condition.event], f"{condition.event} field"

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
    check_effects(spot.at("rewards"), step.rewards, content)
    spot.at("takes").distinct("item", [stack.item for stack in step.takes])
    for index, stack in enumerate(step.takes):
        spot.at("takes", index, "item").refers("item", stack.item, content.items)
    if step.marker:
        spot.at("marker").require("entityId" in condition.where, "a marker needs where.entityId")


def _check_clock(spot: Spot, clock: ClockRules, content: Content) -> None:
    tick = (clock.real_seconds_per_tick, clock.game_seconds_per_tick, clock.idle_pause_seconds)
    spot.require(
        None not in tick if clock.rate is None else tick == (None, None, None),
        'a clock has either "rate", or all of "realSecondsPerTick", "gameSecondsPerTick" and '
        '"idlePauseSeconds"',
    )
    check_effects(spot.at("onLifeOut"), clock.on_life_out, content)
