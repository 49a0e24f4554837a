"""Commands that look for faults in a pack or a save."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from everwhen.cli import options as o
from everwhen.cli import output as out

app = Typer()


@app.command()
def check(pack: o.PackArgument, as_json: o.Json = False) -> None:
    """List a pack's faults, and warn of what can never happen. Status 1 if there is a fault."""
    from content.sources import check_pack

    problems = check_pack(pack)
    warnings = problems.warnings
    also = f" and {out.counted(len(warnings), 'warning')}" * bool(warnings)
    out.report(
        as_json,
        {
            "ok": not problems,
            "problems": [problem._asdict() for problem in problems],
            "warnings": [warning._asdict() for warning in warnings],
        },
        [
            *map(str, problems),
            *(f"warning: {warning}" for warning in warnings),
            f"{pack} has {out.counted(len(problems), 'fault')}{also}.",
        ],
    )
    sys.exit(1 if problems else 0)


@app.command()
def verify(
    save: o.Save,
    branch: Annotated[
        str | None, Option("--branch", metavar="NAME", help="Only this branch. Default: all.")
    ] = None,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """Run every command again and compare. Status 1 if anything differs."""
    from replay.verify import Verdict, damage
    from storage.errors import DamagedSave

    try:
        with o.opened(save) as game, out.watched("Verifying") as progress:
            verdict = game.verify(branch, workers, progress)
    except DamagedSave as error:  # So badly that it does not open.
        verdict = Verdict(0, damage(error, None, None))
    lines = [
        f"Events {span.first} to {span.last} of {span.branch!r} were recorded under rules version "
        f"{span.rules}. They are intact, and were not run again."
        for span in verdict.other_rules
    ]
    if divergence := verdict.first_divergence:
        advice = " `everwhen recover` copies what is intact." * (divergence.kind == "damage")
        lines += [str(divergence), f"The file is unchanged.{advice}"]
    else:
        lines.append(f"Ran {out.counted(verdict.checked, 'command')} again. Nothing differs.")
    result = {
        "ok": verdict.ok,
        "checked": verdict.checked,
        "first_divergence": out.divergence_json(divergence),
        "other_rules": [span._asdict() for span in verdict.other_rules],
    }
    out.report(as_json, result, lines)
    sys.exit(0 if verdict.ok else 1)


@app.command()
def recover(
    save: o.Save,
    file: Annotated[Path, Argument(metavar="OUT", help="The new save.")],
    pack: Annotated[
        str | None,
        Option("--pack", metavar="PACK", help="The save's pack, if its own copy is damaged."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Copy all that is intact of a damaged save into a new one, and say what was lost."""
    from everwhen import api

    with out.watched("Recovering") as progress:
        result = api.recover(save, file, pack, progress)
    lines = [f"Copied {out.counted(result.events, 'event')} to {file}. {save} is unchanged."]
    lines += [*map(str, result.lost), *result.notes] or ["Nothing was lost."]
    facts = {"out": file, "events": result.events, "notes": result.notes}
    out.report(as_json, facts | {"lost": [loss._asdict() for loss in result.lost]}, lines)
