"""A tour with no display: play, seek, branch, verify, and write pictures."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any

from content.sources import read_pack
from domain.errors import EverwhenError
from everwhen.game import Game

_EVENTS = 3000
_BRANCH_EVENTS = 400


def run_demo(folder: Path, tell: Callable[[str], None]) -> dict[str, Any]:
    """Files of an earlier run are left alone: this one takes the next free name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise EverwhenError(f"The folder {folder} cannot be made: {error.strerror}.") from error
    names = ("demo" if n == 1 else f"demo-{n}" for n in count(1))
    name = next(name for name in names if not any(folder.glob(f"{name}.*")))
    save, pictures = folder / f"{name}.everwhen", list[Path]()

    with Game.create(save, read_pack(), seed=1) as game:

        def shoot(label: str, at: int | None) -> None:
            pictures.append(folder / f"{name}.{label}.png")
            game.shot(pictures[-1], at)
            tell(f"        drew {pictures[-1]}")

        began = perf_counter()
        game.bot(_EVENTS, seed=1)
        minutes = game.event().time_ms / 60_000
        tell(
            f"Play    A bot played {game.content.title}: {_EVENTS:,} events, {minutes:.0f} minutes "
            f"of game, saved in {perf_counter() - began:.2f} s."
        )
        talk = next(game.log(facts=["interaction.started"]))
        game.forget()
        began = perf_counter()
        moment = game.at(talk.seq)
        tell(
            f"Seek    Back to event {talk.seq}, the first conversation, in "
            f"{(perf_counter() - began) * 1000:.1f} ms. Its hash is {moment.hash}."
        )
        shoot("start", next(game.log(facts=["movement.completed"])).seq)
        shoot("talk", talk.seq)

        game.branch("another-way", talk.seq)
        game.bot(_BRANCH_EVENTS, seed=2)
        changes = game.diff(f"main:{game.seq}", game.seq)
        tell(
            f"Branch  Another bot played on from there. By event {game.seq}, {len(changes)} cells "
            "differ from main, which is kept whole."
        )
        shoot("branch", None)

        verdict = game.verify()
        found = verdict.first_divergence or "all the same."
        tell(f"Verify  Ran {verdict.checked:,} commands again: {found}")
    tell(f"\nTry: everwhen info {save}\n     everwhen blame {save} clock --field balance")
    return {"ok": verdict.ok, "save": save, "pictures": pictures, "checked": verdict.checked}
