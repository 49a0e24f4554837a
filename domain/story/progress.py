"""What follows from facts: tasks that a variable starts, and the rewards of finished steps."""

from domain.draft import Draft
from domain.story.cells import Progress, task_key
from domain.story.conditions import holds
from domain.story.effects import give_rewards


def follow_facts(draft: Draft) -> bool:
    """Go through the facts not yet seen, and say whether that led to more."""
    content, facts = draft.content, draft.facts[draft.facts_seen :]
    draft.facts_seen = len(draft.facts)
    for fact in facts:
        if fact.event == "var.set":
            for task in content.tasks_by_trigger.get(str(fact.get("var")), ()):
                key = task_key(task.id)
                if not draft[key].active and holds(content, draft, task.trigger):
                    draft[key] = Progress(active=True)
                    draft.report("task.started", taskId=task.id)
        elif fact.event == "step.completed":
            task = content.tasks[str(fact.get("taskId"))]
            step = next(step for step in task.steps if step.id == fact.get("stepId"))
            give_rewards(draft, step.rewards)
        elif fact.event == "task.completed":
            give_rewards(draft, content.tasks[str(fact.get("taskId"))].rewards)
    return len(draft.facts) > draft.facts_seen
