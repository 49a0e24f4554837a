"""The arguments and options that several commands share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, BadParameter, Option

if TYPE_CHECKING:
    from everwhen.game import Game

Save = Annotated[Path, Argument(metavar="SAVE", help="The save file.", readable=False)]
Branch = Annotated[
    str | None, Option("--branch", metavar="NAME", help="Use this branch, not the current one.")
]
At = Annotated[
    str | None,
    Option("--at", metavar="N", help="An event: N, BRANCH:N or a bookmark. Default: the last."),
]
First = Annotated[int, Option("--from", metavar="N", min=0, help="The first event.")]
Last = Annotated[int | None, Option("--to", metavar="N", min=0, help="The last event.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Seed = Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same run.")]
PACK_HELP = "A pack's folder, or the name of a shipped pack."
PackOption = Annotated[str | None, Option("--pack", metavar="PACK", help=PACK_HELP)]
MovedPack = Annotated[
    str | None,
    Option("--pack", metavar="PACK", help="Where its models and textures are, if they have moved."),
]
PackArgument = Annotated[str, Argument(metavar="PACK", help=PACK_HELP)]
Size = Annotated[str, Option("--size", metavar="WxH", help="In pixels.")]
Hud = Annotated[bool, Option("--hud/--no-hud", help="Draw the panels and labels.")]
Workers = Annotated[
    int | None,
    Option("--workers", metavar="N", min=1, max=256, help="Processes. Default: one a core."),
]
Condition = Annotated[
    str,
    Argument(
        metavar="CONDITION",
        help='JSON, such as {"var": "met", "equals": true} or '
        '{"cell": "clock", "field": "balance", "below": 3600}.',
    ),
]


Quality = Annotated[
    Literal["low", "medium", "high"] | None,
    Option("--quality", help="Default: chosen for the hardware. A window remembers it."),
]
_LANGUAGES = "en, zh, ja or one of the pack's."
Language = Annotated[str, Option("--language", metavar="L", help=f"Of the text: {_LANGUAGES}")]
WindowLanguage = Annotated[
    str | None, Option("--language", metavar="L", help=f"{_LANGUAGES} Default: the last one used.")
]


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text)
    if not found:
        raise BadParameter(f"{text!r} is not a size like 1280x720.", param_hint="--size")
    return int(found[1]), int(found[2])


def opened(save: Path, branch: str | None = None, *, write: bool = False) -> "Game":
    from everwhen.game import Game

    return Game(save, readonly=not write, branch=branch)


@contextmanager
def opened_at(
    save: Path, branch: str | None, at: str | None, *, write: bool = False
) -> "Iterator[tuple[Game, int]]":
    """A save, turned to the branch that `--at` means, and the event's seq."""
    with opened(save, branch, write=write) as game:
        line, seq = game.address(at)
        game.look_at(line.name)
        yield game, seq
