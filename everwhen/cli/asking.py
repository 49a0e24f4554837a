"""Commands that ask about the past."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from everwhen.cli import options as o
from everwhen.cli import output as out
from replay.vitals import current, in_a_line

app = Typer()

Key = Annotated[str, Argument(metavar="KEY", help="A cell, such as actor/player or clock.")]
_FIELD = Option("--field", metavar="PATH", help="A field of the cell, such as motion.end.")
_ADDRESS = "N, BRANCH:N, a bookmark, or a branch's name for its last event."


@app.command()
def info(save: o.Save, at: o.At = None, branch: o.Branch = None, as_json: o.Json = False) -> None:
    """Summarise a save."""
    with o.opened_at(save, branch, at) as (game, seq):
        facts = game.info(seq)
    day, second = divmod(facts["story_time"], 86_400)
    rows = {
        "branch": f"{facts['branch']} (of {', '.join(facts['branches'])})",
        "event": f"{facts['seq']}, at {out.moment_text(facts['time_ms'])}, hash {facts['hash']}",
        "player": f"{facts['scene']} {facts['position']}",
        "clock": f"day {day + 1}, {out.clock(second)}",
        "life left": out.clock(facts["balance"]),
        **({"body": in_a_line(facts["body"])} if facts["body"] else {}),
        "tasks": "; ".join(
            f"{task} ({', '.join(facts['tasks'][task]) or 'started'})" for task in facts["started"]
        ),
        "set vars": ", ".join(
            k if v is True else f"{k}={v}" for k, v in facts["vars"].items() if v
        ),
        "items": ", ".join(f"{count} × {item}" for item, count in facts["inventory"].items()),
        "clues": ", ".join(facts["clues"]),
    }
    out.report(as_json, facts, (f"{name:<10} {text or '-'}" for name, text in rows.items()))


@app.command()
def log(
    save: o.Save,
    first: o.First = 0,
    last: o.Last = None,
    fact: Annotated[
        list[str] | None,
        Option("--fact", metavar="NAME", help="With this fact, such as scene.entered or 'task.*'."),
    ] = None,
    actor: Annotated[
        list[str] | None, Option("--actor", metavar="ID", help="Involving this entity, or player.")
    ] = None,
    kind: Annotated[
        list[str] | None, Option("--type", metavar="TYPE", help="With this type of command.")
    ] = None,
    since: Annotated[
        int | None, Option("--since", metavar="MS", min=0, help="From this time.")
    ] = None,
    until: Annotated[
        int | None, Option("--until", metavar="MS", min=0, help="Up to this time.")
    ] = None,
    refused: Annotated[bool, Option("--refused", help="Only refusals.")] = False,
    limit: Annotated[int | None, Option("--limit", metavar="N", min=0, max=2**32)] = None,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """List events, one a line. A filter given twice takes either value."""
    with o.opened(save, branch) as game:
        events = game.log(
            first,
            last,
            facts=fact or (),
            actors=actor or (),
            types=kind or (),
            since_ms=since,
            until_ms=until,
            refused=refused,
        )
        for event in islice(events, limit):
            out.say_event(as_json, event)


@app.command()
def show(save: o.Save, at: o.At = None, branch: o.Branch = None, as_json: o.Json = False) -> None:
    """Print the state at an event."""
    with o.opened_at(save, branch, at) as (game, seq):
        moment = game.at(seq)
        cells = {key: current(cell, moment.time_ms) for key, cell in moment.cells.items()}
    width = min(max(map(len, cells)), 32)
    out.report(
        as_json,
        {"seq": seq, "hash": moment.hash, "time_ms": moment.time_ms, "cells": cells},
        [out.event_text(moment.event).lstrip()]
        + [f"{key:<{width}}  {out.dumps(cell)}" for key, cell in cells.items() if not as_json],
    )


@app.command()
def diff(
    save: o.Save,
    a: Annotated[str, Argument(metavar="A", help=_ADDRESS)],
    b: Annotated[str, Argument(metavar="B", help=_ADDRESS)],
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Show what differs between two moments, down to the field."""
    with o.opened(save, branch) as game:
        changes = game.diff(a, b)
    text = out.changes_text(changes) if changes else "The two worlds are the same."
    out.report(as_json, {"changes": out.changes_json(changes)}, text)


@app.command()
def blame(
    save: o.Save,
    key: Key,
    field: Annotated[str | None, _FIELD] = None,
    at: o.At = None,
    limit: Annotated[int, Option("--limit", metavar="N", min=1, max=2**32)] = 20,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """List the events that changed a cell or a field, newest first."""
    with o.opened_at(save, branch, at) as (game, seq):
        found = game.blame(key, field, seq, limit)
    events = [
        out.event_json(b.event)
        | {"before": b.before, "after": b.after, "fields": out.fields_json(b.fields)}
        for b in found
    ]
    lines = [
        line
        for b in found
        for line in (out.event_text(b.event), *(f"{'':9}{out.field_text(f)}" for f in b.fields))
    ]
    result = {"key": key, "field": field, "events": events}
    out.report(as_json, result, lines or f"No event up to {seq} changed it.")


@app.command()
def find(
    save: o.Save,
    condition: o.Condition,
    latest: Annotated[bool, Option("--last", help="The last such event, not the first.")] = False,
    first: o.First = 0,
    last: o.Last = None,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Find the first event after which a condition holds. Status 1 if there is none."""
    with o.opened(save, branch) as game:
        event = game.find(condition, first, last, latest=latest)
    if event is None:
        out.report(as_json, {"found": False, "seq": None}, "It holds at no event.")
        sys.exit(1)
    out.report(as_json, {"found": True} | out.event_json(event), out.event_text(event).lstrip())


@app.command()
def plot(
    save: o.Save,
    key: Key,
    field: Annotated[str, _FIELD],
    file: Annotated[Path, Option("--out", metavar="FILE", help="A .png or .csv file.")],
    first: o.First = 0,
    last: o.Last = None,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Chart a numeric field over time."""
    with o.opened(save, branch) as game:
        game.plot(key, field, file, first, last)
    out.report(as_json, {"out": file}, f"Wrote {file}.")
