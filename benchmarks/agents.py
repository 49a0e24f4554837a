"""Steps a second of the Gymnasium environment, recording, beside `crafter`."""

import time
from functools import partial
from pathlib import Path

import crafter
import numpy as np

from benchmarks.measuring import Table, duration, fresh, mean_time, side_by_side, verdict
from domain.commands import CloseDialogue, Skip, Teleport
from everwhen.agent import Env

_STEPS = 2000


def _peer() -> float:
    """Seconds a step. Its resets, which take a second or more each, are left out."""
    env, random, spent = crafter.Env(seed=0), np.random.default_rng(0), 0.0
    env.reset()
    for action in random.integers(env.action_space.n, size=_STEPS):
        began = time.perf_counter()
        done = env.step(action)[2]
        spent += time.perf_counter() - began
        if done:
            env.reset()
    return spent / _STEPS


def _wander(env: Env, steps: int) -> float:
    """Likewise."""
    random, spent, start = np.random.default_rng(0), 0.0, env.clone()
    for _ in range(steps):
        action = random.choice(np.flatnonzero(env.action_masks()))
        began = time.perf_counter()
        over = env.step(action)[2]
        spent += time.perf_counter() - began
        if over:
            env.restore(start)
    return spent / steps


def _ours(save: Path, outside: bool) -> float:
    with Env(save=fresh(save)) as env:
        env.reset(seed=0)
        game = env.game
        if outside:
            for command in (Skip(), CloseDialogue()):
                game.execute(command)
            any(game.execute(Teleport("square", -60, y)).ok for y in range(50))
            env.restore(env.clone()._replace(world=game.world))
        return _wander(env, _STEPS)


def _going_back(save: Path, steps: int) -> float:
    with Env(save=fresh(save)) as env:
        env.reset(seed=0)
        _wander(env, steps)

        def there_and_back(_: object) -> None:
            state = env.clone()
            env.step(0)
            env.restore(state)

        return mean_time(there_and_back, range(steps // 10))


def measure(folder: Path) -> Table:
    ours = {"in the town": False, "in the wilderness": True}
    contenders = {name: partial(_ours, folder / "run", outside) for name, outside in ours.items()}
    times = side_by_side({"crafter": _peer, **contenders}, 3)
    rows = [("`crafter`", f"{1 / times['crafter']:,.0f} steps a second", "")]
    for name in ours:
        ratio = times["crafter"] / times[name]
        result = f"{1 / times[name]:,.0f} steps a second ({ratio:.2f}×)"
        rows.append((f"Everwhen, {name}", result, verdict("2×", ratio >= 2)))
    short, long = (_going_back(folder / "run", steps) for steps in (1000, 20_000))
    rows += [
        ("Clone, step and restore: 100 times, after 1,000 steps", duration(short), ""),
        ("2,000 times, after 20,000", duration(long), verdict("the same", long < 1.5 * short)),
    ]
    return Table("Beside crafter", ("Measure", "Result", "Target"), list(rows))
