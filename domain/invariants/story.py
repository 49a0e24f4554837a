"""Tasks and variables, and what the player is in the middle of."""

from domain.content import Content
from domain.invariants.breach import IN_RANGE, Breaches, Checks
from domain.people.cells import CHORE, PRACTICE
from domain.people.lessons import lesson_of
from domain.space.cells import PLAYER, SEATED, STEERING
from domain.story.cells import CUTSCENE, DIALOGUE, UPCOMING, Dialogue, Progress, task_key, var_key
from domain.world import World


def _task(content: Content, world: World, id_: str) -> Breaches:
    progress: Progress = world[task_key(id_)]
    steps, finished = content.tasks[id_].steps, len(progress.done)
    if progress.done != tuple(step.id for step in steps[:finished]):
        yield "steps finish in order", f"task/{id_} has done {list(progress.done)}"
    needed = steps[finished].condition.count if finished < len(steps) else 1
    if not 0 <= progress.count < needed:
        yield IN_RANGE, f"task/{id_} counts {progress.count} of {needed}"


def _var(content: Content, world: World, name: str) -> Breaches:
    value = world[var_key(name)].value
    if type(value) is not type(content.vars[name]):
        yield "a variable keeps its type", f"{var_key(name)} is {value!r}"


def _dialogue(content: Content, world: World, _: str) -> Breaches:
    dialogue: Dialogue = world[DIALOGUE]
    if dialogue.entity is not None:
        interaction = content.interactions.get(dialogue.entity)
        if interaction is None or dialogue.topic not in (None, *interaction.topics):
            yield "a conversation is the pack's", f"the pack has no {dialogue}"


def _cutscenes(content: Content, world: World, _: str) -> Breaches:
    if playing := world.get(CUTSCENE):
        scene = content.cutscenes.get(playing.id)
        if scene is None or not 0 <= playing.cue <= len(scene.cues):
            yield "a cutscene is the pack's", f"the pack has no {playing}"
    upcoming = world.get(UPCOMING)
    if upcoming and not 0 < len(upcoming.ids) == len(content.cutscenes.keys() & upcoming.ids):
        yield "a cutscene is the pack's", f"{UPCOMING} is {list(upcoming.ids)}"


def _practice(content: Content, world: World, _: str) -> Breaches:
    if practice := world.get(PRACTICE):
        notes = range(len(lesson_of(content, practice).strokes))
        if len({hit for hit in practice.hits if hit in notes}) != len(practice.hits):
            yield "each note is hit once", f"{practice} has {len(notes)} notes"


def _score(_: Content, world: World, name: str) -> Breaches:
    if not 0 <= (best := world[f"score/{name}"].best) <= 100:
        yield IN_RANGE, f"score/{name} is {best} per cent"


def _attention(_: Content, world: World, name: str) -> Breaches:
    if name not in ("", "player"):
        return
    player = world[PLAYER]
    doing = {
        "walks": player.motion or world.get(STEERING),
        "talks": world[DIALOGUE].entity,
        "sits or watches": world.get(SEATED) or world.get(CUTSCENE),
        "practises": world.get(PRACTICE),
        "clears a table": world.get(CHORE),
    }
    at_once = [what for what, under_way in doing.items() if under_way]
    if len(at_once) > 1 or (player.pose == "work") != bool(world.get(CHORE)):
        message = f"the player, in the pose {player.pose!r}, {' and '.join(at_once) or 'is idle'}"
        yield "one thing at a time", message


CHECKS: Checks = (
    ("task", _task),
    ("var", _var),
    (DIALOGUE, _dialogue),
    (CUTSCENE, _cutscenes),
    (UPCOMING, _cutscenes),
    (PRACTICE, _practice),
    ("score", _score),
    *(
        (kind, _attention)
        for kind in ("actor", STEERING, DIALOGUE, SEATED, CUTSCENE, PRACTICE, CHORE)
    ),
)
