"""Everything that `import everwhen` offers."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from content.problems import PackError, Problem, Report
from content.sources import DEFAULT_PACK, check_pack, read_pack
from domain.errors import EverwhenError
from domain.world import Fact
from events.commands import CommandError
from events.event import Event
from everwhen.game import Game
from everwhen.maps import import_map
from replay.blame import Blame, Sample
from replay.diff import CellChange
from replay.divergence import Divergence
from replay.fuzz.results import EVENTS, RUNS, Failure, FuzzReport
from replay.history import Bookmark, Branch, NotFound
from replay.moment import Moment
from replay.portable import BadReplay, Imported
from replay.portable import import_replay as _import_replay
from replay.progress import Progress, unwatched
from replay.recover import Recovery
from replay.recover import recover as _recover
from replay.timeline import PathLike
from replay.tip import UpdateRefused
from replay.verify import Verdict
from replay.what_if import WhatIf
from storage.errors import DamagedSave, SaveError, SaveLocked, WriteFailed

if TYPE_CHECKING:
    from content.spells.diablo.importing import SpellImport
    from replay.spell_trial import SpellReport

__all__ = [
    "BadReplay",
    "Blame",
    "Bookmark",
    "Branch",
    "CellChange",
    "CommandError",
    "DamagedSave",
    "Divergence",
    "Event",
    "EverwhenError",
    "Fact",
    "Failure",
    "FuzzReport",
    "Game",
    "Imported",
    "Moment",
    "NotFound",
    "PackError",
    "Problem",
    "Recovery",
    "Report",
    "Sample",
    "SaveError",
    "SaveLocked",
    "UpdateRefused",
    "Verdict",
    "WhatIf",
    "WriteFailed",
    "check",
    "fuzz",
    "import_map",
    "import_replay",
    "import_spells",
    "init",
    "new",
    "open",
    "recover",
    "spell",
]


def new(
    save: PathLike,
    pack: PathLike = DEFAULT_PACK,
    seed: int = 0,
    *,
    season: str | None = None,
    template: str | None = None,
) -> Game:
    """Start a save from a pack folder or a shipped pack. An existing file is never replaced.

    A template of land and a season are set by the first events.
    """
    return Game.begin(save, read_pack(pack), seed, season, template)


def open(save: PathLike, readonly: bool = False, branch: str | None = None) -> Game:
    """Open a save. It can have one writer at a time, and any number of readers."""
    return Game(save, readonly=readonly, branch=branch)


def init(folder: PathLike, wilds: bool = False) -> list[Path]:
    """Write a small working pack, and list its files. An existing file is never replaced.

    With `wilds`, it has land, a body, weather, fights and a spell in place of a village.
    """
    from content.scaffold import init_pack

    return init_pack(Path(folder), wilds)


def check(pack: PathLike) -> Report:
    """Every fault in a pack, as a list. Its `warnings` are of what can never happen in play."""
    return check_pack(pack)


def fuzz(
    pack: PathLike = DEFAULT_PACK,
    *,
    runs: int = RUNS,
    seed: int = 0,
    events: int = EVENTS,
    workers: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    progress: Progress = unwatched,
) -> FuzzReport:
    """Let bots look for faults in `runs` games of `events` events each, and shrink what they find.

    The work is done by local processes, or by the Dask cluster at `scheduler`, with the same
    result. Each failure is written to the folder `out` as a replay, if that is given.
    """
    from replay.fuzz.campaign import fuzz

    folder = None if out is None else Path(out)
    return fuzz(read_pack(pack), runs, seed, events, workers, scheduler, folder, progress)


def import_replay(file: PathLike, save: PathLike, progress: Progress = unwatched) -> Imported:
    """Play a file from `Game.export` into a new save, and compare the hashes."""
    return _import_replay(Path(file), Path(save), progress)


def import_spells(tables: PathLike, out: PathLike, encoding: str | None = None) -> "SpellImport":
    """Make a new arena pack from Diablo II's tables. Rows that cannot be imported are listed."""
    from content.spells.diablo.importing import import_spells

    return import_spells(Path(tables), Path(out), encoding)


def spell(
    pack: PathLike,
    name: str,
    level: int = 1,
    others: Mapping[str, int] | None = None,
    progress: Progress = unwatched,
) -> "SpellReport":
    """Cast a spell once in an empty arena. `others` are levels in other spells, for synergies."""
    from content.spells.diablo.importing import why_left_out
    from replay.spell_trial import Uncastable, try_spell

    try:
        return try_spell(read_pack(pack).content.spellbook, name, level, others or {}, progress)
    except Uncastable:
        if cause := why_left_out(pack, name):
            raise Uncastable(f"{name} was left out of the import. {cause}.") from None
        raise


def recover(
    save: PathLike, out: PathLike, pack: PathLike | None = None, progress: Progress = unwatched
) -> Recovery:
    """Copy all that is intact into a new save. `pack` stands in for a damaged copy of itself."""
    return _recover(Path(save), Path(out), None if pack is None else read_pack(pack), progress)
