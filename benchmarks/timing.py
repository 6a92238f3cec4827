"""Time a piece of work, and print the rows of the benchmarks' tables."""

import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np


class Timed(NamedTuple):
    seconds: float
    result: Any


def best_of(work: Callable[[], object], repeats: int = 3) -> Timed:
    """The shortest time after one run to warm up, with the result of the last run."""
    result = work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return Timed(min(times), result)


def compare(
    work: str, count: float, unit: str, ours: Timed, peers: Mapping[str, Timed], tolerance: float
) -> None:
    """Print our rate beside each peer's, and stop if a peer's result differs from ours."""
    for name, peer in peers.items():
        # Nine in ten, because a few ICA starts never converge, and then rounding decides.
        gap = np.quantile(np.abs(np.asarray(peer.result) - ours.result), 0.9)
        if np.isnan(gap) or gap >= tolerance:
            raise SystemExit(f"{work}: {name} differs from perceptlab by {gap:.2g}.")
        rates = f"{count / ours.seconds:,.0f} | {name} | {count / peer.seconds:,.0f}"
        ratio = peer.seconds / ours.seconds
        print(f"| {work} ({unit}/s) | {rates} | {ratio:.1f}x |", flush=True)


def show(what: str, result: str) -> None:
    print(f"| {what} | {result} |", flush=True)
