"""The console's commands for the body."""

from domain.body.api import afflict, hurt
from domain.body.cells import BODY, DEATH, POINT, course_key
from domain.body.commands import Infect, Injure, Revive
from domain.body.living import first_cells, require_alive, require_body
from domain.draft import Draft, Refused


def revive(draft: Draft, _: Revive) -> None:
    rules = require_body(draft)
    for case in draft[BODY].cases:
        del draft[course_key(case.id)]
    del draft[DEATH]
    for key, cell in first_cells(rules, draft.now).items():
        draft[key] = cell
    draft.report("player.revived")


def injure(draft: Draft, command: Injure) -> None:
    require_body(draft)
    require_alive(draft)
    hurt(draft, command.part, command.points * POINT, "injury")


def infect(draft: Draft, command: Infect) -> None:
    if command.ailment not in require_body(draft).ailments:
        raise Refused("unknown_ailment", f"There is no ailment {command.ailment!r}.")
    require_alive(draft)
    afflict(draft, command.ailment, command.part)
