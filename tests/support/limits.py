"""Running a check in a process with little memory and time."""

import resource
import sys

import cloudpickle
import loky

MEMORY_BYTES = 512 * 2**20
CPU_SECONDS = 120


def _limit():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def within_limits(function, *arguments):
    cloudpickle.register_pickle_by_value(sys.modules[function.__module__])
    with loky.ProcessPoolExecutor(1, initializer=_limit) as executor:
        return executor.submit(function, *arguments).result()
