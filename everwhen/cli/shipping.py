"""The command that builds stand-alone games."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from domain.errors import EverwhenError
from everwhen.cli import options as o
from everwhen.cli.output import note, report

app = Typer()


@app.command()
def dist(
    pack: Annotated[str | None, Argument(metavar="[PACK]", help=o.PACK_HELP)] = None,
    out: Annotated[
        Path, Option("--out", metavar="DIR", help="For the archives and SHA256SUMS.")
    ] = Path("dist"),
    platforms: Annotated[
        list[str] | None,
        Option("--platform", metavar="P", help="linux, windows or macos. Default: all three."),
    ] = None,
    name: Annotated[
        str | None,
        Option(
            "--name", metavar="NAME", help="Of the program and its saves. Default: the folder's."
        ),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Build stand-alone games of a pack, which need no Python."""
    if lacking := [x for x in ("packaging", "pip", "setuptools") if not find_spec(x)]:
        raise EverwhenError(f"Building needs the extra `dist`: pip install {' '.join(lacking)}")
    from content.sources import DEFAULT_PACK
    from everwhen.shipping.archives import SUMS
    from everwhen.shipping.building import build_games
    from everwhen.shipping.platforms import PLATFORMS

    for one in platforms or ():
        if one not in PLATFORMS:
            known = ", ".join(PLATFORMS)
            raise BadParameter(f"{one!r} is not one of {known}.", param_hint="--platform")
    chosen = [PLATFORMS[one] for one in dict.fromkeys(platforms or PLATFORMS)]
    built = build_games(DEFAULT_PACK if pack is None else pack, out, chosen, name, note)
    lines = [f"Wrote {game.archive}, {game.bytes / 1e6:.1f} MB." for game in built]
    value = {"games": [game._asdict() for game in built], "checksums": out / SUMS}
    report(as_json, value, [*lines, f"Their checksums are in {out / SUMS}."])
