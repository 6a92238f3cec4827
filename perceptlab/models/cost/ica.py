"""FastICA by deflation with tanh, which stops after the features that are wanted."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import helper, kernel
from perceptlab.base.compiled.functions import tanh
from perceptlab.base.compiled.layout import LANES, WIDE, Matrix, matrix, zeros
from perceptlab.base.compiled.simd import add_products, fill, fma, load, scalar, store, total
from perceptlab.models.cost.patches import Floats

_GAUSSIAN_LOG_COSH = 0.374567207491438  # The mean for a standard normal variable.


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
def _fixed_point(white: Matrix, count: int, w: Floats, new: Floats, work: Matrix) -> None:
    """new = mean(x tanh(w·x)) - mean(1 - tanh²(w·x)) w. The padding adds nothing to either."""
    for d in range(len(w)):
        store(work, d, 0, fill(0, LANES))
        work[d, LANES] = w[d]
    squares = fill(0, LANES)
    for k in range(0, white.shape[1], WIDE):
        source = fill(0, WIDE)
        for d in range(len(w)):
            source = fma(load(white, d, k, WIDE), scalar(work, d, LANES), source)
        bent = tanh(source)
        squares = add_products(bent, bent, squares)
        for d in range(len(w)):
            store(work, d, 0, add_products(load(white, d, k, WIDE), bent, load(work, d, 0, LANES)))
    for d in range(len(w)):
        new[d] = (total(load(work, d, 0, LANES)) - (count - total(squares)) * w[d]) / count


@kernel
def _deflate(
    white: Matrix,
    count: int,
    unmixing: Floats,
    iterations: int,
    tolerance: float,
    new: Floats,
    work: Matrix,
) -> bool:
    converged = True
    for feature in range(len(unmixing)):
        w, settled = unmixing[feature], False
        _normalise(w)
        for _ in range(iterations):
            _fixed_point(white, count, w, new, work)
            for earlier in range(feature):
                overlap = _dot(new, unmixing[earlier])
                for d in range(len(w)):
                    new[d] -= overlap * unmixing[earlier, d]
            _normalise(new)
            settled = abs(abs(_dot(new, w)) - 1) < tolerance
            for d in range(len(w)):
                w[d] = new[d]
            if settled:
                break
        converged &= settled
    return converged


def fit(
    white: NDArray[Any], starts: Floats, iterations: int, tolerance: float
) -> tuple[Floats, list[bool]]:
    """Unmixing matrices from `starts` (start x feature x dimension), and which converged."""
    data, unmixing = matrix(white, WIDE), starts.copy()
    scratch = np.zeros(len(white)), zeros(len(white), 2 * LANES)
    count = white.shape[1]
    return unmixing, [_deflate(data, count, w, iterations, tolerance, *scratch) for w in unmixing]


def most_non_gaussian(white: NDArray[Any], unmixing: Floats, count: int) -> Floats:
    """The `count` rows that are furthest from Gaussian by FastICA's own measure, log cosh."""
    size = np.abs(unmixing.astype(np.float32) @ white)
    log_cosh = (size + np.log(1 + np.exp(-2 * size))).mean(axis=1, dtype=np.float64) - math.log(2)
    return unmixing[np.argsort(-np.abs(log_cosh - _GAUSSIAN_LOG_COSH), kind="stable")[:count]]
