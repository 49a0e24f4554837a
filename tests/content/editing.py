"""Packs as mappings of path to value, to be edited and examined in memory."""

import json
import re
from pathlib import Path

from content.pack import examine, reading
from tests.support.packs import put

MARKET_TOWN = Path(__file__).parents[1] / "data" / "market-town"
DRAWN = Path(__file__).parent / "drawn"


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): (
            json.loads(path.read_bytes()) if path.suffix == ".json" else path.read_bytes()
        )
        for path in sorted(folder.rglob("*.*"))
    }


def town(edits=None):
    """The market town, with new values by file and place."""
    files = files_of(MARKET_TOWN)
    for file, values in (edits or {}).items():
        for place, value in values.items():
            parts = re.findall(r"[\w-]+", place)
            put(files, [file, *(int(part) if part.isdigit() else part for part in parts)], value)
    return files


def encoded(files):
    return {
        path: value if isinstance(value, bytes) else json.dumps(value).encode()
        for path, value in files.items()
    }


def report_on(files):
    return examine(reading(encoded(files)))


def warnings_in(files):
    report = report_on(files)
    assert report == []
    return [str(warning) for warning in report.warnings]


def walk(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), item
            yield from walk(item, (*path, key))
