"""Everwhen: a role-playing game engine in which every moment is kept.

Names are imported on first use, so that each command of the CLI loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from everwhen.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name in ("commands", "testing"):
            return import_module(f"everwhen.{name}")
        if name not in ("api", "cli") and name in dir(api := import_module("everwhen.api")):
            return getattr(api, name)
        raise AttributeError(f"module 'everwhen' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*import_module("everwhen.api").__all__, "commands"]
