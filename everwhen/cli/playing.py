"""Commands that start a game or add to one."""

import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from domain.errors import EverwhenError
from everwhen.cli import options as o
from everwhen.cli.output import counted, note, report, say, say_event, watched

if TYPE_CHECKING:
    from everwhen.game import Game
    from render.front.home import Home
    from replay.beginning import Wishes

app = Typer()

_LONGEST_LINE = 2**20
_Size = Annotated[
    str | None, Option("--size", metavar="WxH", help="In pixels. Default: as in the options.")
]
_Season = Annotated[
    str | None, Option("--season", metavar="NAME", help="spring, summer, autumn or winter.")
]
_Template = Annotated[
    str | None, Option("--template", metavar="ID", help="One of the pack's kinds of land.")
]


def _create(
    save: Path, pack: str | None, seed: int, season: str | None = None, template: str | None = None
) -> "Game":
    from content.sources import DEFAULT_PACK, read_pack
    from everwhen.game import Game

    return Game.begin(
        save, read_pack(DEFAULT_PACK if pack is None else pack), seed, season, template
    )


def _home(pack: str | None, wishes: "Wishes | None" = None) -> "Home":
    """Each pack has a folder of saves, in the platform's folder for a user's data."""
    from platformdirs import user_data_path
    from xxhash import xxh32_hexdigest

    from content.sources import DEFAULT_PACK, find_pack, read_pack, shipped_packs
    from everwhen.game import Game
    from render.front.home import Home
    from replay.library import Library

    folder = find_pack(DEFAULT_PACK if pack is None else pack).resolve()
    name, read = folder.name, read_pack(folder)
    if folder not in (shipped.resolve() for shipped in shipped_packs().values()):
        name += "-" + xxh32_hexdigest(os.fsencode(folder))
    if wishes:
        wishes.world(read.content)
    library = Library(user_data_path("everwhen", appauthor=False) / name)
    return Home(read, folder, library, Game.begin, wishes)


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def _window(size: str | None, quality: o.Quality, language: o.WindowLanguage) -> Any:
    if not has_display():
        raise EverwhenError(
            "There is no display to open a window on. `everwhen demo`, `shot` and `film` need none."
        )
    from render.film import check_size
    from render.window import run_window

    pixels = None if size is None else check_size(o.parse_size(size))
    return partial(run_window, size=pixels, quality=quality, language=language)


@app.command()
def play(
    save: Annotated[
        Path | None, Argument(metavar="[SAVE]", help="With none, the main menu opens.")
    ] = None,
    pack: o.PackOption = None,
    seed: Annotated[int | None, Option("--seed", metavar="N", help="For a new game.")] = None,
    season: _Season = None,
    template: _Template = None,
    branch: o.Branch = None,
    size: _Size = None,
    quality: o.Quality = None,
    language: o.WindowLanguage = None,
) -> None:
    """Open the game. It continues SAVE if that exists, and takes in edits to the pack."""
    from content.sources import DEFAULT_PACK, find_pack
    from replay.beginning import Wishes

    window = _window(size, quality, language)
    wished = (seed, season, template) != (None, None, None)
    if save is None:
        if branch is not None:
            raise EverwhenError("--branch needs a SAVE.")
        wishes = Wishes(seed or 0, season, template) if wished else None
        window(None, home=partial(_home, pack, wishes))
        return
    continuing = os.path.lexists(save)
    pack_known = pack is not None or not continuing
    folder = find_pack(DEFAULT_PACK if pack is None else pack) if pack_known else None
    with (
        o.opened(save, branch, write=True)
        if continuing
        else _create(save, pack, seed or 0, season, template) as game
    ):
        note(f"{'Continuing' if continuing else 'Saving to'} {save}")
        if continuing and wished:
            note("A save keeps its own seed, season and land. Name a new file to start afresh.")
        if branch is not None:
            game.switch(branch)
        if pack is not None:
            game.find_assets(pack)
        window(game, home=partial(_home, pack), watch=folder)


@app.command()
def replay(
    save: o.Save,
    at: o.At = None,
    pack: o.MovedPack = None,
    branch: o.Branch = None,
    size: _Size = None,
    quality: o.Quality = None,
    language: o.WindowLanguage = None,
) -> None:
    """Open the viewer, read-only. It follows a save that is being played."""
    with o.opened_at(save, branch, at) as (game, seq):
        if pack is not None:
            game.find_assets(pack)
        _window(size, quality, language)(game, at=None if at is None else seq)


@app.command()
def demo(
    out: Annotated[
        Path, Option("--out", metavar="DIR", help="For the save and the pictures.")
    ] = Path("everwhen-demo"),
    as_json: o.Json = False,
) -> None:
    """With no display: play, seek, branch, verify, and write pictures."""
    from everwhen.demo import run_demo

    result = run_demo(out, (lambda _: None) if as_json else say)
    report(as_json, result, ())
    if not result["ok"]:
        sys.exit(1)


@app.command()
def new(
    save: o.Save,
    pack: o.PackOption = None,
    seed: o.Seed = 0,
    season: _Season = None,
    template: _Template = None,
    as_json: o.Json = False,
) -> None:
    """Start a save. An existing file is never replaced."""
    with _create(save, pack, seed, season, template) as game:
        report(as_json, game.info(), f"Started a new game in {save}.")


def script_lines(script: str) -> Iterator[tuple[str, str]]:
    name = "stdin" if script == "-" else script
    try:
        with nullcontext(sys.stdin.buffer) if script == "-" else Path(script).open("rb") as file:
            lines = iter(partial(file.readline, _LONGEST_LINE), b"")
            for number, line in enumerate(lines, start=1):
                place = f"{name}, line {number}"
                if len(line) == _LONGEST_LINE:
                    raise EverwhenError(f"{place}: a line is at most 1 MiB long.")
                if text := line.decode("utf-8-sig").rstrip():
                    yield place, text
    except UnicodeDecodeError:
        raise EverwhenError(f"{place}: not UTF-8; save the script as UTF-8.") from None
    except OSError as error:
        raise EverwhenError(f"{name} cannot be read: {error.strerror}.") from error


@app.command()
def run(
    save: o.Save,
    script: Annotated[str, Argument(metavar="SCRIPT", help="One JSON command a line; - is stdin.")],
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Run commands, and print a line for each once it is saved."""
    from content.invalid import Invalid
    from content.json_text import parse_json
    from events.commands import CommandError

    with o.opened(save, branch, write=True) as game:
        for place, line in script_lines(script):
            try:
                event = game.execute(parse_json(line))
            except (Invalid, CommandError) as error:
                cause = str(error).replace("at line 1, ", "at ")
                raise EverwhenError(f"{place}: {cause}\nAll before it is saved.") from None
            say_event(as_json, event, flush=True)


@app.command()
def bot(
    save: o.Save,
    events: Annotated[int, Option("--events", metavar="N", min=0, help="How many to add.")],
    seed: o.Seed = 0,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Let a bot play, at a person's pace."""
    with o.opened(save, branch, write=True) as game:
        with watched("Playing") as progress:
            game.bot(events, seed, progress)
        last = game.event()
        text = f"Added {counted(events, 'event')}. The last is {last.seq}, with hash {last.hash}."
        report(as_json, game.info() | {"events": events}, text)


@app.command()
def update(
    save: o.Save, pack: o.PackArgument, branch: o.Branch = None, as_json: o.Json = False
) -> None:
    """Bring an edited pack into a save, as an event. Earlier moments keep the old one."""
    with o.opened(save, branch, write=True) as game:
        event = game.update(pack)
        text = f"{save} already plays this pack."
        if event:
            cells = counted(len(event.snapshot), "cell")
            text = f"Event {event.seq} brings the pack in, and changes {cells}."
        report(as_json, game.info() | {"updated": event is not None}, text)
