"""FEBAM: a bidirectional associative memory that extracts features. Each lane is one start."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.compiled.cache import helper, kernel
from perceptlab.compiled.functions import random_below
from perceptlab.compiled.layout import LANES, Matrix, matrix, zeros
from perceptlab.compiled.simd import fill, fma, larger, load, scalar, smaller, store

Floats = NDArray[np.float64]
_WIDE = 32
_DRAWS = 64


@helper
def _transmit(a: Any, delta: float) -> Any:
    # Clip first: beyond |a| = 3.32 the cubic would flip the sign.
    clipped = smaller(1, larger(-1, a))
    return clipped * fma(clipped * clipped, -delta, 1 + delta)


@helper
def _layer(weights: Matrix, x: Matrix, at: int, y: Matrix, delta: float) -> None:
    """y = f(weights x). Row r of `weights` holds, for each input, one weight for each lane."""
    for row in range(len(y)):
        net = fill(0, LANES)
        for k in range(len(x)):
            net = fma(load(weights, row, k * LANES, net), load(x, k, at, net), net)
        store(y, row, 0, _transmit(net, delta))


@helper
def _hebb(weights: Matrix, row: int, miss: Any, first: Matrix, at: int, second: Matrix) -> None:
    for k in range(len(first)):
        both = load(first, k, at, miss) + load(second, k, 0, miss)
        store(weights, row, k * LANES, fma(miss, both, load(weights, row, k * LANES, miss)))


@kernel
def _learn(
    patches: Matrix,
    w: Matrix,
    v: Matrix,
    states: NDArray[np.uint64],
    trials: int,
    eta: float,
    delta: float,
    scratch: tuple[Matrix, Matrix, Matrix, Matrix],
) -> None:
    x0, y0, x1, y1 = scratch
    for done in range(0, trials, _DRAWS):
        # Patches are drawn ahead, so that their trips to memory overlap.
        ahead = min(_DRAWS, trials - done)
        for trial in range(ahead):
            for lane in range(len(states)):
                drawn = random_below(states, lane, len(patches))
                for d in range(len(x0)):
                    x0[np.uint64(d), np.uint64(trial * LANES + lane)] = scalar(patches, drawn, d)
        for at in range(0, ahead * LANES, LANES):
            _layer(w, x0, at, y0, delta)
            _layer(v, y0, 0, x1, delta)
            _layer(w, x1, 0, y1, delta)
            for d in range(len(x1)):
                _hebb(v, d, (load(x0, d, at, LANES) - load(x1, d, 0, LANES)) * eta, y0, 0, y1)
            for f in range(len(y1)):
                _hebb(w, f, (load(y0, f, 0, LANES) - load(y1, f, 0, LANES)) * eta, x0, at, x1)


@kernel
def _apply(weights: Matrix, x: Matrix, y: Matrix, delta: float) -> None:
    for k in range(0, x.shape[1], _WIDE):
        for row in range(len(y)):
            net = fill(0, _WIDE)
            for d in range(len(x)):
                net = fma(load(x, d, k, net), scalar(weights, row, d), net)
            store(y, row, k, _transmit(net, delta))


def fit(
    white: NDArray[Any],
    w: Floats,
    v: Floats,
    states: NDArray[np.uint64],
    trials: int,
    eta: float,
    delta: float,
) -> tuple[Floats, Floats]:
    """Train from w (start x feature x dimension) and v (start x dimension x feature).

    Each start draws its patches from its own entry of `states`.
    """
    features, dimensions = w.shape[1:]
    patches, w, v = np.ascontiguousarray(white.T, np.float32), w.copy(), v.copy()
    x1, y0, y1 = zeros(dimensions, LANES), zeros(features, LANES), zeros(features, LANES)
    scratch = zeros(dimensions, _DRAWS * LANES), y0, x1, y1
    for first in range(0, len(w), LANES):
        group = slice(first, first + LANES)
        starts = [weights[group].transpose(1, 2, 0) for weights in (w, v)]
        lanes = [matrix(s.reshape(-1, s.shape[2])).reshape(len(s), -1) for s in starts]
        _learn(patches, *lanes, states[group].copy(), trials, eta, delta, scratch)
        for start, learnt in zip(starts, lanes, strict=True):
            start[:] = learnt.reshape(len(start), -1, LANES)[:, :, : start.shape[2]]
    return w, v


class Recaller:
    """Gives x1 = f(V f(W x0)) for every patch of one image, under one start after another."""

    def __init__(self, white: NDArray[Any], features: int, delta: float) -> None:
        self._count, self._delta = white.shape[1], delta
        self._x0, self._x1 = matrix(white, _WIDE), matrix(white, _WIDE)
        self._y0 = zeros(features, self._count, _WIDE)

    def __call__(self, w: Floats, v: Floats) -> Matrix:
        _apply(w.astype(np.float32, order="C"), self._x0, self._y0, self._delta)
        _apply(v.astype(np.float32, order="C"), self._y0, self._x1, self._delta)
        return self._x1[:, : self._count]
