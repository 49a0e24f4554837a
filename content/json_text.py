"""Text into a JSON value. A repeated key is a fault, and a slip of syntax is named."""

import json
import re
from collections import Counter
from typing import Any

from content.invalid import Path, fault, quote


def parse_json(data: bytes | str) -> Any:
    repeats: list[tuple[dict[str, Any], str]] = []

    def to_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            repeats.append((found, Counter(key for key, _ in pairs).most_common(1)[0][0]))
        return found

    try:
        value = json.loads(data, object_pairs_hook=to_object)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise fault(f"not JSON at {where}: {_syntax_cause(error)}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise fault(f"not UTF-8 at line {line}; save the file as UTF-8") from None
    except (RecursionError, ValueError):
        raise fault("the JSON is nested too deeply, or holds a huge number") from None
    if repeats:
        # An earlier one may lie in a value that its own repeated key has replaced.
        holder, key = repeats[-1]
        raise fault(f"the key {quote(key)} is given twice", *_path_to(holder, value), key)
    return value


def _syntax_cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not before and not rest:
        return "it is empty"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    # Python 3.13 points at a trailing comma, and earlier versions at the bracket after it.
    if re.match(r",\s*[]}]", before[-1:] + rest) or re.match(r",\s*[]}]", rest):
        return "no comma may follow the last entry"
    return f"{error.msg.removesuffix(' at')}, at {quote(rest[:12]) if rest else 'the end'}"


def _path_to(wanted: object, root: Any) -> Path:
    path: list[str | int] = []
    pending: list[tuple[int, Path, Any]] = []
    value = root
    while value is not wanted:
        if isinstance(value, dict | list):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            pending += ((len(path), (key,), item) for key, item in items)
        depth, last, value = pending.pop()
        path[depth:] = last
    return tuple(path)
