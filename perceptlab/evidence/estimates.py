"""Estimates with confidence intervals. A `confidence` is a proportion, such as 0.95."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

Array = NDArray[Any]
Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
# One number, or an array where many estimates are made at once. Each caller knows which it has,
# so a union would only make them all say so again.
Numbers = Any

# This keeps rounding from passing for a difference where nothing varies.
_VARIANCE_FLOOR = 1e-20
_FEWEST_FOR_JACKKNIFE = 3


class Estimate(NamedTuple):
    """A value and the ends of its confidence interval."""

    value: Numbers
    low: Numbers
    high: Numbers

    def columns(self, name: str, prefix: str = "") -> dict[str, float]:
        """The three cells of a table's row: <name>, <prefix>low and <prefix>high."""
        return {name: self.value, f"{prefix}low": self.low, f"{prefix}high": self.high}


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def t_interval(
    value: Numbers, standard_error: Numbers, degrees_of_freedom: Numbers, confidence: float
) -> Estimate:
    """A t interval. With infinite degrees of freedom it is a normal one."""
    half_width = stdtrit(degrees_of_freedom, (1 + confidence) / 2) * standard_error
    return Estimate(value, value - half_width, value + half_width)


def contrast(samples: Sequence[Array], weights: Sequence[float], confidence: float) -> Estimate:
    """A weighted sum of the means of independent samples, with Welch's interval.

    Each sample runs along its last axis, so that many resamples can be done at once.
    """
    terms = list(zip(samples, weights, strict=True))
    value = sum(weight * sample.mean(axis=-1) for sample, weight in terms)
    sizes = [sample.shape[-1] for sample in samples]
    if min(sizes) < 2:
        return Estimate(value, math.nan, math.nan)

    term_variances = [
        weight**2 * sample.var(axis=-1, ddof=1) / sample.shape[-1] + _VARIANCE_FLOOR
        for sample, weight in terms
    ]
    variance = sum(term_variances)
    degrees_of_freedom = variance**2 / sum(
        term_variance**2 / (size - 1)
        for term_variance, size in zip(term_variances, sizes, strict=True)
    )
    return t_interval(value, variance**0.5, degrees_of_freedom, confidence)


def mean(sample: Array, confidence: float) -> Estimate:
    """The mean along the last axis, with its t interval."""
    return contrast([sample], [1], confidence)


def jackknife(value: float, leave_one_out: Floats, confidence: float) -> Estimate:
    """An interval from how the estimate moves as each unit is left out in turn."""
    units = len(leave_one_out)
    if units < _FEWEST_FOR_JACKKNIFE:
        return Estimate(value, math.nan, math.nan)
    standard_error = math.sqrt((units - 1) * leave_one_out.var())
    return t_interval(value, standard_error, units - 1, confidence)


def percentile(value: float, resampled: Floats, confidence: float) -> Estimate:
    """The bootstrap's percentile interval, from the value in each resample."""
    low, high = np.quantile(resampled, [(1 - confidence) / 2, (1 + confidence) / 2])
    return Estimate(float(value), float(low), float(high))


def weakest(estimates_at: Callable[[float], Iterable[Estimate]], confidence: float) -> Estimate:
    """The smallest of several quantities, given a function for their estimates at any confidence.

    The low end can miss only if the true smallest one's does. The high end can miss through any
    of them, so it takes Bonferroni's correction.
    """
    estimates = list(estimates_at(confidence))
    if not estimates:
        return UNKNOWN
    corrected_confidence = 1 - (1 - confidence) / len(estimates)
    corrected = list(estimates_at(corrected_confidence))
    values, lows, _ = np.array(estimates, float).T
    _, _, corrected_highs = np.array(corrected, float).T
    return Estimate(values.min(), lows.min(), corrected_highs.min())
