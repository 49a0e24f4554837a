"""The `everwhen` command. Exit status: 0 done, 1 a check found a fault, 2 bad input or a failed
write, 130 interrupted."""

import io
import os
import sys
from typing import Annotated

import typer

from domain.errors import EverwhenError
from everwhen.cli import (
    agents,
    asking,
    authoring,
    branching,
    checking,
    fuzzing,
    maps,
    modelling,
    playing,
    sharing,
    shipping,
    spells,
)
from everwhen.cli.output import OutputClosed, note, say

app = typer.Typer(
    help="A role-playing game engine in which every moment is kept.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    playing,
    agents,
    asking,
    branching,
    sharing,
    authoring,
    modelling,
    shipping,
    checking,
    fuzzing,
    maps,
    spells,
):
    app.add_typer(module.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"everwhen {version('everwhen')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            app(prog_name="everwhen")
        finally:
            sys.stdout.flush()
    except EverwhenError as error:
        note(f"everwhen: {error}")
        sys.exit(2)
    except (OutputClosed, OSError) as error:
        # Output that could not be written would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, OSError) or isinstance(error, BrokenPipeError):
            sys.exit(141)
        note(f"everwhen: {error.filename or 'the output'}: {error.strerror or error}.")
        sys.exit(2)
