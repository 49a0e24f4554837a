"""Test a pack with hypothesis and pytest. Needs the extra `testing`.

Names are imported on first use, since pytest loads the plugin in this package on every run.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

_HOMES = {
    "DEEP": "everwhen.testing.profiles",
    "QUICK": "everwhen.testing.profiles",
    "Fault": "replay.fuzz.faults",
    "GameMachine": "everwhen.testing.machine",
    "commands": "everwhen.testing.strategies",
    "illegal_commands": "everwhen.testing.strategies",
    "legal_commands": "everwhen.testing.strategies",
    "slicings": "everwhen.testing.strategies",
    "worlds": "everwhen.testing.strategies",
}
__all__ = [
    "DEEP",
    "QUICK",
    "Fault",
    "GameMachine",
    "commands",
    "illegal_commands",
    "legal_commands",
    "slicings",
    "worlds",
]

if TYPE_CHECKING:
    from everwhen.testing.machine import GameMachine
    from everwhen.testing.profiles import DEEP, QUICK
    from everwhen.testing.strategies import (
        commands,
        illegal_commands,
        legal_commands,
        slicings,
        worlds,
    )
    from replay.fuzz.faults import Fault
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'everwhen.testing' has no attribute {name!r}")
        if find_spec("hypothesis") is None:
            raise ImportError("This needs the extra `testing`: pip install hypothesis")
        return getattr(import_module(_HOMES[name]), name)
