"""From a pack to an archive for each platform."""

import json
import os
import plistlib
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from content.pack import load_sources
from content.sources import find_pack
from domain.errors import EverwhenError
from everwhen.shipping import cargo
from everwhen.shipping.archives import add_checksum, pack_up
from everwhen.shipping.platforms import Platform
from everwhen.shipping.wheels import wheels_for

_TAKEN = r"data|licences|pack-folders|con|prn|aux|nul|com\d|lpt\d"
_NAME = re.compile(rf"(?!({_TAKEN})$)[a-z0-9][a-z0-9_-]{{0,59}}")
"""Good as a file's name on every system, and not one of the game's own folders."""
_MOST_SHOWN = 20
_KEEP_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**30)}
"""The freezer copies all its output for each module, and glibc would map fresh pages each time."""


class Built(NamedTuple):
    platform: str
    archive: Path
    bytes: int
    sha256: str


def build_games(
    pack: str,
    out: Path,
    platforms: Iterable[Platform],
    name: str | None,
    tell: Callable[[str], None],
) -> list[Built]:
    """The pack, the name, the fonts and every wheel are in hand before anything is built."""
    files = cargo.pack_files(pack)
    content = load_sources(pack, files).content
    name = _checked(name, find_pack(pack))
    if unknown := cargo.without_glyphs(content):
        tell(f"warning: players need a font of their own for {unknown[:_MOST_SHOWN]}")
    source, data = cargo.engine()
    data |= {f"content/packs/{name}/{path}": value for path, value in files.items()}
    data |= {f"render/fonts/{path.name}": path.read_bytes() for path in cargo.fonts().values()}
    plugins, wheels = cargo.plugins(files), []
    for platform in platforms:
        tell(f"Gathering wheels for {platform.name}")
        wheels.append((platform, wheels_for(platform)))
    out.mkdir(parents=True, exist_ok=True)

    built = []
    for platform, libraries in wheels:
        tell(f"Building {name} for {platform.name}")
        with TemporaryDirectory(prefix="everwhen-") as scratch:
            game = home = _frozen(Path(scratch), name, platform, source, libraries, plugins)
            if platform.name == "macos":
                home = _describe_app(game / f"{name}.app", content.title) / "Resources"
            if platform.name == "linux":
                _unlink_sqlite(game)
            _write(home / "data", data | cargo.library_files(libraries))
            _write(home / "licences", cargo.licences())
            archive = out / f"{name}-{platform.name}{platform.archive}"
            pack_up(game, archive)
        built.append(Built(platform.name, archive, archive.stat().st_size, add_checksum(archive)))
    return built


def _checked(name: str | None, folder: Path) -> str:
    if name is None:
        name = re.sub(r"[ .]+", "-", folder.resolve().name.lower())
    if not _NAME.fullmatch(name):
        raise EverwhenError(
            f"A game cannot be called {name!r}. Give --name up to 60 small letters, digits, "
            "hyphens and underscores, and not a word that names a device or a folder of the game."
        )
    return name


def _write(folder: Path, files: cargo.Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _frozen(
    scratch: Path,
    name: str,
    platform: Platform,
    source: cargo.Files,
    wheels: list[Path],
    plugins: list[str],
) -> Path:
    """A folder called `name`, with the program and its libraries."""
    launcher = (resources.files(__package__) / "launcher.py").read_bytes()
    _write(scratch / "source", source | {"launcher.py": launcher})
    job = {
        "name": name,
        "platform": platform.tags[0],
        "source": str(scratch / "source"),
        "wheels": list(map(str, wheels)),
        "plugins": plugins,
        "include": cargo.modules(source, wheels),
        "exclude": cargo.UNWANTED,
        "log": platform.log and platform.log.format(name=name),
    }
    done = subprocess.run(
        [sys.executable, "-P", "-m", "render.freezer"],
        input=json.dumps(job).encode(),
        capture_output=True,
        cwd=scratch,
        env=os.environ | _KEEP_MEMORY,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()[-_MOST_SHOWN:]
        raise EverwhenError("\n  ".join([f"The {platform.name} game cannot be built:", *said]))
    (scratch / "game").mkdir()
    return (scratch / "build" / platform.tags[0]).rename(scratch / "game" / name)


def _unlink_sqlite(game: Path) -> None:
    """Panda3D's wheel has no SQLite, and its module asks for one by a name that only developers'
    machines have. It asks for the C library instead, and the launcher loads the system's SQLite.
    """
    wrong = b"libsqlite3.so\0"
    for module in game.glob("_sqlite3*.so"):
        harmless = b"libc.so.6".ljust(len(wrong), b"\0")
        module.write_bytes(module.read_bytes().replace(wrong, harmless))


def _describe_app(app: Path, title: str) -> Path:
    """Fill in what `build_apps` leaves blank. Gives the bundle's Contents."""
    file = app / "Contents" / "Info.plist"
    names = {"CFBundleName": title, "CFBundleDisplayName": title}
    names["CFBundleIdentifier"] = f"everwhen.{app.stem.replace('_', '-')}"
    file.write_bytes(plistlib.dumps(plistlib.loads(file.read_bytes()) | names))
    return file.parent
