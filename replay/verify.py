"""Running every command again, and comparing. Each chapter is checked alone, on any core."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from domain import cells
from domain.errors import EverwhenError
from domain.reduce import first_world
from domain.world import World
from events.codec import encode_cells
from events.commands import parse_command
from events.event import GAP, START, UPDATE, UPGRADE, Event
from events.hashing import hash_of, rehash
from replay.divergence import Divergence, other_cells, other_outcome
from replay.history import History
from replay.marks import encode_mark
from replay.progress import Progress, unwatched
from replay.timeline import Timeline
from replay.tip import Tip
from replay.workers import all_cores, in_order, local_workers
from storage.audit import check_keyframe, check_tables
from storage.branches import Line
from storage.errors import DamagedSave

_JOB_EVENTS = 4000
_FEWEST_FOR_WORKERS = 25_000
"""Below this, starting processes takes longer than they save."""


class OtherRules(NamedTuple):
    """Events that were checked for damage only, since their rules are no longer here."""

    branch: str
    first: int
    last: int
    rules: int


class Verdict(NamedTuple):
    checked: int
    """The commands that were run again and gave what is saved."""
    first_divergence: Divergence | None
    other_rules: tuple[OtherRules, ...] = ()

    @property
    def ok(self) -> bool:
        return self.first_divergence is None


class _Job(NamedTuple):
    line: int
    branch: str
    bounds: tuple[int, ...]
    """The first event of each chapter, and the event after the last."""


def verify(
    history: History,
    branch: str | None = None,
    *,
    workers: int | None = None,
    progress: Progress = unwatched,
) -> Verdict:
    """Check one branch, or by default the whole save."""
    lines = [history.line(branch)] if branch is not None else history.store.tree.named().values()
    owned: dict[Line, tuple[str, int]] = {}
    for line in lines:
        for owner, _, last in line.spans(0, line.head):
            name = owner.name if branch is None else None
            if last > owned.get(owner, ("", -1))[1]:
                owned[owner] = name or str(line.name), last
    total = sum(last - owner.fork for owner, (_, last) in owned.items())
    if workers is None:
        workers = all_cores() if total >= _FEWEST_FOR_WORKERS else 1
    checked, done, skipped = 0, 0, list[OtherRules]()
    history.forget()
    with ExitStack() as stack:
        try:
            jobs = [job for owner, span in owned.items() for job in _jobs(history, owner, *span)]
            verdicts: Iterator[Verdict] = map(partial(_check_job, history), jobs)
            if workers > 1:
                pool = stack.enter_context(local_workers(workers))
                check = partial(_check_elsewhere, history.store.db.file.absolute())
                verdicts = in_order(pool, check, jobs, ahead=2 * workers)
            for job, verdict in zip(jobs, verdicts, strict=True):
                checked += verdict.checked
                for span in verdict.other_rules:
                    _join(skipped, span)
                if verdict.first_divergence:
                    return Verdict(checked, verdict.first_divergence, tuple(skipped))
                progress(done := done + job.bounds[-1] - job.bounds[0], total)
            check_tables(history.store)
        except DamagedSave as error:
            return Verdict(checked, damage(error, None, None), tuple(skipped))
    return Verdict(checked, None, tuple(skipped))


def _join(spans: list[OtherRules], new: OtherRules) -> None:
    if spans and spans[-1] == new._replace(first=spans[-1].first, last=new.first - 1):
        new = new._replace(first=spans.pop().first)
    spans.append(new)


def _jobs(history: History, owner: Line, branch: str, last: int) -> Iterator[_Job]:
    bounds = [owner.fork + 1]
    for seq in history.store.keyframe_seqs(owner, owner.fork + 2, last):
        bounds.append(seq)
        if seq - bounds[0] >= _JOB_EVENTS:
            yield _Job(owner.id, branch, tuple(bounds))
            bounds = [seq]
    yield _Job(owner.id, branch, (*bounds, last + 1))


@lru_cache(maxsize=1)
def _opened(path: Path) -> Timeline:
    return Timeline(path, readonly=True)


def _check_elsewhere(path: Path, job: _Job) -> Verdict:
    return _check_job(_opened(path), job)


def damage(error: DamagedSave, seq: int | None, branch: str | None) -> Divergence:
    return Divergence(seq if error.seq is None else error.seq, branch, "damage", f"{error.what}.")


def _check_job(history: History, job: _Job) -> Verdict:
    checker = _Checker(history, history.store.tree.lines[job.line], job.branch)
    try:
        chapters = (checker.chapter(first, end - 1) for first, end in pairwise(job.bounds))
        divergence = next(filter(None, chapters), None)
    except DamagedSave as error:
        divergence = damage(error, checker.seq, job.branch)
    return Verdict(checker.checked, divergence, tuple(checker.skipped))


class _Checker:
    def __init__(self, history: History, line: Line, branch: str) -> None:
        self.history, self.line, self.branch = history, line, branch
        self.seq = 0
        self.checked = 0
        self.skipped: list[OtherRules] = []

    def _damaged(self, what: str) -> DamagedSave:
        return DamagedSave(self.history.path, what, self.seq)

    def chapter(self, first: int, last: int) -> Divergence | None:
        """The world is read afresh for each chapter, so no verdict depends on how jobs are cut."""
        history, line, self.seq = self.history, self.line, first
        check_keyframe(history.store, line, first)
        if first == 0 and (divergence := self._start()):
            return divergence
        marks = dict(history.store.marks(line, first, last))
        tip: Tip | None = None
        for self.seq in range(max(first, 1), last + 1):
            saved = history.store.chapter(line, self.seq, whole=True).event(self.seq)
            command = saved.command
            if (
                "requestId" in command
                and history.store.answered(line, command["requestId"]) != saved
            ):
                raise self._damaged("its request id is missing from the index")
            if saved.rules != cells.RULES_VERSION or command["type"] in (UPGRADE, GAP):
                self._check_stored(saved)
                tip = None
                continue
            tip = tip or Tip(history.moment(line, self.seq - 1))
            try:
                if command["type"] == UPDATE:
                    replayed, facts = tip.update(history.moment(line, self.seq).content)
                else:
                    replayed, facts = tip.run(parse_command(command))
            except DamagedSave:
                raise
            except EverwhenError as error:
                raise self._damaged(str(error)) from error
            except Exception as error:
                message = f"running {command} again raises {error!r}."
                return Divergence(self.seq, self.branch, "crash", message)
            if replayed != saved:
                return self._explain(saved, replayed, tip.world)
            if marks.get(self.seq) != encode_mark(facts):
                raise self._damaged("its mark on the timeline is missing or wrong")
            self.checked += 1
        return None

    def _start(self) -> Divergence | None:
        moment = self.history.moment(self.line, 0)
        saved, content = moment.event, moment.content
        self._check_stored(saved)
        if saved.rules != cells.RULES_VERSION or saved.command["type"] != START:
            return None
        world = first_world(content, saved.command["seed"])
        if hash_of(encode_cells(world)) == saved.state_hash:
            return None
        return self._explain(saved, saved, world, keys={*world, *moment.cells})

    def _check_stored(self, saved: Event) -> None:
        """Without running a rule: the stored hash is that of the stored cells."""
        if saved.seq == 0 or saved.command["type"] == UPGRADE:
            state_hash = hash_of(self.history.moment(self.line, saved.seq).raw.whole())
        else:
            before = self.history.moment(self.line, saved.seq - 1)
            state_hash = rehash(before.event.state_hash, before.raw.cell, dict(saved.snapshot))
        if state_hash != saved.state_hash:
            raise self._damaged("its cells do not have its hash")
        if saved.rules != cells.RULES_VERSION:
            _join(self.skipped, OtherRules(self.branch, saved.seq, saved.seq, saved.rules))

    def _explain(
        self, saved: Event, replayed: Event, world: World, keys: set[str] | None = None
    ) -> Divergence:
        self._check_stored(saved)
        stored = self.history.moment(self.line, saved.seq).cells
        difference = other_cells(stored, world, keys or {*saved.changes, *replayed.changes})
        if difference := difference or other_outcome(saved, replayed):
            return difference.at(saved, self.branch, "nondeterminism")
        message = "the same cells are now stored as other bytes."
        return Divergence(saved.seq, self.branch, "nondeterminism", message)
