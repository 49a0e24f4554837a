"""Running a branch's commands again, under today's rules or another pack, into a new branch."""

from functools import partial
from typing import NamedTuple

from content.pack import Pack
from domain.clock.cells import SEED
from domain.errors import EverwhenError
from events.event import GAP, UPDATE, UPGRADE
from replay.diff import CellChange, diff
from replay.divergence import Divergence, Kind, other_cells, other_outcome
from replay.progress import Progress, unwatched
from replay.timeline import Timeline


class WhatIf(NamedTuple):
    """Events are numbered as on the old branch."""

    branch: str
    commands: int
    first_divergence: Divergence | None
    """Where the two worlds, or the outcomes of a command, first differ."""
    first_other_outcome: Divergence | None
    """The first command that was refused otherwise, or gave other facts."""
    changes: list[CellChange]
    """From the old branch's end to the new one's."""


def what_if(
    timeline: Timeline,
    name: str,
    pack: Pack | None = None,
    at: int = 0,
    progress: Progress = unwatched,
) -> WhatIf:
    """Run the current branch again after event `at`. It stays current, and is not changed.

    From event 0, the first world too is made anew. Another `pack` stands in for the
    branch's own and for all updates of it. If the run fails, the new branch is removed.
    """
    source, last, was_current = timeline.current_branch, timeline.seq, timeline.store.tree.current
    start = timeline.at(at)
    if at == 0:
        timeline.plant(name, pack or timeline.pack_at(0), start.cells[SEED].value)
    elif pack:
        raise EverwhenError("Another pack can only be played from the start: leave out the event.")
    else:
        timeline.branch(name, at)
    finished = False
    try:
        with timeline.batch():
            result = _run_again(timeline, source, at, last, pack is not None, progress)
        finished = True
        return result
    finally:
        timeline.switch(str(was_current.name))
        if not finished:
            timeline.delete_branch(name)
        timeline.look_at(source)


def _run_again(
    timeline: Timeline, source: str, at: int, last: int, other_pack: bool, progress: Progress
) -> WhatIf:
    kind: Kind = "other pack" if other_pack else "other rules"
    start = timeline.at(at, source)
    keys = {change.key for change in diff(start, timeline.at())}
    difference = other_cells(start.cells, timeline.world, keys)
    parted = difference and difference.at(start.event, source, kind)
    outcome, commands = None, 0
    for saved in timeline.store.events(timeline.line(source), at + 1, last):
        command = saved.command
        if command["type"] in (UPGRADE, GAP) or (command["type"] == UPDATE and other_pack):
            continue
        replayed = timeline.repeat(command, partial(timeline.pack_at, saved.seq, source))
        commands += 1
        if outcome is None and (difference := other_outcome(saved, replayed)):
            outcome = difference.at(saved, source, kind)
        if parted is None and saved.state_hash != replayed.state_hash:
            keys = {*saved.changes, *replayed.changes}
            difference = other_cells(timeline.at(saved.seq, source).cells, timeline.world, keys)
            parted = difference and difference.at(saved, source, kind)
        parted = parted or outcome
        progress(saved.seq - at, last - at)
    changes = diff(timeline.at(None, source), timeline.at())
    return WhatIf(timeline.current_branch, commands, parted, outcome, changes)
