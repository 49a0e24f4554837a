"""What the journal holds at a moment: tasks as far as they have come, clues and items."""

from collections import Counter
from collections.abc import Iterator

from attrs import frozen

from domain.content import Content
from domain.story.cells import Progress, task_key
from domain.story.conditions import current_step
from domain.story.definitions import EarnTime, GiveItem, GrantClue, Reward, Step, Task
from domain.things.cells import CLUES
from domain.things.definitions import Clue, Item
from domain.things.holdings import count_of
from domain.world import World
from render import words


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
    takes: tuple[tuple[str, int, int], ...]
    """What the current step takes: each item's name, how many are held, and how many it needs."""
    step_rewards: tuple[str, ...]
    rewards: tuple[str, ...]


@frozen
class Journal:
    tasks: tuple[TaskPage, ...]
    """The unfinished ones first."""
    clues: tuple[Clue, ...]
    items: tuple[tuple[Item, int], ...]


def project_journal(content: Content, world: World) -> Journal:
    pages = (page for task in content.tasks.values() if (page := _page(content, world, task)))
    held = ((item, count_of(world, id_, worn=True)) for id_, item in sorted(content.items.items()))
    return Journal(
        tasks=tuple(sorted(pages, key=lambda page: page.current is None)),
        clues=tuple(content.clues[id_] for id_ in world[CLUES].known),
        items=tuple((item, count) for item, count in held if count),
    )


def _page(content: Content, world: World, task: Task) -> TaskPage | None:
    progress: Progress = world[task_key(task.id)]
    step = current_step(world, task)
    if not progress.active or (step is None and task.trigger and not task.completion):
        return None
    latest = step or task.completion or task
    wanted = (step and step.condition.items) or ()
    owed: Counter[str] = Counter()
    for stack in step.takes if step else ():
        owed[stack.item] += stack.quantity
    return TaskPage(
        title=task.title,
        background=latest.background or task.background,
        description=latest.description or task.description,
        done=task.steps[: len(progress.done)],
        current=step,
        count=progress.count,
        checklist=tuple((item.label, item.value in progress.seen) for item in wanted),
        takes=tuple((content.items[id_].name, count_of(world, id_), n) for id_, n in owed.items()),
        step_rewards=tuple(_rewards(content, step.rewards if step else ())),
        rewards=tuple(_rewards(content, task.rewards)),
    )


def _rewards(content: Content, rewards: tuple[Reward, ...]) -> Iterator[str]:
    """Those that a player could look forward to."""
    for reward in rewards:
        match reward:
            case GiveItem():
                yield words.quantity(content.items[reward.item].name, reward.quantity)
            case EarnTime():
                yield words.OF_LIFE.format(span=words.span(reward.seconds))
            case GrantClue():
                yield words.A_CLUE
