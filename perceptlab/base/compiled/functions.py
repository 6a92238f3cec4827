"""Exponentials on vectors, and random indices, for use inside kernels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import helper
from perceptlab.base.compiled.simd import fma, larger, scale_by_low_bits, smaller

_ROUNDER = 1.5 * 2**23  # Adding this to a float32 leaves its nearest integer in the low bits.
_LOG2_E = 1.4426950408889634
# Chebyshev interpolant of 2**x on [-1/2, 1/2], good to 1e-7.
_C0, _C1, _C2, _C3, _C4, _C5 = (
    np.polynomial.Chebyshev.interpolate(np.exp2, 5, domain=[-0.5, 0.5])
    .convert(kind=np.polynomial.Polynomial)
    .coef.round(12)
)


@helper
def exp(x: Any, factor: float) -> Any:
    """exp(factor * x), held within 2**-40 and 2**40 so that nothing overflows or goes denormal."""
    power = smaller(40, larger(-40, x * (factor * _LOG2_E)))
    rounded = power + _ROUNDER
    f = power - (rounded - _ROUNDER)
    f2 = f * f
    series = fma(fma(fma(_C5, f, _C4), f2, fma(_C3, f, _C2)), f2, fma(_C1, f, _C0))
    return scale_by_low_bits(series, rounded)


@helper
def logistic(x: Any) -> Any:
    return 1 / (1 + exp(x, -1.0))


@helper
def tanh(x: Any) -> Any:
    return 2 / (1 + exp(x, -2.0)) - 1


@helper
def random_below(states: NDArray[np.uint64], which: int, count: int) -> int:
    """Advance the SplitMix64 stream `states[which]`, and draw an index below `count`."""
    states[which] += np.uint64(0x9E3779B97F4A7C15)
    bits = states[which]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(((bits >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32)))
