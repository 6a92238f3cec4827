"""FEBAM: a bidirectional associative memory that extracts features. Each lane is one start."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import helper, kernel
from perceptlab.base.compiled.functions import random_below
from perceptlab.base.compiled.layout import LANES, WIDE, Matrix, matrix, padded, zeros
from perceptlab.base.compiled.simd import (
    fill,
    fma,
    larger,
    load,
    scalar,
    smaller,
    store,
    store_transposed,
)
from perceptlab.models.cost.patches import Floats

_STARTS = 16  # Side by side: two registers, so that neither waits on its own last result.
_AHEAD = 16  # Trials whose patches are drawn at once, so that their trips to memory overlap.


@helper
def _transmit(a: Any, delta: float) -> Any:
    # Clip first: beyond |a| = 3.32 the cubic would flip the sign.
    clipped = smaller(1, larger(-1, a))
    return clipped * fma(clipped * clipped, -delta, 1 + delta)


# All variables lie in one row of `state`, each with a lane for each start. At such fixed places
# the compiler can tell them apart, and keeps them in registers.
@helper
def _get(state: Matrix, variable: int) -> Any:
    return load(state, 0, variable * _STARTS, _STARTS)


@helper
def _put(state: Matrix, variable: int, value: Any) -> None:
    store(state, 0, variable * _STARTS, value)


@helper
def _layer(
    state: Matrix, weights: int, x: int, y: int, inputs: int, outputs: int, delta: float
) -> None:
    """y = f(weights x), where each of the three is the first of its variables."""
    for i in range(outputs):
        net = fill(0, _STARTS)
        for k in range(inputs):
            net = fma(_get(state, weights + i * inputs + k), _get(state, x + k), net)
        _put(state, y + i, _transmit(net, delta))


@helper
def _hebb(
    state: Matrix, weights: int, x: Any, y: Any, inputs: int, outputs: int, eta: float
) -> None:
    """weights += eta (y[0] - y[1]) (x[0] + x[1])ᵀ"""
    for i in range(outputs):
        miss = (_get(state, y[0] + i) - _get(state, y[1] + i)) * eta
        for k in range(inputs):
            both, weight = _get(state, x[0] + k) + _get(state, x[1] + k), weights + i * inputs + k
            _put(state, weight, fma(miss, both, _get(state, weight)))


@cache
def _learner(dimensions: int, features: int) -> Any:
    """The training kernel, compiled for these sizes so that its short loops unroll."""
    sizes = [0, dimensions * features, dimensions * features, dimensions, features, dimensions]
    w, v, x0, y0, x1, y1 = np.cumsum(sizes).tolist()
    blocks = padded(dimensions) // LANES

    def learn(
        patches: Matrix,
        streams: NDArray[np.uint64],
        trials: int,
        eta: float,
        delta: float,
        state: Matrix,
        picked: Matrix,
        drawn: Matrix,
    ) -> None:
        for done in range(0, trials, _AHEAD):
            ahead = min(_AHEAD, trials - done)
            for trial in range(ahead):
                for lane in range(_STARTS):
                    index = random_below(streams, lane, len(patches))
                    for block in range(blocks):
                        values = load(patches, index, block * LANES, LANES)
                        store(picked, trial * blocks + block, lane * LANES, values)
            for trial in range(ahead):
                for block in range(blocks):
                    for lane in range(0, _STARTS, LANES):
                        square = load(picked, trial * blocks + block, lane * LANES, 64)
                        store_transposed(drawn, block * LANES, lane, square)
                for d in range(dimensions):
                    _put(state, x0 + d, load(drawn, d, 0, _STARTS))
                _layer(state, w, x0, y0, dimensions, features, delta)
                _layer(state, v, y0, x1, features, dimensions, delta)
                _layer(state, w, x1, y1, dimensions, features, delta)
                _hebb(state, v, (y0, y1), (x0, x1), features, dimensions, eta)
                _hebb(state, w, (x0, x1), (y0, y1), dimensions, features, eta)

    return kernel(learn, dimensions, features)


@kernel
def _apply(weights: Matrix, x: Matrix, y: Matrix, delta: float) -> None:
    for k in range(0, x.shape[1], WIDE):
        for row in range(len(y)):
            net = fill(0, WIDE)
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
    patches, learn = matrix(white.T), _learner(dimensions, features)
    weights = np.hstack([w.reshape(len(w), -1), v.reshape(len(v), -1)])
    scratch = (
        zeros(_AHEAD * padded(dimensions) // LANES, _STARTS * LANES),
        zeros(padded(dimensions), _STARTS),
    )
    for first in range(0, len(w), _STARTS):
        group = weights[first : first + _STARTS]
        state = zeros(weights.shape[1] + 2 * (features + dimensions), _STARTS)
        state[: group.shape[1], : len(group)] = group.T
        learn(
            patches,
            np.resize(states[first:], _STARTS),
            trials,
            eta,
            delta,
            state.reshape(1, -1),
            *scratch,
        )
        group[:] = state[: group.shape[1], : len(group)].T
    learnt_w, learnt_v = np.hsplit(weights, 2)
    return learnt_w.reshape(w.shape), learnt_v.reshape(v.shape)


class Recaller:
    """Gives x1 = f(V f(W x0)) for every patch of one image, under one start after another."""

    def __init__(self, white: NDArray[Any], features: int, delta: float) -> None:
        self._count, self._delta = white.shape[1], delta
        self._x0, self._x1 = matrix(white, WIDE), matrix(white, WIDE)
        self._y0 = zeros(features, self._count, WIDE)

    def __call__(self, w: Floats, v: Floats) -> Matrix:
        _apply(w.astype(np.float32, order="C"), self._x0, self._y0, self._delta)
        _apply(v.astype(np.float32, order="C"), self._y0, self._x1, self._delta)
        return self._x1[:, : self._count]
