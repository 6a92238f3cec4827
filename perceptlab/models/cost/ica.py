"""FastICA by deflation with tanh, which stops after the features that are wanted.

As usual for FastICA, x is a whitened patch and w is one row of the unmixing matrix.
"""

import math

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import helper, kernel
from perceptlab.base.compiled.functions import tanh
from perceptlab.base.compiled.layout import LANES, WIDE, Matrix, matrix, zeros
from perceptlab.base.compiled.simd import add_products, fill, fma, load, scalar, store, total
from perceptlab.models.cost.patches import Floats

_GAUSSIAN_LOG_COSH = 0.374567207491438  # The mean for a standard normal variable.

# The scratch matrix has a row for each dimension. These are the columns at which it keeps a
# vector of running sums, and w in single precision.
_SUMS = 0
_WEIGHT = LANES


@helper
def _dot(a: Floats, b: Floats) -> float:
    result = 0.0
    for i in range(len(a)):
        result += a[i] * b[i]
    return result


@helper
def _normalise(w: Floats) -> None:
    length = math.sqrt(_dot(w, w))
    for i in range(len(w)):
        w[i] /= length


@helper
def _orthogonalise(w: Floats, unmixing: Floats, rows: int) -> None:
    """Take out of w whatever lies along the first `rows` rows of `unmixing`."""
    for row in range(rows):
        overlap = _dot(w, unmixing[row])
        for d in range(len(w)):
            w[d] -= overlap * unmixing[row, d]


@helper
def _fixed_point(
    white: Matrix, patch_count: int, w: Floats, next_w: Floats, scratch: Matrix
) -> None:
    """Set next_w = mean(x tanh(w·x)) - mean(1 - tanh²(w·x)) w.

    The zeros that pad `white` add nothing to either sum.
    """
    for d in range(len(w)):
        store(scratch, d, _SUMS, fill(0, LANES))
        scratch[d, _WEIGHT] = w[d]

    squares = fill(0, LANES)
    for k in range(0, white.shape[1], WIDE):
        source = fill(0, WIDE)
        for d in range(len(w)):
            source = fma(load(white, d, k, WIDE), scalar(scratch, d, _WEIGHT), source)
        squashed = tanh(source)
        squares = add_products(squashed, squashed, squares)
        for d in range(len(w)):
            x = load(white, d, k, WIDE)
            sums = load(scratch, d, _SUMS, LANES)
            store(scratch, d, _SUMS, add_products(x, squashed, sums))

    slope_sum = patch_count - total(squares)
    for d in range(len(w)):
        product_sum = total(load(scratch, d, _SUMS, LANES))
        next_w[d] = (product_sum - slope_sum * w[d]) / patch_count


@kernel
def _deflate(
    white: Matrix,
    patch_count: int,
    unmixing: Floats,
    iterations: int,
    tolerance: float,
    next_w: Floats,
    scratch: Matrix,
) -> bool:
    """Fit the rows of `unmixing` in place, one after another. Return whether all converged."""
    all_converged = True
    for feature in range(len(unmixing)):
        w = unmixing[feature]
        _normalise(w)
        converged = False
        for _ in range(iterations):
            _fixed_point(white, patch_count, w, next_w, scratch)
            _orthogonalise(next_w, unmixing, feature)
            _normalise(next_w)
            converged = abs(abs(_dot(next_w, w)) - 1) < tolerance
            for d in range(len(w)):
                w[d] = next_w[d]
            if converged:
                break
        all_converged &= converged
    return all_converged


def fit(
    white: Floats, initial: Floats, iterations: int, tolerance: float
) -> tuple[Floats, list[bool]]:
    """Each start's unmixing matrix, and whether it converged.

    `white` is dimension x patch. `initial` and the result are start x feature x dimension.
    """
    dimensions, patch_count = white.shape
    padded_white = matrix(white, WIDE)
    next_w = np.zeros(dimensions)
    scratch = zeros(dimensions, 2 * LANES)

    unmixings = initial.copy()
    converged = []
    for unmixing in unmixings:
        converged.append(
            _deflate(padded_white, patch_count, unmixing, iterations, tolerance, next_w, scratch)
        )
    return unmixings, converged


def most_non_gaussian(white: NDArray[np.floating], unmixing: Floats, count: int) -> Floats:
    """The `count` rows that are furthest from Gaussian by FastICA's own measure, log cosh."""
    magnitudes = np.abs(unmixing.astype(np.float32) @ white)
    # This form of log(2 cosh) cannot overflow.
    log_2_cosh = magnitudes + np.log(1 + np.exp(-2 * magnitudes))
    mean_log_cosh = log_2_cosh.mean(axis=1, dtype=np.float64) - math.log(2)
    distances = np.abs(mean_log_cosh - _GAUSSIAN_LOG_COSH)
    furthest_first = np.argsort(-distances, kind="stable")
    return unmixing[furthest_first[:count]]
