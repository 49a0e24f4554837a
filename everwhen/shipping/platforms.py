"""The platforms that a game is built for."""

import sys
from typing import NamedTuple


class Platform(NamedTuple):
    name: str
    tags: tuple[str, ...]
    """Of the wheels that it can run. Panda3D tells the system by the first."""
    markers: dict[str, str]
    """What a requirement's conditions see there."""
    archive: str
    log: str | None
    """Where output goes, on a system that shows none. Panda3D fills in the $ names."""

    @property
    def wheel_folder(self) -> str:
        return f"{self.tags[0]}-{sys.implementation.cache_tag}"


def _markers(sys_platform: str, system: str, os_name: str, machine: str) -> dict[str, str]:
    return {
        "sys_platform": sys_platform,
        "platform_system": system,
        "os_name": os_name,
        "platform_machine": machine,
    }


PLATFORMS = {
    platform.name: platform
    for platform in (
        Platform(
            "linux",
            ("manylinux2014_x86_64", *(f"manylinux_2_{n}_x86_64" for n in range(17, 29))),
            _markers("linux", "Linux", "posix", "x86_64"),
            ".tar.gz",
            None,
        ),
        Platform(
            "windows",
            ("win_amd64",),
            _markers("win32", "Windows", "nt", "AMD64"),
            ".zip",
            "$USER_APPDATA/everwhen/{name}.log",
        ),
        # Apple silicon refuses native code that has been changed since it was signed, as freezing
        # changes it. A tag below 11 keeps to the Intel build, which runs there under Rosetta.
        Platform(
            "macos",
            ("macosx_10_15_x86_64",),
            _markers("darwin", "Darwin", "posix", "x86_64"),
            ".zip",
            "$HOME/Library/Logs/{name}.log",
        ),
    )
}
