"""A tour with no display: play, seek, fight, rewind and fight better, verify, and draw it."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any

from content.sources import read_pack
from domain.climate.commands import SetSeason
from domain.combat.cells import body_key
from domain.combat.commands import AssignSkill, Learn, Spawn, UseSkill
from domain.combat.roster import monsters_near
from domain.commands import Advance, CloseDialogue, Command, SetTime, SetWeather, Skip, Teleport
from domain.errors import EverwhenError
from domain.space.angles import bearing, length
from domain.space.cells import PLAYER
from everwhen.game import Game
from render.shot import Camera
from replay.outputs import writing

_SIZE = (960, 540)
_EVENTS = 200
_X, _Y = 101, 77
"""A meadow outside the town."""
_FOES = (("hound", 3, 5, -5), ("bailiff", 1, -3, -6), ("tick", 4, 1, -7))
_BEAT_MS = 200
_BEATS = 35
_SPELLS = {0: "hard-winter", 4: "escapement"}
"""By the beat on which each is cast."""


def run_demo(folder: Path, tell: Callable[[str], None]) -> dict[str, Any]:
    """Files of an earlier run are left alone: this one takes the next free name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise EverwhenError(f"The folder {folder} cannot be made: {error.strerror}.") from error
    names = ("demo" if n == 1 else f"demo-{n}" for n in count(1))
    name = next(name for name in names if not any(folder.glob(f"{name}.*")))
    save, pictures = folder / f"{name}.everwhen", list[Path]()

    with Game.create(save, read_pack(), seed=2) as game:
        views = {"town": _play(game, tell), **_fight_twice(game, tell)}
        verdict = game.verify(workers=1)
        found = verdict.first_divergence or "all the same."
        tell(f"Verify  Ran {verdict.checked:,} commands again: {found}")
        with Camera(game, _SIZE, quality="medium") as camera:
            for label, (branch, seq) in views.items():
                pictures.append(folder / f"{name}.{label}.png")
                with writing(pictures[-1]) as scratch:
                    camera.shoot(game.at(f"{branch}:{seq}").cursor, branch).save(scratch, "PNG")
                tell(f"Draw    {pictures[-1]}")
    tell(f"\nTry: everwhen replay {save}\n     everwhen blame {save} clock --field balance")
    return {"ok": verdict.ok, "save": save, "pictures": pictures, "checked": verdict.checked}


def _play(game: Game, tell: Callable[[str], None]) -> tuple[str, int]:
    began = perf_counter()
    game.bot(_EVENTS, seed=1)
    tell(
        f"Play    A bot played {game.content.title}: {_EVENTS:,} events, "
        f"{game.event().time_ms // 1000} s of game, in {perf_counter() - began:.2f} s."
    )
    talk = next(game.log(facts=["interaction.started"]))
    game.forget()
    began = perf_counter()
    moment = game.at(talk.seq)
    tell(
        f"Seek    Back to event {talk.seq}, the first conversation, in "
        f"{(perf_counter() - began) * 1000:.1f} ms. Its hash is {moment.hash}."
    )
    return "main", talk.seq


def _fight_twice(game: Game, tell: Callable[[str], None]) -> dict[str, tuple[str, int]]:
    game.branch("ambush", 0)
    start = _ambush(game)
    for _ in range(_BEATS):
        game.execute(Advance(_BEAT_MS))
    bites = [event.seq for event in game.log(first=start, facts=["hit.taken"])]
    tell(f"Fight   Ambushed in the wilds, our hero stood still: {_score(game, start)}.")

    end = game.seq
    game.branch("forewarned", start)
    for beat in range(_BEATS):
        if beat in _SPELLS:
            _cast(game, _SPELLS[beat])
        game.execute(Advance(_BEAT_MS))
    hits = [event.seq for event in game.log(first=start, facts=["hit.landed"])]
    tell(f"Rewind  Back at event {start}, they cast spells instead: {_score(game, start)}.")
    changes = game.diff(f"ambush:{end}", game.seq)
    tell(f"Branch  Both fights are kept. At their ends, {len(changes)} cells differ.")
    return {"ambush": ("ambush", bites[-1]), "forewarned": ("forewarned", hits[:2][-1])}


def _ambush(game: Game) -> int:
    """Console commands set the scene. Gives the last of them."""
    commands: list[Command] = [Skip(), CloseDialogue(), SetSeason("autumn"), SetTime("17:20")]
    commands += [SetWeather("clear"), Teleport("square", _X, _Y), Advance(3000)]
    commands += [Learn(spell, 8) for spell in _SPELLS.values()]
    commands += [Spawn(kind, number, None, _X + x, _Y + y) for kind, number, x, y in _FOES]
    for command in commands:
        game.execute(command)
    return game.seq


def _cast(game: Game, spell: str) -> None:
    """At the nearest monster."""
    cells = game.at().cells
    bodies = (cells[body_key(id_)] for id_ in monsters_near(cells))
    foes = [(body.x - cells[PLAYER].x, body.y - cells[PLAYER].y) for body in bodies]
    game.execute(AssignSkill(1, spell))
    game.execute(UseSkill(1, bearing(*min(foes, key=lambda foe: length(*foe)))))


def _score(game: Game, start: int) -> str:
    facts = [fact.event for event in game.log(first=start) for fact in event.facts]
    return f"{facts.count('hit.taken')} blows taken, {facts.count('monster.killed')} monsters slain"
