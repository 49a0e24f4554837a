"""Resting and sleeping on the ground."""

from domain.body.commands import Rest
from domain.body.living import require_body, set_posture
from domain.clock.waiting import sleep
from domain.draft import Draft
from domain.space.cells import STEERING
from domain.space.readiness import require_free
from domain.story.definitions import Sleep


def rest(draft: Draft, command: Rest) -> None:
    require_body(draft)
    require_free(draft)
    del draft[STEERING]
    if command.hours:
        sleep(draft, Sleep(select_hours=True), command.hours, posture="sleep")
    set_posture(draft, "rest")
