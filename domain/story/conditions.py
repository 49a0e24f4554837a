"""The condition language of dialogue, portals and tasks."""

from domain.content import Content
from domain.draft import Cells
from domain.story.cells import Progress, task_key, var_key
from domain.story.definitions import Condition, Step, Task, VarIs


def current_step(cells: Cells, task: Task) -> Step | None:
    """The first unfinished step of an active task."""
    progress: Progress = cells[task_key(task.id)]
    finished = len(progress.done)
    return task.steps[finished] if progress.active and finished < len(task.steps) else None


def holds(content: Content, cells: Cells, condition: Condition | None) -> bool:
    if condition is None:
        return True
    if isinstance(condition, VarIs):
        return bool(cells[var_key(condition.var)].value == condition.equals)
    step = current_step(cells, content.tasks[condition.task])
    return step is not None and step.id == condition.step
