"""Everwhen's store beside the `eventsourcing` library's, given the same changes."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, ClassVar
from unittest.mock import patch
from uuid import UUID

import orjson
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from eventsourcing.sqlite import SQLiteConnectionPool

from benchmarks.measuring import Table, duration, fresh, mean_time, side_by_side, timed, verdict
from benchmarks.workloads import Workload, bot_run, crowd
from domain.reduce import first_world
from events.codec import encode_cell
from replay.fields import plain_fact
from replay.marks import encode_mark
from replay.timeline import Timeline

EVENTS = 10_000
_SEEKS = 100
_SCRUBS = 400
_CELLS_READ = 100


class World(Aggregate):
    def __init__(self, cells: dict[str, Any]) -> None:
        self.cells = cells

    @event("Changed")
    def change(self, command: dict[str, Any], facts: list[Any], changes: dict[str, Any]) -> None:
        self.cells.update(changes)


class Worlds(Application):
    snapshotting_intervals: ClassVar = {World: 100}


def _as_durable_as_ours(
    pool: SQLiteConnectionPool, create: Any = SQLiteConnectionPool._create_connection
) -> Any:
    """The library's default syncs at every commit, which would flatter Everwhen."""
    connection = create(pool)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous = NORMAL")
    return connection


def _open_peer(path: Path) -> Worlds:
    return Worlds(
        env={
            "PERSISTENCE_MODULE": "eventsourcing.sqlite",
            "SQLITE_DBNAME": str(path),
            "COMPRESSOR_TOPIC": "eventsourcing.compressor:ZlibCompressor",
        }
    )


def _dicts(cells: Any) -> dict[str, Any]:
    return {key: cell and orjson.loads(encode_cell(cell)) for key, cell in cells.items()}


class Contest:
    """The peer is handed plain dicts and gives them back. Ours also encodes, hashes and decodes."""

    def __init__(self, folder: Path, workload: Workload) -> None:
        self.workload = workload
        self.ours, self.theirs = folder / "ours", folder / "theirs"
        self.first = first_world(workload.pack.content, 0)
        self.plain = [
            (s.command, [*map(plain_fact, s.facts)], _dicts(s.changes)) for s in workload.steps
        ]
        self.world_id: UUID | None = None

    def store_ours(self, commit_size: int) -> float:
        with Timeline.create(fresh(self.ours), self.workload.pack, 0) as timeline:

            def store() -> None:
                tip = timeline.tip
                with timeline.batch():
                    for count, (command, changes, facts) in enumerate(self.workload.steps, 1):
                        made = tip.record(command, tip.world.updated(changes), changes, facts)
                        timeline.append(made, None, encode_mark(facts))
                        if count % commit_size == 0:
                            timeline.commit()

            return timed(store)

    def store_theirs(self, commit_size: int) -> float:
        with closing(_open_peer(fresh(self.theirs))) as app:
            world = World(_dicts(self.first))
            self.world_id = world.id
            app.save(world)

            def store() -> None:
                for count, step in enumerate(self.plain, 1):
                    world.change(*step)
                    if count % commit_size == 0:
                        app.save(world)

            return timed(store)

    def measures(self) -> Iterator[tuple[str, str, str, float, float]]:
        """Each measure, both figures, how many times better ours is, and the target for that."""
        for size in (1, 100):
            stores = {"ours": self.store_ours, "theirs": self.store_theirs}
            times = side_by_side({name: partial(store, size) for name, store in stores.items()}, 3)
            ours, theirs = (EVENTS / seconds for seconds in times.values())
            yield (
                f"events a second, {size} a commit",
                f"{ours:,.0f}",
                f"{theirs:,.0f}",
                ours / theirs,
                4,
            )
        ours, theirs = (path.stat().st_size / EVENTS for path in (self.ours, self.theirs))
        target = 0.5 if self.workload.name == "bot run" else 0.7
        yield "bytes an event", f"{ours:.0f}", f"{theirs:.0f}", theirs / ours, 1 / target
        yield from self._reads()

    def _reads(self) -> Iterator[tuple[str, str, str, float, float]]:
        chance = Random(2)
        keys = chance.sample(list(self.first), min(_CELLS_READ, len(self.first)))
        with (
            Timeline(self.ours, readonly=True) as timeline,
            closing(_open_peer(self.theirs)) as app,
        ):

            def read_ours(seq: int, keys: Any) -> list[Any]:
                cells = timeline.at(seq).cells
                return [cells.get(key) for key in keys]

            def read_theirs(seq: int, keys: Any) -> list[Any]:
                cells = app.repository.get(self.world_id, version=seq + 1).cells
                return [cells.get(key) for key in keys]

            assert [*_dicts(dict(enumerate(read_ours(777, keys)))).values()] == read_theirs(
                777, keys
            )
            steps, start = self.workload.steps, EVENTS // 2
            for name, seqs, before, target in (
                ("cold seek", chance.sample(range(EVENTS), _SEEKS), timeline.forget, 2),
                ("scrub forwards", range(start, start + _SCRUBS), None, 10),
                ("scrub backwards", range(start, start - _SCRUBS, -1), None, 10),
            ):

                def run(read: Any, seqs: Any = seqs, before: Any = before) -> float:
                    timeline.forget()
                    return mean_time(
                        lambda seq: read(seq, keys if before else steps[seq - 1].changes),
                        seqs,
                        before,
                    )

                times = side_by_side(
                    {read: partial(run, read) for read in (read_ours, read_theirs)}, 3
                )
                ours, theirs = times.values()
                yield name, duration(ours), duration(theirs), theirs / ours, target


def measure(folder: Path) -> Table:
    rows, ratios = [], []
    with patch.object(SQLiteConnectionPool, "_create_connection", _as_durable_as_ours):
        for workload in (bot_run(folder, EVENTS), crowd(200, EVENTS), crowd(2000, EVENTS)):
            for name, ours, theirs, ratio, target in Contest(folder, workload).measures():
                shown = (1 / ratio, 1 / target) if name.startswith("bytes") else (ratio, target)
                met = verdict(f"{shown[1]:.2g}×", ratio >= target)
                rows.append(
                    (
                        workload.name,
                        name,
                        ours,
                        theirs,
                        f"{shown[0]:.{2 if shown[0] < 10 else 0}f}×",
                        met,
                    )
                )
                ratios.append((f"{workload.name}: {name}", ratio, target))
    head = ("Workload", "Measure", "Everwhen", "eventsourcing", "Ratio", "Target")
    return Table("Beside the eventsourcing library", head, rows, ratios)
