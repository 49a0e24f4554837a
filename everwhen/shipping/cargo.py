"""What a stand-alone game carries: modules to freeze, and the files that go beside them."""

import re
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatch
from importlib import metadata, resources
from pathlib import Path
from zipfile import ZipFile

from content.lines import lines, translated
from content.pack import examine
from content.problems import PackError
from content.sources import MAX_ASSET_BYTES, files_of, find_pack
from domain.content import Content
from domain.errors import EverwhenError
from render.ui.fonts import Fonts, installed

Files = dict[str, bytes]
"""By path, with / between folders."""

_ENGINE = ("everwhen", "domain", "content", "events", "storage", "replay", "render")
_MIGRATIONS = "everwhen_migrations"
_NOT_FOR_PLAYERS = re.compile(
    r"content/(packs|starter\w*)/|everwhen/(shipping|testing)/|render/freezer|.*__pycache__"
)
_LOADED_BY_NAME = (
    *("PIL.*ImagePlugin", "numpy._core.*", "numpy.random.*", "numpy.lib.*", "sqlalchemy.sql.*"),
    *("sqlalchemy.engine.*", "sqlalchemy.dialects.sqlite*", "direct.showbase.*Global"),
)
"""Modules that are imported where the freezer, which reads `import` statements, cannot see."""
UNWANTED = (
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingtk", "PIL._webp", "zstandard._cffi"),
    *("numpy.f2py", "numpy.testing", "numpy.distutils", "numpy._core._multiarray_tests"),
    *("numpy._core._simd", "numpy._core._umath_tests", "numpy._core._rational_tests"),
    *("numpy._core._operand_flag_tests", "numpy._core._struct_ufunc_tests"),
    *("panda3d.egg", "panda3d.physics", "panda3d.ode", "panda3d.bullet", "panda3d.vrpn"),
    *("tkinter", "_tkinter", "curses", "readline", "unittest", "test", "pydoc_data", "distutils"),
    *("ssl", "_ssl", "_hashlib", "sqlalchemy.orm", "sqlalchemy.testing", "pydantic.v1"),
)
"""Imported somewhere, by code that no game runs."""
_LIBRARY_FILES = ("*.dist-info/*", "trimesh/resources/*")
_FONTS = ("dejavusans", "dejavuserif", "wqy-microhei")
_CREDITS = re.compile(r"licen[cs]e|copying|credits|notice", re.IGNORECASE)


def engine() -> tuple[Files, Files]:
    """Our source, and our other files. Alembic reads migrations as files, so they are in both."""
    files = {}
    for package in (*_ENGINE, _MIGRATIONS):
        folder = Path(str(resources.files(package)))
        for path in folder.rglob("*"):
            name = f"{package}/{path.relative_to(folder).as_posix()}"
            if path.is_file() and not _NOT_FOR_PLAYERS.match(name):
                files[name] = path.read_bytes()
    source = {name: data for name, data in files.items() if name.endswith(".py")}
    others = {k: v for k, v in files.items() if k not in source or k.startswith(_MIGRATIONS)}
    return source, others


def modules(source: Files, wheels: Iterable[Path]) -> list[str]:
    """All of ours, so that no lazy import can be missed."""
    theirs = (
        module
        for wheel in wheels
        for module in _modules_among(_listing(wheel))
        if ".tests" not in module and any(fnmatch(module, p) for p in _LOADED_BY_NAME)
    )
    ours = _modules_among(name for name in source if not name.startswith(_MIGRATIONS))
    return sorted({_MIGRATIONS, *ours, *theirs} - set(UNWANTED))


def _listing(wheel: Path) -> list[str]:
    with ZipFile(wheel) as archive:
        return archive.namelist()


def _modules_among(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        if found := re.fullmatch(r"([\w/]+)(\.[\w-]+)?\.(py|pyd|so)", path):
            yield found[1].removesuffix("/__init__").replace("/", ".")


def plugins(pack: Files) -> list[str]:
    """Panda3D's. It decodes OGG and WAV by itself, and MP3 only with FFmpeg, which is large."""
    has_mp3 = any(name.endswith(".mp3") for name in pack)
    return ["pandagl", "p3openal_audio", *["p3ffmpeg"] * has_mp3]


def library_files(wheels: Iterable[Path]) -> Files:
    """Their metadata, which holds their licences, and the data that they read."""
    files = {}
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                wanted = any(fnmatch(name, pattern) for pattern in _LIBRARY_FILES)
                if wanted and not name.endswith(("/", "/RECORD")):
                    files[name] = archive.read(name)
    return files


def pack_files(pack: str) -> Files:
    """Those that checking it reads, and its credits: no drafts, tests, saves or hidden files.

    It raises `PackError` for any fault, even in an asset that a window would do without.
    """
    files: Files = {}

    def keeping(read: Callable[[str], bytes]) -> Callable[[str], bytes]:
        return lambda name: files.setdefault(name, read(name))

    read_asset = keeping(files_of(pack, MAX_ASSET_BYTES))
    if problems := examine(keeping(files_of(pack)), read_asset):
        raise PackError(pack, problems)
    for path in find_pack(pack).iterdir():
        if _CREDITS.match(path.name) and path.is_file() and not path.is_symlink():
            read_asset(path.name)
    return files


def fonts() -> dict[str, Path]:
    if lacking := [name for name in _FONTS if name not in installed()]:
        raise EverwhenError(
            "A game carries DejaVu Sans, DejaVu Serif and WenQuanYi Micro Hei, and this machine "
            f"lacks {', '.join(lacking)}. On Debian or Ubuntu: "
            "sudo apt-get install fonts-dejavu-core fonts-wqy-microhei"
        )
    return {name: installed()[name] for name in _FONTS}


def without_glyphs(content: Content) -> str:
    """The characters of a pack that the fonts carried cannot draw."""
    versions = (content, *(translated(content, language) for language in content.translations))
    characters = {char for one in versions for text in lines(one).values() for char in text}
    return "".join(sorted(Fonts(characters, fonts()).missing))


def licences() -> Files:
    """Of all that is carried and is not a wheel."""
    folder = resources.files(__package__) / "licences"
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    ours = next(path for path in metadata.files("everwhen") or () if path.name == "LICENSE")
    files["Everwhen.txt"] = ours.read_binary()
    library = Path(sysconfig.get_path("stdlib"))
    for path in (library / "LICENSE.txt", library.parent / "LICENSE.txt"):
        if path.is_file():
            files["Python.txt"] = path.read_bytes()
    return files
