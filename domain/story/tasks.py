"""Tasks, which start by a trigger and advance by facts."""

from attrs import evolve

from domain.draft import Draft
from domain.story.cells import Progress, task_key
from domain.story.conditions import current_step, holds
from domain.story.definitions import Step, Task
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
    draft[key] = Progress(active=True, done=(*progress.done, step.id))
    draft.report("step.completed", taskId=task.id, stepId=step.id)
    if step is task.steps[-1]:
        draft.report("task.completed", taskId=task.id)


def start_triggered(draft: Draft, since: int) -> None:
    """Start the tasks whose variables were set by the draft's facts from index `since` on."""
    for fact in draft.facts[since:]:
        if fact.event == "var.set":
            for task in draft.content.tasks_by_trigger.get(str(fact.get("var")), ()):
                key = task_key(task.id)
                if not draft[key].active and holds(draft.content, draft, task.trigger):
                    draft[key] = Progress(active=True)
                    draft.report("task.started", taskId=task.id)
