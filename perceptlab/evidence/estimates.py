"""Estimates with confidence intervals. `level` is the confidence, such as 0.95."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

Array = NDArray[Any]


class Estimate(NamedTuple):
    """Three numbers, or three arrays of them where many estimates are made at once."""

    value: Any
    low: Any
    high: Any

    def columns(self, name: str, prefix: str = "") -> dict[str, float]:
        return {name: self.value, f"{prefix}low": self.low, f"{prefix}high": self.high}


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def around(value: Any, error: Any, freedom: Any, level: float) -> Estimate:
    """A t interval from a standard error."""
    reach = stdtrit(freedom, (1 + level) / 2) * error
    return Estimate(value, value - reach, value + reach)


def contrast(samples: Sequence[Array], weights: Sequence[float], level: float) -> Estimate:
    """A weighted sum of the means of independent samples, with Welch's interval.

    Each sample runs along its last axis, so that many resamples can be done at once.
    """
    terms = list(zip(samples, weights, strict=True))
    value = sum(weight * sample.mean(axis=-1) for sample, weight in terms)
    if min(sample.shape[-1] for sample in samples) < 2:
        return Estimate(value, math.nan, math.nan)
    # The floor keeps rounding from passing for a difference where nothing varies.
    parts = [(w**2 * s.var(axis=-1, ddof=1) / s.shape[-1] + 1e-20, s.shape[-1]) for s, w in terms]
    variance = sum(part for part, _ in parts)
    freedom = variance**2 / sum(part**2 / (size - 1) for part, size in parts)
    return around(value, variance**0.5, freedom, level)


def mean(sample: Array, level: float) -> Estimate:
    return contrast([sample], [1], level)


def jackknife(value: float, without_each: Array, level: float) -> Estimate:
    """An interval from how the estimate moves as each unit is left out in turn."""
    n = len(without_each)
    if n < 3:
        return Estimate(value, math.nan, math.nan)
    return around(value, math.sqrt((n - 1) * without_each.var()), n - 1, level)


def percentile(value: float, resampled: Array, level: float) -> Estimate:
    low, high = np.quantile(resampled, [(1 - level) / 2, (1 + level) / 2])
    return Estimate(float(value), float(low), float(high))


def weakest(estimates: Callable[[float], Iterable[Estimate]], level: float) -> Estimate:
    """The smallest of several quantities, given their estimates at any level of confidence.

    The low end can miss only if the true smallest one's does. The high end can miss through any
    of them, so it takes Bonferroni's correction.
    """
    if not len(each := np.array(list(estimates(level)), float)):
        return UNKNOWN
    together = np.array(list(estimates(1 - (1 - level) / len(each))), float)
    return Estimate(each[:, 0].min(), each[:, 1].min(), together[:, 2].min())
