"""Timing and printing."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np


def best_of(work: Callable[[], Any], repeats: int = 3) -> tuple[float, Any]:
    """The shortest time in seconds after one run to warm up, and the result."""
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times[1:]), result


def compare(
    work: str, count: float, unit: str, ours: Any, peers: dict[str, Any], tolerance: float
) -> None:
    """Print each peer's ratio from (seconds, result) pairs."""
    for name, (seconds, result) in peers.items():
        # Nine in ten, because a few ICA starts never converge, and then rounding decides.
        gap = np.quantile(np.abs(np.asarray(result) - ours[1]), 0.9)
        if not gap < tolerance:
            raise SystemExit(f"{work}: {name} differs from perceptlab by {gap:.2g}.")
        rates = f"{count / ours[0]:,.0f} | {name} | {count / seconds:,.0f}"
        print(f"| {work} ({unit}/s) | {rates} | {seconds / ours[0]:.1f}x |", flush=True)


def show(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)
