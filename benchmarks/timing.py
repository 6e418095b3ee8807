"""Time rocauc against other libraries, after checking that their results agree."""

import time
import timeit
from functools import partial

import numpy as np

ROUND_DEADLINE_SECONDS = 6  # no round starts later
TABLE_HEADER = (
    "| Call | Input | rocauc, ms | × scikit-learn | × fastest peer | Sorts |\n"
    "|---|---|--:|--:|---|--:|"
)


def measure_seconds(function):
    """Return the minimum time per call, over 2 runs if slow and up to 16 if fast."""
    first_seconds = timeit.timeit(function, number=1)
    loop_count = max(1, int(0.02 / first_seconds))
    repeat_count = int(np.clip(0.5 / first_seconds, 1, 15))
    return min(
        first_seconds,
        min(timeit.repeat(function, number=loop_count, repeat=repeat_count))
        / loop_count,
    )


def measure_interleaved(functions):
    """Return each function's minimum time, over up to 5 rounds that call them in turn.

    A slow period of a shared machine then affects every function alike.
    """
    rounds, deadline = [], time.perf_counter() + ROUND_DEADLINE_SECONDS
    while len(rounds) < 5 and time.perf_counter() < deadline:
        rounds.append(list(map(measure_seconds, functions)))
    return np.min(rounds, axis=0)


def format_milliseconds(seconds):
    return f"{float(f'{1000 * seconds:.3g}'):,g}"


def format_rows(exponent):
    """Return a size such as "10⁶ rows"."""
    return f"10{'⁰¹²³⁴⁵⁶⁷⁸⁹'[exponent]} rows"


def print_comparison(
    name, input_name, scores, rocauc_function, peer_functions, tolerance=1e-9
):
    """Print one table row. "Sorts" is rocauc's time over that of ``np.sort(scores)``."""
    result = rocauc_function()
    for peer, function in peer_functions.items():
        pairs = (
            zip(result, function())
            if isinstance(result, tuple)
            else [(result, function())]
        )
        for actual, expected in pairs:
            np.testing.assert_allclose(
                actual, expected, atol=tolerance, rtol=0, err_msg=peer
            )

    rocauc_seconds, sort_seconds, *peer_seconds = measure_interleaved(
        [rocauc_function, partial(np.sort, np.ravel(scores)), *peer_functions.values()]
    )
    speedups = dict(zip(peer_functions, np.divide(peer_seconds, rocauc_seconds)))
    fastest_peer = min(speedups, key=speedups.get)
    sklearn_speedup = (
        f"{speedups['scikit-learn']:.0f}" if "scikit-learn" in speedups else ""
    )
    print(
        f"| {name} | {input_name} | {format_milliseconds(rocauc_seconds)} "
        f"| {sklearn_speedup} "
        f"| {speedups[fastest_peer]:.1f} ({fastest_peer}) "
        f"| {rocauc_seconds / sort_seconds:.1f} |",
        flush=True,
    )


def make_sample(row_count, prevalence=0.3):
    rng = np.random.default_rng(row_count)
    y = (rng.random(row_count) < prevalence).astype(np.int64)
    return y, rng.normal(size=row_count) + y
