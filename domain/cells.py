"""The type of every cell, by the part of its key before the first slash.

A new field needs a default, which never changes: it is left out of the stored bytes.
"""

from domain.clock.cells import Clock, Seed, Time
from domain.space.cells import Actor, Roster, Route, Steering
from domain.story.cells import Dialogue, Greeted, Progress, Var
from domain.things.cells import Clues, Inventory

RULES_VERSION = 1
"""Raise this whenever the same commands would give other cells, facts or refusals."""

CELL_TYPES: dict[str, type] = {
    "actor": Actor,
    "clock": Clock,
    "clues": Clues,
    "dialogue": Dialogue,
    "greeted": Greeted,
    "inventory": Inventory,
    "roamers": Roster,
    "route": Route,
    "seed": Seed,
    "steering": Steering,
    "task": Progress,
    "time": Time,
    "var": Var,
    "walkers": Roster,
}
