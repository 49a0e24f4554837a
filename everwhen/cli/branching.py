"""Commands for branches and bookmarks."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from everwhen.cli import options as o
from everwhen.cli import output as out

if TYPE_CHECKING:
    from everwhen.game import Game

app = Typer()

Name = Annotated[str, Argument(metavar="NAME")]


def _report_branches(game: "Game", as_json: bool) -> None:
    current, branches = game.current_branch, game.branches()
    width = max(len(branch.name) for branch in branches)
    out.report(
        as_json,
        {"branch": current, "branches": [branch._asdict() for branch in branches]},
        (
            f"{'*' if b.name == current else ' '} {b.name:<{width}}  to event {b.head}"
            + f", from {b.parent}:{b.fork}" * (b.parent is not None)
            for b in branches
        ),
    )


def _report_bookmarks(game: "Game", as_json: bool) -> None:
    bookmarks = game.bookmarks()
    lines = [f"{bookmark.name}  {bookmark.branch}:{bookmark.seq}" for bookmark in bookmarks]
    result = {"bookmarks": [bookmark._asdict() for bookmark in bookmarks]}
    out.report(as_json, result, lines or "There are no bookmarks.")


@app.command()
def branch(
    save: o.Save, name: Name, at: o.At = None, source: o.Branch = None, as_json: o.Json = False
) -> None:
    """Start a branch at an event, and make it current."""
    with o.opened_at(save, source, at, write=True) as (game, seq):
        text = f"Started {name!r} from {game.current_branch}:{seq}. It is now current."
        game.branch(name, seq)
        out.report(as_json, game.info(), text)


@app.command()
def branches(save: o.Save, branch: o.Branch = None, as_json: o.Json = False) -> None:
    """List the branches."""
    with o.opened(save, branch) as game:
        _report_branches(game, as_json)


@app.command()
def switch(save: o.Save, name: Name, as_json: o.Json = False) -> None:
    """Make a branch current."""
    with o.opened(save, name, write=True) as game:
        game.switch(name)
        _report_branches(game, as_json)


@app.command()
def rename_branch(
    save: o.Save,
    name: Name,
    new: Annotated[str, Argument(metavar="NEW")],
    as_json: o.Json = False,
) -> None:
    """Give a branch another name."""
    with o.opened(save, write=True) as game:
        game.rename_branch(name, new)
        _report_branches(game, as_json)


@app.command()
def delete_branch(save: o.Save, name: Name, as_json: o.Json = False) -> None:
    """Delete a branch, and the events that no other branch has."""
    with o.opened(save, write=True) as game:
        game.delete_branch(name)
        _report_branches(game, as_json)


@app.command()
def bookmark(
    save: o.Save, name: Name, at: o.At = None, branch: o.Branch = None, as_json: o.Json = False
) -> None:
    """Name an event. The name then works wherever --at does."""
    with o.opened_at(save, branch, at, write=True) as (game, seq):
        game.bookmark(name, seq)
        _report_bookmarks(game, as_json)


@app.command()
def bookmarks(save: o.Save, branch: o.Branch = None, as_json: o.Json = False) -> None:
    """List the bookmarks."""
    with o.opened(save, branch) as game:
        _report_bookmarks(game, as_json)


@app.command()
def delete_bookmark(save: o.Save, name: Name, as_json: o.Json = False) -> None:
    """Delete a bookmark. Its event stays."""
    with o.opened(save, write=True) as game:
        game.delete_bookmark(name)
        _report_bookmarks(game, as_json)


@app.command()
def what_if(
    save: o.Save,
    name: Annotated[str, Argument(metavar="NAME", help="For the new branch.")],
    pack: o.PackOption = None,
    at: Annotated[str, Option("--at", metavar="N", help="Keep the events up to here.")] = "0",
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Run a branch again under today's rules or an edited pack, and show where the two part."""
    with (
        o.opened_at(save, branch, at, write=True) as (game, seq),
        out.watched("Playing") as progress,
    ):
        result, source = game.what_if(name, pack, seq, progress), game.current_branch
    parted, outcome = result.first_divergence, result.first_other_outcome
    lines = [f"Ran {out.counted(result.commands, 'command')} of {source!r} again, into {name!r}."]
    if parted is None:
        lines.append("The two never part.")
    else:
        lines.append(f"They part at event {parted.seq}: {parted.message}")
        if outcome and outcome is not parted:
            lines.append(f"An outcome first differs at event {outcome.seq}: {outcome.message}")
        lines.append("At the end:" if result.changes else "They end in the same world.")
        lines += out.changes_text(result.changes)
    out.report(
        as_json,
        {
            "branch": name,
            "commands": result.commands,
            "first_divergence": out.divergence_json(parted),
            "first_other_outcome": out.divergence_json(outcome),
            "changes": out.changes_json(result.changes),
        },
        lines,
    )
