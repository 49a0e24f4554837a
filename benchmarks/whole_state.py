"""A baseline: the same rules, with the whole state as JSON in every event."""

import sqlite3
from pathlib import Path
from typing import Any

import orjson

from content.pack import Pack
from domain.reduce import first_world, reduce
from events.codec import encode_cell
from events.commands import command_json, parse_command
from replay.fields import plain_fact


class WholeState:
    """It is given every advantage: bare sqlite3, no hash or checksum, and no cell encoded twice."""

    def __init__(self, path: Path, pack: Pack) -> None:
        self._db = sqlite3.connect(path)
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS events (seq INTEGER PRIMARY KEY, record BLOB)"
        )
        self._content = pack.content
        self._world = first_world(pack.content, 0)
        self._state = {key: orjson.Fragment(encode_cell(c)) for key, c in self._world.items()}

    def execute(self, command: dict[str, Any]) -> None:
        parsed = parse_command(command)
        self._world, changes, facts, refusal = reduce(self._content, self._world, parsed)
        for key, cell in changes.items():
            self._state[key] = orjson.Fragment(encode_cell(cell) or b"null")
        record = {
            "cause": command_json(parsed),
            "result": refusal and refusal.message,
            "facts": [*map(plain_fact, facts)],
            "state": self._state,
        }
        self._db.execute("INSERT INTO events (record) VALUES (?)", (orjson.dumps(record),))

    def commit(self) -> None:
        self._db.commit()

    def at(self, seq: int) -> dict[str, Any]:
        row = self._db.execute("SELECT record FROM events WHERE seq = ?", (seq,)).fetchone()
        return orjson.loads(row[0])["state"]

    def close(self) -> None:
        self._db.close()
