"""Decoding each .gr2 file once: from the cache, or else on whatever cores are offered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from content.assets.model import Model
from content.metin2.cache import ModelCache
from content.metin2.client import Client
from content.metin2.files import BadFile
from content.metin2.granny import read_granny

Spread = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
"""Like `map`. It may run the jobs in other processes."""


def decode_all(
    client: Client, paths: Iterable[Path], cache: ModelCache, spread: Spread
) -> Iterator[tuple[Path, Model | BadFile]]:
    """In no set order. One at a time, so that a whole city is never in memory."""
    report, pending = client.report, dict[str, list[Path]]()
    for path in paths:
        try:
            key = cache.key(client.read(path))
        except BadFile as fault:
            yield path, fault
            continue
        if model := cache.get(key):
            report.cache_hits += 1
            yield path, model
        else:
            pending.setdefault(key, []).append(path)
    report.cache_misses += len(pending)
    results = spread(partial(_decode, report.encoding), [alike[0] for alike in pending.values()])
    for (key, alike), result in zip(pending.items(), results, strict=True):
        if isinstance(result, Model):
            cache.put(key, result)
        yield from ((path, result) for path in alike)


def _decode(encoding: str, path: Path) -> Model | BadFile:
    try:
        return read_granny(path, encoding)
    except BadFile as fault:
        return fault
