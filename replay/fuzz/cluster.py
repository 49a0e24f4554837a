"""Running the fuzzer's jobs on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress
from typing import Any

from domain.errors import EverwhenError
from replay.fuzz import witness

CONNECT_SECONDS = 3
WORKER_SECONDS = 30


@contextmanager
def cluster_workers(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many jobs it can do at once. Workers need this Everwhen installed."""
    if not address.strip():  # Dask would look for a scheduler in its own settings.
        raise EverwhenError("The scheduler's address is empty. One looks like tcp://HOST:8786.")
    try:
        import distributed
    except ImportError:
        raise EverwhenError(
            "A scheduler needs the extra `cluster`: pip install 'dask[distributed]'"
        ) from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EverwhenError(f"No Dask scheduler answers at {address!r}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise EverwhenError(f"The Dask scheduler at {address!r} has no workers.") from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except dask.KilledWorker as error:
            raise BrokenExecutor from error
        with suppress(OSError):  # A witness also ends with its worker.
            client.run(witness.stop)
