"""A progress bar that appears only if a loop is slow."""

import sys
import time
from collections.abc import Iterator

DELAY_SECONDS = 2.0
BAR_WIDTH = 30


def iterate_with_progress(total: int) -> Iterator[int]:
    """Yield ``range(total)``, with a bar on standard error after `DELAY_SECONDS`."""
    start_time, last_percent = time.monotonic(), None
    try:
        for completed in range(1, total + 1):
            yield completed - 1
            percent = 100 * completed // total
            if (
                percent != last_percent
                and time.monotonic() - start_time >= DELAY_SECONDS
            ):
                bar = "#" * (BAR_WIDTH * completed // total)
                sys.stderr.write(f"\rResampling [{bar:<{BAR_WIDTH}}] {percent}%")
                sys.stderr.flush()
                last_percent = percent
    finally:
        if last_percent is not None:
            sys.stderr.write("\n")
