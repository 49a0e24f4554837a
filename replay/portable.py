"""Replay files: a pack, a seed and commands, with enough hashes to name the first that differs.

After the line `Everwhen replay 1` comes one zstd frame with a checksum. It holds a JSON line for
the run, the pack's files as they are, and a JSON line for each block of up to 1,000 commands.
A block has the hash after its last command, and the last four digits of the hash after each.
An update of the pack starts a block, and the files that it changed follow that block's line.
"""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Annotated, Any, NamedTuple, TypeVar

import orjson
import zstandard
from attrs import frozen

from content.invalid import Invalid, quote
from content.json_text import parse_json
from content.pack import MAX_PACK_BYTES, load_sources
from content.strict import read
from domain import cells
from domain.errors import EverwhenError
from domain.shapes import Pattern, Range
from events.commands import CommandError
from events.event import GAP, START, UPDATE
from replay.divergence import Divergence, Kind
from replay.history import History
from replay.outputs import writing
from replay.progress import Progress, unwatched
from replay.timeline import Timeline
from replay.tip import UpdateRefused
from storage.branches import MAIN
from storage.opening import staging

_KIND = b"Everwhen replay "
_FORMAT = b"1\n"
_BLOCK = 1000
_DIGITS = 4
_LONGEST_LINE = 32 * 2**20
MAX_EVENTS = 100_000_000

_T = TypeVar("_T")
_Hash = Annotated[str, Pattern(r"[0-9a-f]{16}", "a state hash")]

_Sizes = Mapping[str, Annotated[int, Range(0, MAX_PACK_BYTES)]]

Sources = Mapping[str, bytes]
Step = tuple[Mapping[str, Any], str]
"""A command, and the state hash after it."""


class BadReplay(EverwhenError):
    """A file is no replay, or is damaged, or is too new."""


@frozen(kw_only=True)
class _Run:
    rules: Annotated[int, Range(1)]
    """The oldest that any of the events was recorded under."""
    seed: Annotated[str, Pattern(r"[0-9]{1,19}", "a seed")]
    hash: _Hash
    events: Annotated[int, Range(0, MAX_EVENTS)]
    files: _Sizes


@frozen(kw_only=True)
class _Block:
    commands: Annotated[tuple[Any, ...], Range(1, _BLOCK)]
    checks: Annotated[str, Pattern(r"[0-9a-f]*", "hex digits")]
    hash: _Hash
    files: _Sizes | None = None

    def problem(self) -> str | None:
        return (
            None if len(self.checks) == _DIGITS * len(self.commands) else "too few or many hashes"
        )


def write_replay(
    file: IO[bytes],
    sources: Mapping[str, bytes],
    seed: int,
    first_hash: str,
    steps: Iterable[Step],
    events: int,
    rules: int,
    progress: Progress = unwatched,
    pack_after: Callable[[int], Sources] | None = None,
) -> None:
    """`pack_after` gives the files that an update at some seq brings in."""
    sizes = {name: len(data) for name, data in sources.items()}
    run = {"rules": rules, "seed": str(seed), "hash": first_hash, "events": events, "files": sizes}
    file.write(_KIND + _FORMAT)
    packer = zstandard.ZstdCompressor(level=12, write_checksum=True)
    with packer.stream_writer(file, closefd=False) as out:
        out.write(orjson.dumps(run) + b"\n" + b"".join(sources.values()))
        done = 0
        for block in _blocks(steps):
            commands, hashes = zip(*block, strict=True)
            checks = "".join(hash_[-_DIGITS:] for hash_ in hashes)
            line = {"commands": commands, "checks": checks, "hash": hashes[-1]}
            edited: Sources = {}
            if commands[0]["type"] == UPDATE and pack_after:
                files = dict(pack_after(done + 1))
                edited = {name: data for name, data in files.items() if sources.get(name) != data}
                line["files"], sources = (
                    {n: len(data) for n, data in edited.items()},
                    {**sources, **files},
                )
            out.write(orjson.dumps(line) + b"\n" + b"".join(edited.values()))
            progress(done := done + len(block), events)


def _blocks(steps: Iterable[Step]) -> Iterator[list[Step]]:
    block: list[Step] = []
    for step in steps:
        if block and (len(block) == _BLOCK or step[0]["type"] == UPDATE):
            yield block
            block = []
        block.append(step)
    if block:
        yield block


@contextmanager
def replay_file(path: Path, source: Path | None = None) -> Iterator[IO[bytes]]:
    """A file to write a replay to. It replaces nothing but another replay."""
    with writing(path, source, _KIND) as scratch, scratch.open("wb") as file:
        yield file


def export(
    history: History,
    path: Path,
    last: int | None = None,
    branch: str | None = None,
    progress: Progress = unwatched,
) -> None:
    last, start = history.locate(last, branch)[1], history.event(0, branch)

    def steps() -> Iterator[Step]:
        for event in history.events(0, last, branch):
            if (command := event.command)["type"] == GAP:
                raise EverwhenError(
                    f"Event {event.seq} stands for events lost to damage, so the branch cannot be "
                    "played again past it."
                )
            if command["type"] != START:
                yield command, event.hash

    sources, seed = dict(history.pack_files(0, branch)), start.command.get("seed", 0)
    with replay_file(path, history.path) as file:
        pack_after = partial(history.pack_files, branch=branch)
        write_replay(
            file, sources, seed, start.hash, steps(), last, start.rules, progress, pack_after
        )


class _Unfinished(Exception):
    """The replay's bytes make no sense."""


class _Frame(io.RawIOBase):
    """One zstd frame, which must be whole and end the file. It is fed little at a time, since a
    few bytes can unpack to a great many."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._zstd = zstandard.ZstdDecompressor(max_window_size=2**24).decompressobj()
        self._ready = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._ready.readinto(buffer)) and not self._zstd.eof:
            if not (packed := self._file.read(256)):
                raise _Unfinished("it is cut short")
            self._ready = io.BytesIO(self._zstd.decompress(packed))
        if not count and (self._zstd.unused_data or self._file.read(1)):
            raise _Unfinished("something follows its end")
        return count


def _parse(line: bytes, shape: type[_T]) -> _T:
    if not line.endswith(b"\n"):
        raise _Unfinished("a line is cut short or too long")
    return read(parse_json(line), shape)


def _with_files(sources: Sources, sizes: Mapping[str, int], stream: IO[bytes]) -> Sources:
    if not sizes:
        return sources
    if (
        sum(({name: len(data) for name, data in sources.items()} | dict(sizes)).values())
        > 2 * MAX_PACK_BYTES
    ):
        raise _Unfinished("its pack is too large")
    return {**sources, **{name: stream.read(size) for name, size in sizes.items()}}


def _contents(path: Path) -> Iterator[Any]:
    """The run, the pack's files, and then each block with the files as they are by then."""
    try:
        with path.open("rb") as file:
            start = file.readline(len(_KIND) + 8)
            if not start.startswith(_KIND):
                raise BadReplay(
                    f"{path} is not an Everwhen replay. `everwhen export` writes those."
                )
            if start != _KIND + _FORMAT:
                raise BadReplay(f"{path} is a replay of a newer Everwhen, or is damaged.")
            stream = io.BufferedReader(_Frame(file))
            yield (run := _parse(stream.readline(_LONGEST_LINE), _Run))
            yield (sources := _with_files({}, run.files, stream))
            events = 0
            while events < run.events:
                block = _parse(stream.readline(_LONGEST_LINE), _Block)
                yield block, (sources := _with_files(sources, block.files or {}, stream))
                events += len(block.commands)
            if events != run.events or stream.read(1):
                raise _Unfinished("it holds more commands than it says")
    except (_Unfinished, Invalid, zstandard.ZstdError) as error:
        raise BadReplay(f"{path} is damaged: {error}.") from None
    except OSError as error:
        raise BadReplay(f"{path} cannot be read: {error.strerror}.") from error


class Imported(NamedTuple):
    seq: int
    hash: str
    first_divergence: Divergence | None
    """The save ends with the event that differs, as it comes out here."""

    @property
    def ok(self) -> bool:
        return self.first_divergence is None


def import_replay(path: Path, save: Path, progress: Progress = unwatched) -> Imported:
    """Play a replay into a new save. If the file is bad, or this is stopped, none is made."""
    for _ in _contents(path):  # The checksum comes last, and damage must not pass for divergence.
        pass
    contents = _contents(path)
    run: _Run = next(contents)
    if run.rules > cells.RULES_VERSION:
        raise BadReplay(f"{path} was recorded by a newer Everwhen (rules version {run.rules}).")
    pack = load_sources(f"in {path}", next(contents))
    with (
        staging(save) as scratch,
        Timeline.create(scratch, pack, int(run.seed)) as timeline,
        timeline.batch(),
    ):
        divergence = _play(timeline, path, run, contents, progress)
        return Imported(timeline.seq, timeline.event().hash, divergence)


def _play(
    timeline: Timeline,
    path: Path,
    run: _Run,
    blocks: Iterator[tuple[_Block, Sources]],
    progress: Progress,
) -> Divergence | None:
    def differs(expected: str) -> Divergence:
        event, same = timeline.event(), run.rules == cells.RULES_VERSION
        message = f"after {quote(event.command)} the hash is {event.hash}, not …{expected}."
        if not same:
            message += f" It was recorded under rules version {run.rules}."
        kind: Kind = "nondeterminism" if same else "other rules"
        return Divergence(event.seq, MAIN, kind, message, saved=expected, replayed=event.hash)

    if timeline.event().hash != run.hash:
        return differs(run.hash)
    for block, sources in blocks:
        for index, command in enumerate(block.commands, start=1):
            seq = timeline.seq + 1
            try:
                event = timeline.repeat(command, partial(load_sources, f"in {path}", sources))
            except (CommandError, UpdateRefused) as error:
                raise BadReplay(f"{path}, event {seq}: {error}") from None
            except EverwhenError:
                raise
            except Exception as error:
                return Divergence(seq, MAIN, "crash", f"running {command} raises {error!r}.")
            expected = block.checks[(index - 1) * _DIGITS : index * _DIGITS]
            if index == len(block.commands):
                expected = block.hash
            if not event.hash.endswith(expected):
                return differs(expected)
        progress(timeline.seq, run.events)
    return None
