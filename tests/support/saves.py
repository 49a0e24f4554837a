"""Making saves, tampering with them, and running the CLI on them."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import everwhen
from domain.cells import RULES_VERSION
from domain.reduce import first_world, reduce
from events.commands import parse_command
from replay.bot import Bot
from storage.schema import REVISION
from tests.support.packs import PROVING_GROUND

KEPT_SAVES = Path(__file__).parents[1] / "data" / "saves"
NEWEST_SAVE = KEPT_SAVES / f"format-{REVISION}-rules-{RULES_VERSION}.everwhen"
NEWEST_GAME = NEWEST_SAVE.with_name(f"game-{NEWEST_SAVE.name}")
EVERWHEN = [sys.executable, "-m", "everwhen"]
TICK = {"type": "advance", "ms": 40}


def cli(*args, stdin=None, status=0, **options):
    done = subprocess.run(
        [*EVERWHEN, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def cli_json(*args, **options):
    (value,) = cli_lines(*args, **options)
    return value


def cli_lines(*args, **options):
    return [json.loads(line) for line in cli(*args, "--json", **options).stdout.splitlines()]


def script(*commands):
    return "".join(json.dumps(command) + "\n" for command in commands)


def bot_commands(game, count, seed=1):
    return islice(Bot(lambda: (game.content, game.world), seed).commands(), count)


@contextmanager
def small_chapters():
    """Keyframes every dozen events or so, in tries several pages deep."""
    with (
        patch("storage.writer.CHAPTER_BYTES", 1500),
        patch("storage.writer._LONGEST_CHAPTER_BYTES", 1500),
        patch("storage.pages._LEAF_BYTES", 400),
    ):
        yield


def play(game, count):
    """The oldest kept save's commands, so that no test depends on the bot's taste."""
    oldest = min(KEPT_SAVES.glob("*.everwhen"))
    with everwhen.open(oldest, True, game.current_branch) as kept, game.batch():
        for event in kept.events(game.seq + 1, game.seq + count):
            game.execute(event.command)


def record_branches(path):
    """main has 600 events; side forks from it at 200, and twig from side at 300. main is current.

    Gives each branch's world after every event, as the reducer alone makes it.
    """
    with small_chapters(), everwhen.new(path, PROVING_GROUND, seed=1) as game:
        game.execute(TICK | {"requestId": "first"})
        play(game, 599)
        game.branch("side", 200)
        play(game, 250)
        game.branch("twig", 300)
        play(game, 100)
        game.bookmark("leaf", 350)
        game.switch("main")
        game.bookmark("early", 50)
        worlds = {}
        for branch in game.branches():
            run = worlds[branch.name] = [first_world(game.content, 1)]
            for event in game.events(1, branch=branch.name):
                run.append(reduce(game.content, run[-1], parse_command(event.command)).world)
        return {name: [dict(world) for world in run] for name, run in worlds.items()}


def record_the_game(path):
    """The shipped game on three branches: in the town, living off the land, and in a fight."""
    outside = [
        {"type": "skip"},
        {"type": "closeDialogue"},
        {"type": "teleport", "sceneId": "square", "x": 101, "y": 77},
    ]
    woodcraft = [
        {"type": "give", "item": "campfire"},
        {"type": "work", "x": 102, "y": 77},
        {"type": "advance", "ms": 9000},
        {"type": "build", "block": "campfire", "x": 102, "y": 77},
        {"type": "drop", "from": "bag", "slot": 0},
        {"type": "infect", "ailment": "common-cold"},
        {"type": "takePart", "actor": "pip"},
        {"type": "jump"},
    ]
    fight = [
        {"type": "learn", "skill": "cold-comfort"},
        {"type": "assignSkill", "slot": 1, "skill": "cold-comfort"},
        {"type": "spawn", "monster": "hound", "count": 3},
        {"type": "useSkill", "slot": 1},
    ]
    with everwhen.new(path, seed=1, season="winter", template="forest") as game:
        game.bot(150)
        for name, commands in (("wilds", woodcraft), ("fight", fight)):
            game.branch(name, 2, "main")
            for command in (*outside, *commands):
                assert game.execute(command).ok, (command, game.event().error)
            game.bot(150)


def hashes(game, branch=None):
    return [event.hash for event in game.events(branch=branch)]


def tamper(path, *statements):
    """Change a closed save behind Everwhen's back."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("DROP TRIGGER IF EXISTS events_never_change")
        for statement in statements:
            db.execute(statement)


def query(path, statement):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
        return db.execute(statement).fetchall()


def files_in(folder):
    return sorted(path.name for path in folder.iterdir())
