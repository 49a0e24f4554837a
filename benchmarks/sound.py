"""What sound costs a frame of the shipped game, and what it costs to synthesise."""

import os
import time
from contextlib import closing
from pathlib import Path
from statistics import fmean, quantiles
from unittest.mock import patch

from benchmarks.measuring import Table, duration, fresh, timed
from content.sources import read_pack
from domain import commands as do
from events.commands import parse_command
from everwhen import Game
from render.lookout import Lookout
from render.settings import Settings
from render.sound.player import Sound
from render.sound.synth import Patch, synthesise
from render.sound.synth.effects import EFFECTS
from render.ui.menus import Menus
from replay.playhead import Playhead

_FRAME_MS = 16
_FRAMES = 400


def _frames(sound: Sound, lookout: Lookout, playhead: Playhead, command: do.Command) -> str:
    """In real time, since streams are read as they play."""
    times, settings, menus = [], Settings(), Menus()
    for frame in range(_FRAMES):
        if frame % 30 == 0:
            playhead.act(command)
        playhead.tick(_FRAME_MS)
        lookout.seen(playhead.moment)
        began = time.thread_time()
        sound.tick(_FRAME_MS, settings, lookout, menus)
        times.append(time.thread_time() - began)
        time.sleep(_FRAME_MS / 1000)
    return f"{duration(fmean(times))}; 99th percentile {duration(quantiles(times, n=100)[-1])}"


def measure(folder: Path) -> Table:
    silent = {"ALSOFT_DRIVERS": "null", "XDG_CACHE_HOME": str(folder)}
    with (
        patch.dict(os.environ, silent),
        Game.create(fresh(folder / "sound.everwhen"), read_pack(), 1) as game,
        closing(Sound()) as sound,
    ):
        for command in (do.Skip(), do.CloseDialogue()):
            game.execute(command)
        playhead = Playhead(game)
        lookout = Lookout(game, playhead)
        walk = parse_command({"type": "walk", "heading": 90})
        rows = [["A frame, walking in town", _frames(sound, lookout, playhead, walk)]]
        playhead.act(parse_command({"type": "walk"}))
        playhead.act(parse_command({"type": "spawn", "monster": "tick", "count": 12}))
        attack = parse_command({"type": "attack"})
        rows.append(["A frame, fighting 12 monsters", _frames(sound, lookout, playhead, attack)])
    effects = sum(timed(synthesise, Patch("effect", name)) for name in EFFECTS)
    rows.append([f"Synthesising all {len(EFFECTS)} effects, off the frame", duration(effects)])
    rows.append(
        ["Synthesising the town's music", duration(timed(synthesise, Patch("music", "town")))]
    )
    return Table("Sound", ["Measure", "Result"], [*rows])
