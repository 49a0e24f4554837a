"""Warnings of what loads, and can never happen.

Only the first thing out of reach is named: a scene, and not also all who are in it.
"""

from collections.abc import Iterator

from content.invalid import quote
from content.problems import Spot, Spots
from content.reach import Reach, costs_of
from content.warn_wilds import warn_of_land
from domain.content import Content
from domain.story import definitions as story

_NEVER = "this condition can never hold"


def warn_of_dead_ends(content: Content, spots: Spots) -> None:
    reach = Reach(content)
    warn_of_land(content, spots, reach)
    for scene in content.scenes.values():
        if ("scene", scene.id) not in reach:
            spots["scene", scene.id].warn(
                f"the player can never get to the scene {quote(scene.id)}"
            )
            continue
        for entity in scene.entities:
            wanted = entity.seat or entity.id in content.interactions
            if wanted and not (("near", entity.id) in reach or ("topic", entity.id, None) in reach):
                spots["entity", entity.id].warn(f"the player can never get to {quote(entity.id)}")
    for id_, interaction in content.interactions.items():
        _warn_of_dialogue(spots["interaction", id_], id_, interaction, reach)
        for index, choice in enumerate(interaction.choices):
            _warn_of_routes(spots["interaction", id_].at("choices", index), choice, content)
    for task in content.tasks.values():
        _warn_of_task(spots["task", task.id], task, content, reach)
    for id_, teaching in content.teachings.items():
        for index, lesson in enumerate(teaching.lessons):
            if not reach.may_hold(lesson.when):
                spots["teaching", id_].at("lessons", index, "when").warn(_NEVER)
    for id_ in content.cutscenes:
        if ("cutscene", id_) not in reach:
            spots["cutscene", id_].warn(f"nothing can ever play the cutscene {quote(id_)}")


def _warn_of_dialogue(spot: Spot, id_: str, interaction: story.Interaction, reach: Reach) -> None:
    if ("topic", id_, None) not in reach:
        return
    topics = [(spot.at("topics", name), name, topic) for name, topic in interaction.topics.items()]
    for at, name, topic in [(spot, None, interaction), *topics]:
        if ("topic", id_, name) not in reach:
            at.warn(f"no choice that can be made opens the topic {quote(name)}")
            continue
        for index, reply in enumerate(topic.replies):
            if not reach.may_hold(reply.when):
                at.at("replies", index, "when").warn(_NEVER)
    for index, choice in enumerate(interaction.choices):
        if ("topic", id_, choice.topic) not in reach:
            continue
        at = spot.at("choices", index)
        if not reach.may_hold(choice.when):
            at.at("when").warn(f"{_NEVER}, so the choice {quote(choice.id)} is never offered")
        for item in costs_of(choice):
            if ("item", item) not in reach:
                at.at("effects").warn(f"it takes {quote(item)}, which the player can never have")


def _warn_of_routes(spot: Spot, choice: story.Choice, content: Content) -> None:
    for index, route in enumerate(choice.effects):
        if not isinstance(route, story.MoveEntity):
            continue
        scene = content.home[route.entity]
        for n, tile in enumerate(route.path[:-1] if route.via else route.path):
            if tile in scene.anchor_tiles:
                name = next(name for name, at in scene.anchors.items() if at == tile)
                spot.at("effects", index, "path", n).warn(
                    f"{quote(route.entity)} would wait for ever before the anchor "
                    f"{quote(name)} at {list(tile)}"
                )
                break


def _warn_of_task(spot: Spot, task: story.Task, content: Content, reach: Reach) -> None:
    if not reach.may_hold(task.trigger):
        spot.at("trigger").warn(f"{_NEVER}, so the task {quote(task.id)} never starts")
    for index, step in enumerate(task.steps):
        at = spot.at("steps", index)
        mistaken = list(_mistaken_choices(at.at("condition"), step.condition, content))
        for where, cause in mistaken:
            where.warn(cause)
        if mistaken or ("step", task.id, step.id) not in reach:
            continue
        never = f"the step {quote(step.id)} can never be finished"
        if ("counted", task.id, step.id) not in reach:
            often = " for so many values" * bool(step.condition.collect)
            at.at("condition").warn(f"{never}: no such {step.condition.event} can happen{often}")
        for n, stack in enumerate(step.takes):
            if ("item", stack.item) not in reach:
                at.at("takes", n).warn(f"{never}: the player can never have {quote(stack.item)}")


def _mistaken_choices(
    spot: Spot, condition: story.StepCondition, content: Content
) -> Iterator[tuple[Spot, str]]:
    """The pack format lets any `choiceId` load."""
    named = []
    if "choiceId" in condition.where:
        named.append((spot.at("where", "choiceId"), condition.where["choiceId"]))
    if condition.collect == "choiceId":
        named += (
            (spot.at("items", n, "value"), x.value) for n, x in enumerate(condition.items or ())
        )
    if not named:
        return
    owner = condition.where.get("entityId")
    confirms: dict[str, bool] = {}
    for id_ in [owner] if owner else content.interactions:
        for choice in content.interactions[id_].choices if id_ in content.interactions else ():
            silent = choice.opens or content.entities[id_].portal
            confirms[choice.id] = confirms.get(choice.id, False) or not silent
    for at, name in named:
        if name not in confirms:
            whose = f"{quote(owner)} has" if owner else "there is"
            yield at, f"{whose} no choice {quote(name)}{at.hint(name, confirms)}"
        elif not confirms[name]:
            yield at, f"{quote(name)} opens a topic or is a portal's, so it is never confirmed"
