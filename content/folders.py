"""Writing a new folder whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.errors import EverwhenError


@contextmanager
def new_folder(out: Path) -> Iterator[Path]:
    """A scratch folder, which becomes `out` if the block ends well. That may exist, if empty."""

    def require_free(scratch: str = "") -> None:
        if os.path.lexists(out) and not (out.is_dir() and set(os.listdir(out)) <= {scratch}):
            raise EverwhenError(f"{out} already exists, so nothing was written.")

    try:
        require_free()
        # In the nearest folder that exists, so that a failure leaves no new one.
        near = next(folder for folder in (out, *out.absolute().parents) if os.path.lexists(folder))
        with TemporaryDirectory(dir=near, prefix=".everwhen-") as scratch:
            yield (pack := Path(scratch) / "pack")
            require_free(Path(scratch).name)
            if out.is_dir():
                # It may be a shell's own folder, so it is kept. With no manifest it is no pack yet.
                for path in sorted(pack.iterdir(), key=lambda path: path.name == "manifest.json"):
                    path.rename(out / path.name)
            else:
                out.parent.mkdir(parents=True, exist_ok=True)
                pack.rename(out)
    except OSError as error:
        raise EverwhenError(f"{out} cannot be written: {error.strerror or error}.") from error
