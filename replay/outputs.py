"""Writing a picture, film, table or replay: whole or not at all, and never over a save."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.errors import EverwhenError
from storage.errors import WriteFailed

_SQLITE = b"SQLite format 3\0"


def suffix_of(path: Path, *allowed: str) -> str:
    suffix = path.suffix.lower()
    if suffix not in allowed:
        raise EverwhenError(f"{path} must end in {' or '.join(allowed)}.")
    return suffix


@contextmanager
def writing(path: Path, source: Path | None = None, kind: bytes = b"") -> Iterator[Path]:
    """A scratch path that replaces `path` if the block ends well.

    A file that is there already must start with `kind`. `source` is a save that is open here:
    reading it beside SQLite would drop SQLite's locks.
    """
    try:
        if path.exists():
            if not path.is_file() or (source and path.samefile(source)):
                raise _in_the_way(path)
            with path.open("rb") as file:
                start = file.read(max(len(_SQLITE), len(kind)))
            if start and (start.startswith(_SQLITE) or not start.startswith(kind)):
                raise _in_the_way(path)
        with TemporaryDirectory(dir=path.parent, prefix=".everwhen-") as folder:
            scratch = Path(folder) / path.name
            yield scratch
            os.replace(scratch, path)
    except OSError as error:
        raise WriteFailed(f"{path} cannot be written: {error.strerror or error}.") from error


def _in_the_way(path: Path) -> EverwhenError:
    return EverwhenError(
        f"{path} is a save, or not of the kind being written, and is left as it is."
    )
