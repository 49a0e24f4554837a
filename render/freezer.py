"""Panda3D's `build_apps`, on wheels already at hand. The job is JSON, on stdin.

It has a process to itself, because it searches `sys.path` and the modules already imported.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from direct.dist.commands import build_apps
from setuptools import Distribution

_OF_THE_SYSTEM = [
    *("api-ms-win-*", "ucrtbase.dll", "bcryptprimitives.dll"),
    *("vcruntime140_1.dll", "libsqlite3.so*"),  # In no wheel, so docs/shipping.md asks for them.
]
"""Libraries that the player's system has, besides those that Panda3D knows of."""


class _Build(build_apps):  # type: ignore[misc]
    wheels: list[str]
    faults: list[str]

    def download_wheels(self, platform: str) -> list[str]:
        return self.wheels

    def warn(self, message: str) -> None:
        """Panda3D carries on without a library, and the game would then fail as it starts."""
        if "could not find" in message or "not found" in message or "Unable" in message:
            self.faults.append(message)


def freeze(job: dict[str, Any]) -> list[str]:
    """Into build/PLATFORM. Gives what went wrong."""
    build = _Build(Distribution({"name": job["name"], "py_modules": []}))
    build.wheels, build.faults = job["wheels"], []
    launcher = os.path.join(job["source"], "launcher.py")
    build.gui_apps = {job["name"]: launcher}
    build.platforms = [job["platform"]]
    build.plugins = job["plugins"]
    build.include_modules, build.exclude_modules = {"*": job["include"]}, {"*": job["exclude"]}
    build.exclude_dependencies += _OF_THE_SYSTEM
    build.log_filename = job["log"]
    build.requirements_path = launcher  # It must name a file, which is then not read.
    build.use_optimized_wheels = False
    build.prefer_discrete_gpu = True
    build.extra_prc_data = "model-cache-dir"
    build.ensure_finalized()

    # Whatever else is installed here must not get in, least of all this platform's binaries.
    library = Path(os.__file__).parent
    sys.path[:] = [job["source"], *(p for p in sys.path if library in (Path(p), Path(p).parent))]
    sys.path[:] = [p for p in sys.path if not p.endswith("-packages")]
    build.run()
    return build.faults


if __name__ == "__main__":
    sys.exit("\n".join(freeze(json.load(sys.stdin))) or None)
