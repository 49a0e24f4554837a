"""Tasks, which advance by facts."""

from attrs import evolve

from domain.draft import Draft
from domain.story.cells import Progress, task_key
from domain.story.conditions import current_step
from domain.story.definitions import Step, Task
from domain.things.holdings import count_of, take_items
from domain.world import Fact


def announce(draft: Draft, event: str, **fields: str | int) -> None:
    """Report a fact, and count it towards the current step of every active task."""
    fact = draft.report(event, **fields)
    for task in draft.content.tasks_by_event.get(event, ()):
        step = current_step(draft, task)
        if step and step.condition.event == event:
            _count(draft, task, step, fact)


def _count(draft: Draft, task: Task, step: Step, fact: Fact) -> None:
    condition, key = step.condition, task_key(task.id)
    if any(fact.get(name) != value for name, value in condition.where.items()):
        return
    progress: Progress = draft[key]
    seen = progress.seen
    if condition.collect:
        value = str(fact.get(condition.collect))
        wanted = condition.items is None or any(item.value == value for item in condition.items)
        if value in seen or not wanted:
            return
        seen = (*seen, value)
    if progress.count + 1 < condition.count:
        draft[key] = evolve(progress, count=progress.count + 1, seen=seen)
        return
    if any(count_of(draft, stack.item) < stack.quantity for stack in step.takes):
        return
    for stack in step.takes:
        take_items(draft, stack.item, stack.quantity)
    draft[key] = Progress(active=True, done=(*progress.done, step.id))
    draft.report("step.completed", taskId=task.id, stepId=step.id)
    if step is task.steps[-1]:
        draft.report("task.completed", taskId=task.id)
