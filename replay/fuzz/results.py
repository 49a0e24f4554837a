"""What the fuzzer reports."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

RUNS = 6
EVENTS = 1000
"""The defaults: enough to finish the quests of a small game."""
_MOST_LISTED = 20


def listed(commands: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """The last few commands, a line each."""
    if len(commands) > _MOST_LISTED:
        yield f"    … {len(commands) - _MOST_LISTED:,} more, and then"
    yield from (f"    {orjson.dumps(command).decode()}" for command in commands[-_MOST_LISTED:])


class Failure(NamedTuple):
    kind: str
    subject: str
    """The field, invariant or exception. With `kind`, it tells one failure from another."""
    message: str
    runs: tuple[int, ...]
    """The runs that met it."""
    seed: int
    """The seed of the game that `commands` are played in."""
    commands: tuple[dict[str, Any], ...]
    """From the start of the game to the failure."""
    shrunk_from: int
    reproduced: bool
    """Whether `commands` alone bring it back. If not, they are the run's, as they were."""
    replay: Path | None = None

    def __str__(self) -> str:
        how = f"Shrunk from {self.shrunk_from:,} commands to {len(self.commands):,}"
        if self.kind == "hang":
            how = "Not shrunk"
        elif not self.reproduced:
            how = "Not shrunk, since its commands alone do not bring it back"
        where = f", in {self.replay}" if self.replay else ""
        heading = f"{self.kind} ({self.subject}): {self.message}"
        details = f"  First met in run {self.runs[0]}. {how}{where}:"
        return "\n".join((heading, details, *listed(self.commands)))


class FuzzReport(NamedTuple):
    runs: int
    events: int
    hashes: tuple[str, ...]
    """The last of each run."""
    failures: tuple[Failure, ...]
    unreached: Mapping[str, tuple[str, ...]]
    """Names by kind, such as scenes, choices and lessons."""

    @property
    def ok(self) -> bool:
        return not self.failures
