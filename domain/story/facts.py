"""The facts that tasks count."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

TASK_EVENT_FIELDS: Mapping[str, tuple[str, ...]] = {
    "movement.completed": ("direction",),
    "interaction.started": ("entityId",),
    "choice.confirmed": ("entityId", "choiceId"),
    "scene.entered": ("sceneId",),
    "item.gained": ("itemId",),
    "item.bought": ("entityId", "itemId"),
    "item.sold": ("entityId", "itemId"),
    "item.used": ("itemId",),
    "item.equipped": ("itemId",),
    "item.stored": ("itemId",),
    "clue.granted": ("clueId",),
    "table.cleared": ("entityId", "waiterId"),
    "performance.heard": ("entityId", "pieceId"),
    "practice.completed": ("entityId", "lessonId"),
    "practice.failed": ("entityId", "lessonId"),
    "cutscene.finished": ("cutsceneId",),
    "ailment.began": ("ailmentId",),
    "ailment.ended": ("ailmentId",),
    "thing.cleared": ("thingId",),
    "ground.dug": ("tileId",),
    "block.placed": ("thingId",),
    "land.touched": ("thingId", "tileId"),
    "item.crafted": ("itemId",),
    "monster.killed": ("monsterId", "rank"),
    "hit.landed": ("monsterId", "by"),
    "hit.taken": ("monsterId",),
    "blow.dodged": ("monsterId",),
    "blow.parried": ("monsterId",),
    "phase.began": ("monsterId",),
    "skill.learned": ("skillId",),
    "skill.used": ("skillId",),
    "sleep.finished": (),
    "wait.finished": (),
}
"""The facts that a task can count, with the fields that it can ask about."""
if TYPE_CHECKING:
    TaskEvent = str
else:
    TaskEvent = Literal[tuple(TASK_EVENT_FIELDS)]
