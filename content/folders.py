"""Writing a new folder whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.errors import EverwhenError


@contextmanager
def new_folder(out: Path) -> Iterator[Path]:
    """A scratch folder, which becomes `out` if the block ends well."""

    def require_absent() -> None:
        if os.path.lexists(out):
            raise EverwhenError(f"{out} already exists, so nothing was written.")

    require_absent()
    try:
        # In the nearest folder that exists, so that a failure leaves no new one.
        near = next(folder for folder in out.absolute().parents if os.path.lexists(folder))
        with TemporaryDirectory(dir=near, prefix=".everwhen-") as scratch:
            yield (pack := Path(scratch) / "pack")
            require_absent()
            out.parent.mkdir(parents=True, exist_ok=True)
            pack.rename(out)
    except OSError as error:
        raise EverwhenError(f"{out} cannot be written: {error.strerror or error}.") from error
