"""A teacher's lessons: strike each note's direction in time, or fail."""

from attrs import evolve

from domain.clock.cells import CLOCK
from domain.clock.rules import add_life
from domain.commands import Practise, Strike
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.people.cells import PRACTICE, Practice, Score, score_key
from domain.people.definitions import Lesson
from domain.story.cells import DIALOGUE
from domain.story.conditions import holds
from domain.story.effects import give_rewards
from domain.story.tasks import announce


def lessons_offered(content: Content, cells: Cells) -> list[Lesson]:
    """Those of the teacher that the player is talking to."""
    teaching = content.teachings.get(cells[DIALOGUE].entity)
    lessons = teaching.lessons if teaching else ()
    return [lesson for lesson in lessons if holds(content, cells, lesson.when)]


def lesson_of(content: Content, practice: Practice) -> Lesson:
    lesson = content.teachings[practice.teacher].lesson(practice.lesson)
    assert lesson is not None
    return lesson


def percent(lesson: Lesson, practice: Practice) -> int:
    """A stray stroke costs half a hit, so that flailing does not pass."""
    return max(0, 100 * len(practice.hits) - 50 * practice.strays) // len(lesson.strokes)


def practise(draft: Draft, command: Practise) -> None:
    dialogue = draft[DIALOGUE]
    if dialogue.entity != command.target:
        raise Refused("no_dialogue", "Talk to the teacher first.")
    offered = lessons_offered(draft.content, draft)
    lesson = next((lesson for lesson in offered if lesson.id == command.lesson), None)
    if lesson is None:
        raise Refused("not_offered", f"The lesson {command.lesson!r} is not on offer.")
    if lesson.fee_seconds and draft[CLOCK].balance < lesson.fee_seconds:
        raise Refused("too_little_life", "You have too little life left for the fee.")
    add_life(draft, -lesson.fee_seconds)
    draft[DIALOGUE] = dialogue.closed()
    draft[PRACTICE] = Practice(command.target, lesson.id, draft.now)
    draft.report("practice.started", entityId=command.target, lessonId=lesson.id)


def strike(draft: Draft, command: Strike) -> None:
    practice: Practice | None = draft.get(PRACTICE)
    if practice is None:
        raise Refused("no_practice", "No lesson is under way.")
    lesson, at = lesson_of(draft.content, practice), draft.now - practice.start
    near = [
        (abs(ms - at), index)
        for index, (ms, direction) in enumerate(lesson.strokes)
        if direction == command.direction
        and abs(ms - at) <= lesson.window_ms
        and index not in practice.hits
    ]
    if near:
        draft[PRACTICE] = evolve(practice, hits=(*practice.hits, min(near)[1]))
    else:
        draft[PRACTICE] = evolve(practice, strays=practice.strays + 1)
    draft.report("note.hit" if near else "note.missed", direction=command.direction)


def end_practice(draft: Draft, *, given_up: bool) -> None:
    practice: Practice | None = draft.get(PRACTICE)
    if practice is None:
        return
    lesson, key = lesson_of(draft.content, practice), score_key(practice.teacher, practice.lesson)
    score, before = percent(lesson, practice), draft.get(key, Score(0, passed=False))
    passed = not given_up and score >= lesson.pass_percent
    del draft[PRACTICE]
    draft[key] = Score(max(score, before.best), passed or before.passed)
    event = "practice.completed" if passed else "practice.failed"
    announce(draft, event, entityId=practice.teacher, lessonId=lesson.id, percent=score)
    if passed and not before.passed:
        give_rewards(draft, lesson.rewards)
