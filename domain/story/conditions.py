"""The condition language of dialogue, portals and tasks."""

from domain.body.cells import BODY, HEALTH_KEYS, need_key
from domain.body.language import HasAilment, VitalIs
from domain.body.vitals import case_of, vital_holds
from domain.climate.cells import CALENDAR
from domain.climate.definitions import InSeason, WeatherIs
from domain.climate.weather import kind_of, outdoors, season_now
from domain.clock.cells import CLOCK, TIME, WEATHER
from domain.clock.pace import story_now
from domain.content import Content
from domain.draft import Cells
from domain.shapes import seconds_of, within_hours
from domain.story import definitions as story
from domain.story.cells import Progress, task_key, var_key
from domain.story.definitions import Step, Task
from domain.things.cells import BAG, CLUES, HOTBAR, INVENTORY, WORN
from domain.things.holdings import count_of


def current_step(cells: Cells, task: Task) -> Step | None:
    """The first unfinished step of an active task."""
    progress: Progress = cells[task_key(task.id)]
    finished = len(progress.done)
    return task.steps[finished] if progress.active and finished < len(task.steps) else None


def holds(content: Content, cells: Cells, condition: story.Condition | None) -> bool:
    match condition:
        case None:
            return True
        case story.VarIs(equals=equals, at_least=low, at_most=high):
            value = cells[var_key(condition.var)].value
            if equals is not None:
                return bool(value == equals)
            return bool((low is None or low <= value) and (high is None or value <= high))
        case story.VarsAlike():
            return bool(cells[var_key(condition.var)] == cells[var_key(condition.same_as)])
        case story.TaskAt():
            step = current_step(cells, content.tasks[condition.task])
            return step is not None and step.id == condition.step
        case story.TaskDone(finished=task):
            return len(cells[task_key(task)].done) == len(content.tasks[task].steps)
        case story.HasItem():
            return count_of(cells, condition.item, worn=True) >= condition.quantity
        case story.HasClue():
            return condition.clue in cells[CLUES].known
        case story.HasLife():
            return bool(cells[CLOCK].balance >= condition.life_at_least)
        case story.During():
            start, end = seconds_of(condition.from_), seconds_of(condition.until)
            return within_hours(story_now(content, cells), start, end)
        case HasAilment():
            return case_of(cells, condition.ailment) is not None
        case VitalIs():
            return vital_holds(content, cells, condition)
        case InSeason():
            return season_now(content, cells) == condition.season
        case WeatherIs():
            return kind_of(outdoors(content, cells)) == condition.weather
        case story.Not():
            return not holds(content, cells, condition.not_)
        case story.AnyOf():
            return any(holds(content, cells, part) for part in condition.any)
        case story.AllOf():
            return all(holds(content, cells, part) for part in condition.all)


def keys_read(test: story.Test) -> tuple[str, ...]:
    """The cells that a test depends on."""
    match test:
        case story.VarIs():
            return (var_key(test.var),)
        case story.VarsAlike():
            return var_key(test.var), var_key(test.same_as)
        case story.TaskAt(task=task) | story.TaskDone(finished=task):
            return (task_key(task),)
        case story.HasItem():
            return INVENTORY, BAG, HOTBAR, WORN
        case story.HasClue():
            return (CLUES,)
        case story.HasLife():
            return (CLOCK,)
        case story.During():
            return CLOCK, TIME
        case HasAilment():
            return (BODY,)
        case VitalIs(vital=name):
            return TIME, *(HEALTH_KEYS.values() if name == "health" else [need_key(name)])
        case InSeason() | WeatherIs():
            return CLOCK, TIME, CALENDAR, WEATHER
