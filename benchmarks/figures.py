"""What people and monsters cost a frame, and what building a model does."""

import statistics
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from attrs import evolve

from benchmarks.measuring import Table, duration, verdict
from content.sources import read_pack
from render.fight.frame import Combatant, Fight, You
from render.frame import Act, Figure, Frame
from render.graphics import capture, open_display
from render.stage import Stage, View
from render.stage.figures.bodies import body_of, skin_of
from render.stage.figures.looks import look_of
from render.stage.figures.sheet import studio

SIZE = (640, 360)
_FRAMES, _DRAWN = 200, 10
_YOU = You(1, 1, 1, 1, 1, 1, (), (), "", None, None, False, False, None, False)
_MONSTERS = ("tick", "hound", "toad", "wisp", "bailiff", "hulk")


def _crowd(stage_set: Frame, names: Sequence[str], count: int, ms: int) -> Frame:
    """All walk, and one in three strikes."""
    side, middle = round(count**0.5 + 0.5), stage_set.player
    left, top = middle.x - side / 2, middle.y - side / 2
    figures = (
        Figure(
            str(index), None, left + index % side, top + index // side,
            index * 40 % 360, 3, model=names[index % len(names)],
            act=None if index % 3 else Act("swing", (ms + index * 90) % 900, (400, 100, 400)),
        )
        for index in range(count)
    )  # fmt: skip
    frame = evolve(stage_set, time_ms=ms, player_here=False)
    monsters = (Combatant(one, "", "common", 0.5, 1, 0.4, True, None) for one in figures)
    if names is _MONSTERS:
        return evolve(frame, fight=Fight(tuple(monsters), (), (), _YOU))
    return evolve(frame, figures=tuple(figures))


def measure(_: Path) -> Table:
    models = read_pack().content.models
    people = [name for name in models if name not in _MONSTERS][:15]
    builds, triangles = [], []
    for name in models:
        body = body_of(look_of(Figure("", None, 0, 0, 0, 0, model=name), models))
        began = time.thread_time()
        triangles.append(len(skin_of(body, body.look.holds, fine=True).triangles))
        builds.append(time.thread_time() - began)

    base, empty = open_display(SIZE, offscreen=True), studio(models)
    with closing(Stage(base, "low")) as stage:

        def cost(names: Sequence[str], count: int, zoom: float) -> tuple[float, float]:
            costs = []
            for number in range(_FRAMES):
                frame = _crowd(empty, names, count, number * 16)
                began = time.thread_time()
                stage.show(frame, view=View(zoom=zoom))
                costs.append(time.thread_time() - began)
            capture(base)
            began = time.perf_counter()
            for _ in range(_DRAWN):
                capture(base)
            return statistics.median(costs), (time.perf_counter() - began) / _DRAWN

        bare, few, many = cost(people, 0, 0), cost(people, 15, 0.3), cost(_MONSTERS, 300, -0.8)
    base.destroy()
    rows: list[Sequence[str]] = [
        (label, duration(ours - bare[0]), f"{1 / drawing:.0f}", target)
        for label, (ours, drawing), target in (
            ("15 people in view", few, verdict("1 ms", few[0] - bare[0] < 1e-3)),
            ("300 monsters in view", many, ""),
        )
    ]
    for label, pick in (("median", statistics.median_low), ("largest", max)):
        label = f"Building a model, {label} ({pick(triangles):,} triangles)"
        rows.append((label, duration(pick(builds)), "", ""))
    head = (
        "Measure",
        "Our CPU time",
        f"Frames a second at {SIZE[0]}×{SIZE[1]}, low quality",
        "Target",
    )
    return Table("People and monsters", head, rows)
