"""What can go wrong with a save file."""

from pathlib import Path

from domain.errors import EverwhenError


class SaveError(EverwhenError):
    """A save cannot be made, opened or used as asked."""


class SaveLocked(SaveError):
    """Another writer has the save open."""


class NewerSave(SaveError):
    """It was made by a later version of Everwhen."""


class WriteFailed(SaveError):
    """The disk refused a write. All that was acknowledged before it is kept."""


class DamagedSave(SaveError):
    """Part of the file is not what was written. `seq` is the first event known to be affected."""

    def __init__(self, path: Path, what: str, seq: int | None = None) -> None:
        super().__init__(path, what, seq)
        self.path = path
        self.what = what
        self.seq = seq

    def __str__(self) -> str:
        return (
            f"{self.path} is damaged: {self.what}. The file is unchanged. "
            "`everwhen recover` copies what is intact to a new one."
        )
