"""A new pack for an author to start from."""

import os
from collections.abc import Mapping
from contextlib import suppress
from importlib import resources
from pathlib import Path

from content.schemas import schema_files
from domain.errors import EverwhenError


def init_pack(folder: Path, wilds: bool = False) -> list[Path]:
    """Write a starter pack, its test and the schemas, and list them."""
    starter = Path(str(resources.files("content") / ("starter_wilds" if wilds else "starter")))
    files = {
        path.relative_to(starter).as_posix().removesuffix(".in"): path.read_bytes()
        for path in sorted(starter.rglob("*.*"))
    }
    files |= {f"schemas/{name}": data for name, data in schema_files().items()}
    return write_new(folder, files)


def write_new(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """All of the files or none, and never over one that is there."""
    written: list[Path] = []
    if taken := next((folder / name for name in files if os.path.lexists(folder / name)), None):
        raise EverwhenError(f"{taken} already exists, so nothing was written.")
    try:
        for name, data in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(data)
    except OSError as error:
        for done in written:
            with suppress(OSError):
                done.unlink()
        raise EverwhenError(f"{path} cannot be written: {error.strerror}.") from error
    return written
