"""Printing results, for people and for programs."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any

import orjson

from replay.fields import FieldChange, plain_fact
from replay.progress import Progress

if TYPE_CHECKING:
    from events.event import Event
    from replay.diff import CellChange
    from replay.divergence import Divergence

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_MOST_FACTS = 8
_QUIET_SECONDS = 1.0
_LINE_SECONDS = 5.0


def dumps(value: object) -> str:
    return orjson.dumps(
        value, default=lambda path: os.fsencode(path).decode(errors="backslashreplace")
    ).decode()


def harmless(text: str) -> str:
    """A pack's or save's text cannot steer the terminal."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class OutputClosed(Exception):
    """Whoever was reading has stopped, as `head` does. Typer would make status 1 of that."""


def say(text: str, *, flush: bool = False) -> None:
    try:
        print(harmless(text), flush=flush)
    except BrokenPipeError:
        raise OutputClosed from None


def note(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def report(as_json: bool, value: object, lines: str | Iterable[str]) -> None:
    if as_json:
        say(dumps(value))
    else:
        for line in [lines] if isinstance(lines, str) else lines:
            say(line)


def clock(seconds: int) -> str:
    sign, seconds = "-" * (seconds < 0), abs(seconds)
    return f"{sign}{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def moment_text(ms: int) -> str:
    return f"{clock(ms // 1000)}.{ms % 1000:03}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def event_json(event: "Event") -> dict[str, Any]:
    refusal = event.refusal
    return {
        "seq": event.seq,
        "time_ms": event.time_ms,
        "command": event.command,
        "ok": refusal is None,
        "code": refusal and refusal.code,
        "error": refusal and refusal.message,
        "facts": [plain_fact(fact) for fact in event.facts],
        "hash": event.hash,
    }


def _pairs(fields: Mapping[str, Any]) -> str:
    return " ".join(f"{k}={v if isinstance(v, str) else dumps(v)}" for k, v in fields.items())


def event_text(event: "Event") -> str:
    command, refusal = event.command, event.refusal
    asked = f"{command.pop('type')} {_pairs(command)}".rstrip()
    every = event.facts
    facts = [f"{f.event}({_pairs(dict(f.fields))})" for f in every[-_MOST_FACTS:]]
    if len(every) > len(facts):
        facts.insert(0, f"{counted(len(every) - len(facts), 'earlier fact')} (see --json)")
    result = f"refused, {refusal.code}: {refusal.message}" if refusal else ", ".join(facts)
    line = f"{event.seq:>7}  {moment_text(event.time_ms):>12}  {event.hash}  {asked}"
    return f"{line}  -> {result}".replace("\n", " ") if result else line


def say_event(as_json: bool, event: "Event", *, flush: bool = False) -> None:
    say(dumps(event_json(event)) if as_json else event_text(event), flush=flush)


def fields_json(fields: Iterable[FieldChange]) -> list[dict[str, Any]]:
    return [field._asdict() for field in fields]


def field_text(field: FieldChange) -> str:
    return f"{field.path}: " * bool(field.path) + f"{dumps(field.before)} -> {dumps(field.after)}"


def changes_json(changes: "Iterable[CellChange]") -> list[dict[str, Any]]:
    return [change._asdict() | {"fields": fields_json(change.fields)} for change in changes]


def changes_text(changes: "Iterable[CellChange]") -> Iterator[str]:
    for change in changes:
        yield change.key
        yield from (f"    {field_text(field)}" for field in change.fields)


def divergence_json(divergence: "Divergence | None") -> dict[str, Any] | None:
    return divergence._asdict() if divergence else None


@contextmanager
def watched(doing: str) -> Iterator[Progress]:
    """Progress on stderr, once a job proves long: a bar on a terminal, or else a few lines."""
    due = monotonic() + _QUIET_SECONDS
    bar: Any = None

    def progress(done: int, total: int) -> None:
        nonlocal due, bar
        if monotonic() < due:
            return
        if not sys.stderr.isatty():
            due = monotonic() + _LINE_SECONDS
            note(f"{doing}: {done:,} of {total:,}")
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
            bar.add_task(doing)
        due = monotonic() + 0.1
        bar.update(bar.task_ids[0], completed=done, total=total)

    with ExitStack() as stack:
        yield progress
