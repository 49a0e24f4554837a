"""Many runs, on any number of processes, and one report that does not depend on that number."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson
from xxhash import xxh3_64_hexdigest

from content.pack import Pack
from domain.errors import EverwhenError
from events.commands import parse_command
from replay.fuzz import witness
from replay.fuzz.cluster import cluster_workers
from replay.fuzz.coverage import KINDS, Part, parts_of
from replay.fuzz.results import Failure, FuzzReport
from replay.fuzz.run import Finding, Setting, play_run, shrink_findings
from replay.progress import Progress
from replay.shrink import write_commands
from replay.tip import MAX_SEED
from replay.workers import all_cores, in_order, local_workers
from storage.errors import WriteFailed

MAX_RUNS = 1_000_000
MAX_EVENTS = 200_000
"""A run keeps all its worlds in memory."""
MAX_WORKERS = 256
_FEWEST_FOR_WORKERS = 5000
"""Below this many events, starting processes takes longer than they save."""

_Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


def fuzz(
    pack: Pack,
    runs: int,
    seed: int,
    events: int,
    workers: int | None,
    scheduler: str | None,
    out: Path | None,
    progress: Progress,
) -> FuzzReport:
    _require_between("runs", runs, 1, MAX_RUNS)
    _require_between("events", events, 1, MAX_EVENTS)
    _require_between("seed", seed, 0, MAX_SEED)
    if workers is None:
        workers = all_cores() if runs * events >= _FEWEST_FOR_WORKERS else 1
    elif scheduler is not None:
        raise EverwhenError("Give workers or a scheduler, not both: a cluster has its own workers.")
    _require_between("workers", workers, 1, MAX_WORKERS)
    if out and not next(folder for folder in (out, *out.parents) if folder.exists()).is_dir():
        raise EverwhenError(f"{out} cannot be a folder for replays: a file is in the way.")

    played, hashes, reached = 0, list[str](), set[Part]()
    found: dict[tuple[str, str], dict[int, Finding]] = {}
    with _deaths_explained(), ExitStack() as stack:
        each, scratch = _workplace(stack, min(workers, runs), scheduler)
        setting = Setting(dict(pack.sources), seed, events, scratch)
        for index, run in enumerate(each(partial(play_run, setting), range(runs))):
            played += run.events
            hashes.append(run.hash)
            reached |= run.reached
            if run.finding:
                found.setdefault(run.finding.fault.signature, {})[index] = run.finding
            progress(index + 1, runs)
        failures = tuple(each(partial(shrink_findings, setting), found.values()))
    if out:
        failures = tuple(_written(pack, failure, out) for failure in failures)
    missed = [part for part in parts_of(pack.content) if part not in reached]
    unreached = {kind: tuple(part.name for part in missed if part.kind == kind) for kind in KINDS}
    return FuzzReport(runs, played, tuple(hashes), failures, unreached)


def _require_between(name: str, value: int, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise EverwhenError(f"{name} must be a whole number from {low} to {high}, not {value!r}.")


@contextmanager
def _deaths_explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise EverwhenError(
            "A worker was killed. If it ran out of memory, try fewer workers or events."
        ) from None


def _workplace(stack: ExitStack, workers: int, scheduler: str | None) -> tuple[_Map, Path | None]:
    """A `map` to do jobs with, and a folder that is removed even if their processes are killed."""
    if scheduler is not None:
        executor, threads = stack.enter_context(cluster_workers(scheduler))
        return partial(in_order, executor, ahead=2 * threads), None
    scratch = Path(stack.enter_context(TemporaryDirectory(prefix="everwhen-fuzz-")))
    if workers == 1:
        stack.callback(witness.stop)
        return map, scratch
    executor = stack.enter_context(local_workers(workers))
    return partial(in_order, executor, ahead=2 * workers), scratch


def _written(pack: Pack, failure: Failure, folder: Path) -> Failure:
    """The file is named after what it holds, so it replaces none but its own earlier copy."""
    story = orjson.dumps((failure.seed, failure.commands))
    digest = xxh3_64_hexdigest(b"".join((story, *pack.sources.values())))
    path = folder / f"{failure.kind}-{digest[:10]}.replay"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteFailed(f"{folder} cannot be made: {error.strerror}.") from error
    commands = [*map(parse_command, failure.commands)]
    write_commands(path, pack, failure.seed, commands, last_hangs=failure.kind == "hang")
    return failure._replace(replay=path)
