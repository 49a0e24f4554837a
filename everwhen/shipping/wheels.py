"""The libraries that a player needs, as another platform's wheels."""

import subprocess
import sys
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from platformdirs import user_cache_path

from domain.errors import EverwhenError
from everwhen.shipping.platforms import Platform

_FOR_TOOLS = frozenset({"loky", "matplotlib", "rich", "watchfiles"})
"""Worker processes, charts, progress bars and watching a pack for edits."""


def needed(platform: Platform) -> dict[str, str | None]:
    """Each library's version as installed here, since that is what the author has played with.

    One that only the other platform needs has none.
    """
    versions: dict[str, str | None] = {}
    waiting = ["everwhen"]
    while waiting:
        for wanted in map(Requirement, metadata.requires(waiting.pop()) or ()):
            name, marker = canonicalize_name(wanted.name), wanted.marker
            applies = not marker or marker.evaluate(platform.markers | {"extra": ""})
            if applies and name not in versions and name not in _FOR_TOOLS:
                try:
                    versions[name] = metadata.version(name)
                    waiting.append(name)
                except metadata.PackageNotFoundError:
                    versions[name] = None
    return versions


def wheels_for(platform: Platform) -> list[Path]:
    """They are kept in the user's cache, so only the first build needs a network."""
    cache = user_cache_path("everwhen", appauthor=False) / "wheels" / platform.wheel_folder
    cache.mkdir(parents=True, exist_ok=True)
    versions = needed(platform)
    missing = [
        f"{name}=={version}" if version else name
        for name, version in versions.items()
        if not _kept(cache, name, version)
    ]
    if missing:
        _download(missing, platform, cache)
    return [_kept(cache, name, version)[-1] for name, version in versions.items()]


def _kept(cache: Path, name: str, version: str | None) -> list[Path]:
    found = ((*parse_wheel_filename(path.name)[:2], path) for path in cache.glob("*.whl"))
    return [path for n, v, path in sorted(found) if n == name and version in (None, str(v))]


def _download(requirements: list[str], platform: Platform, cache: Path) -> None:
    with TemporaryDirectory(dir=cache) as folder:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += [f"--platform={tag}" for tag in platform.tags]
        command += ["--disable-pip-version-check", "--dest", folder, *requirements]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            said = done.stderr.strip().splitlines()
            raise EverwhenError(
                f"The {platform.name} game cannot be built: pip could not get a wheel for "
                f"{platform.tags[0]}. It said:\n  " + "\n  ".join(x[:300] for x in said[-2:])
            )
        for wheel in Path(folder).iterdir():
            wheel.replace(cache / wheel.name)
