"""Importing a Metin2 map, with its models decoded on every core."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from content.metin2 import DEFAULT_ENCODING
from domain.errors import EverwhenError
from replay.progress import Progress, unwatched
from replay.timeline import PathLike

if TYPE_CHECKING:
    from content.metin2.report import MapReport


def import_map(
    folder: PathLike,
    out: PathLike,
    assets: PathLike | Sequence[PathLike] = (),
    *,
    encoding: str = DEFAULT_ENCODING,
    cache: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = unwatched,
) -> "MapReport":
    """Turn an unpacked Metin2 map into a pack in the new folder `out`.

    Of the folders of `assets`, a later one overrides an earlier. With none, the client's folders
    beside the map are used.
    """
    from content.metin2 import importing

    if workers is not None and workers < 1:
        raise EverwhenError("There must be at least 1 worker.")
    is_one = isinstance(assets, str) or not isinstance(assets, Sequence)
    roots = [Path(root) for root in ([assets] if is_one else assets)]  # type: ignore[union-attr, arg-type]
    kept, spread = None if cache is None else Path(cache), partial(_spread, workers)
    return importing.import_map(Path(folder), Path(out), roots, encoding, kept, spread, progress)


def _spread(
    workers: int | None, function: Callable[[Any], Any], jobs: Sequence[Any]
) -> Iterator[Any]:
    from replay.workers import all_cores, in_order, local_workers

    count = min(workers or all_cores(), len(jobs)) if len(jobs) > 1 else 1
    if count == 1:
        yield from map(function, jobs)
        return
    with local_workers(count) as executor:
        yield from in_order(executor, function, jobs, ahead=4 * count)
