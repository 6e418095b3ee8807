"""Split large arrays into cache-sized blocks, and map over them on two threads."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

BLOCK_SIZE = 65_536  # rows whose temporary arrays fit in the processor's cache
MIN_PARALLEL_ROWS = 100_000  # below this, starting a thread costs more than it saves


def split_into_blocks(length: int) -> list[slice]:
    """Partition ``range(length)`` into slices of at most `BLOCK_SIZE` rows."""
    if length <= BLOCK_SIZE:
        return [slice(0, length)]
    count = 2 * math.ceil(length / (2 * BLOCK_SIZE))  # even, to balance two threads
    return [slice(length * i // count, length * (i + 1) // count) for i in range(count)]


def map_parallel(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    row_count: int = MIN_PARALLEL_ROWS,
) -> list[Result]:
    """Return ``list(map(function, items))``, on two threads if `row_count` is large.

    NumPy releases the GIL while it sorts and searches, so both threads run at once.
    The worker thread is joined before returning, which keeps ``fork`` safe.
    """
    if row_count < MIN_PARALLEL_ROWS or len(items) < 2:
        return list(map(function, items))

    from threading import Thread

    midpoint = len(items) // 2
    worker_results, worker_errors = list[Any](), list[BaseException]()

    def map_second_half() -> None:
        try:
            worker_results.extend(map(function, items[midpoint:]))
        except BaseException as error:  # re-raised below, in the calling thread
            worker_errors.append(error)

    worker = Thread(target=map_second_half)
    try:
        worker.start()
    except RuntimeError:  # Pyodide has no threads
        return list(map(function, items))
    try:
        results = list(map(function, items[:midpoint]))
    finally:
        worker.join()
    if worker_errors:
        raise worker_errors[0]
    return results + worker_results
