"""What the journal holds at a moment: tasks as far as they have come, clues and items."""

from attrs import frozen

from domain.content import Content
from domain.story.cells import Progress, task_key
from domain.story.conditions import current_step
from domain.story.definitions import Step, Task
from domain.things.cells import CLUES, INVENTORY
from domain.things.definitions import Clue, Item
from domain.world import World


@frozen
class TaskPage:
    title: str
    background: str | None
    description: str
    done: tuple[Step, ...]
    current: Step | None
    """None once the task is finished."""
    count: int
    checklist: tuple[tuple[str, bool], ...]
    """What the current step collects, and whether each has been."""


@frozen
class Journal:
    tasks: tuple[TaskPage, ...]
    """The unfinished ones first."""
    clues: tuple[Clue, ...]
    items: tuple[tuple[Item, int], ...]


def project_journal(content: Content, world: World) -> Journal:
    pages = (page for task in content.tasks.values() if (page := _page(world, task)))
    return Journal(
        tasks=tuple(sorted(pages, key=lambda page: page.current is None)),
        clues=tuple(content.clues[id_] for id_ in world[CLUES].known),
        items=tuple((content.items[id_], count) for id_, count in world[INVENTORY].items),
    )


def _page(world: World, task: Task) -> TaskPage | None:
    progress: Progress = world[task_key(task.id)]
    step = current_step(world, task)
    if not progress.active or (step is None and task.trigger and not task.completion):
        return None
    latest = step or task.completion or task
    wanted = (step and step.condition.items) or ()
    return TaskPage(
        title=task.title,
        background=latest.background or task.background,
        description=latest.description or task.description,
        done=task.steps[: len(progress.done)],
        current=step,
        count=progress.count,
        checklist=tuple((item.label, item.value in progress.seen) for item in wanted),
    )
