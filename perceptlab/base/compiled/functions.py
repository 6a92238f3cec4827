"""Exponentials on vectors, and random indices, for use inside kernels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import helper
from perceptlab.base.compiled.simd import fma, larger, scale_by_low_bits, smaller

_ROUNDER = 1.5 * 2**23  # Adding this to a float32 leaves its nearest integer in the low bits.
_LOG2_E = 1.4426950408889634
_LARGEST_POWER = 40
# Chebyshev interpolant of 2**x on [-1/2, 1/2], good to 1e-7.
_C0, _C1, _C2, _C3, _C4, _C5 = (
    np.polynomial.Chebyshev.interpolate(np.exp2, 5, domain=[-0.5, 0.5])
    .convert(kind=np.polynomial.Polynomial)
    .coef.round(12)
)


@helper
def exp(x: Any, factor: float) -> Any:
    """exp(factor * x), held within 2**-40 and 2**40 so that nothing overflows or goes denormal."""
    power_of_two = x * (factor * _LOG2_E)
    power_of_two = smaller(_LARGEST_POWER, larger(-_LARGEST_POWER, power_of_two))
    rounded = power_of_two + _ROUNDER
    fraction = power_of_two - (rounded - _ROUNDER)

    # The polynomial is summed in pairs of terms, which the processor can work on side by side.
    square = fraction * fraction
    high_terms = fma(_C5, fraction, _C4)
    middle_terms = fma(_C3, fraction, _C2)
    low_terms = fma(_C1, fraction, _C0)
    series = fma(fma(high_terms, square, middle_terms), square, low_terms)
    return scale_by_low_bits(series, rounded)


@helper
def logistic(x: Any) -> Any:
    return 1 / (1 + exp(x, -1.0))


@helper
def tanh(x: Any) -> Any:
    return 2 / (1 + exp(x, -2.0)) - 1


@helper
def random_below(states: NDArray[np.uint64], stream: int, count: int) -> int:
    """Advance the SplitMix64 stream `states[stream]`, and draw an index below `count`."""
    states[stream] += np.uint64(0x9E3779B97F4A7C15)
    bits = states[stream]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    # The top 32 bits are a fraction of 2**32, so scaling them needs no division.
    fraction = bits >> np.uint64(32)
    index = (fraction * np.uint64(count)) >> np.uint64(32)
    return int(np.int64(index))
