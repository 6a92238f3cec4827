"""FEBAM: a bidirectional associative memory that extracts features.

The symbols are those of Giguère, Chartier, Proulx & Lina (2007). One trial with the patch x0 is

    y0 = f(W x0),  x1 = f(V y0),  y1 = f(W x1)
    W += eta (y0 - y1) (x0 + x1)ᵀ
    V += eta (x0 - x1) (y0 + y1)ᵀ

Several random starts are trained side by side, one in each lane of a vector.
"""

from collections.abc import Callable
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
_SQUARE = LANES * LANES  # The values that are transposed at once.


@helper
def _transmit(net: Any, delta: float) -> Any:
    """The transmission function f(a) = (delta + 1) a - delta a³, which saturates at ±1."""
    # Clip first: beyond |a| = 3.32 the cubic would flip the sign.
    clipped = smaller(1, larger(-1, net))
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
    """Set y = f(weights x). Each of the three is given as the place of its first variable."""
    for i in range(outputs):
        net = fill(0, _STARTS)
        for k in range(inputs):
            net = fma(_get(state, weights + i * inputs + k), _get(state, x + k), net)
        _put(state, y + i, _transmit(net, delta))


@helper
def _hebb(
    state: Matrix,
    weights: int,
    x: tuple[int, int],
    y: tuple[int, int],
    inputs: int,
    outputs: int,
    eta: float,
) -> None:
    """Add eta (y[0] - y[1]) (x[0] + x[1])ᵀ to the weights."""
    for i in range(outputs):
        step = (_get(state, y[0] + i) - _get(state, y[1] + i)) * eta
        for k in range(inputs):
            input_sum = _get(state, x[0] + k) + _get(state, x[1] + k)
            weight = weights + i * inputs + k
            _put(state, weight, fma(step, input_sum, _get(state, weight)))


@helper
def _draw_patches(
    patches: Matrix, streams: NDArray[np.uint64], trials: int, blocks: int, drawn: Matrix
) -> None:
    """Copy a random patch into `drawn` for each start in each of the next trials.

    A patch is `blocks` vectors long, and `drawn` has a row for each trial and block.
    """
    for trial in range(trials):
        for lane in range(_STARTS):
            index = random_below(streams, lane, len(patches))
            for block in range(blocks):
                values = load(patches, index, block * LANES, LANES)
                store(drawn, trial * blocks + block, lane * LANES, values)


@helper
def _transpose_trial(drawn: Matrix, trial: int, blocks: int, transposed: Matrix) -> None:
    """Lay one trial's patches out as dimension x start."""
    for block in range(blocks):
        for lane in range(0, _STARTS, LANES):
            square = load(drawn, trial * blocks + block, lane * LANES, _SQUARE)
            store_transposed(transposed, block * LANES, lane, square)


@cache
def _training_kernel(dimensions: int, features: int) -> Callable[..., None]:
    """The training kernel, compiled for these sizes so that its short loops unroll."""
    # Where each matrix and vector begins among the variables of `state`.
    w = 0
    v = w + features * dimensions
    x0 = v + dimensions * features
    y0 = x0 + dimensions
    x1 = y0 + features
    y1 = x1 + dimensions
    blocks = padded(dimensions) // LANES

    def learn(
        patches: Matrix,
        streams: NDArray[np.uint64],
        trials: int,
        eta: float,
        delta: float,
        state: Matrix,
        drawn: Matrix,
        transposed: Matrix,
    ) -> None:
        for done in range(0, trials, _AHEAD):
            ahead = min(_AHEAD, trials - done)
            _draw_patches(patches, streams, ahead, blocks, drawn)
            for trial in range(ahead):
                _transpose_trial(drawn, trial, blocks, transposed)
                for d in range(dimensions):
                    _put(state, x0 + d, load(transposed, d, 0, _STARTS))
                _layer(state, w, x0, y0, dimensions, features, delta)
                _layer(state, v, y0, x1, features, dimensions, delta)
                _layer(state, w, x1, y1, dimensions, features, delta)
                _hebb(state, v, (y0, y1), (x0, x1), features, dimensions, eta)
                _hebb(state, w, (x0, x1), (y0, y1), dimensions, features, eta)

    compiled: Callable[..., None] = kernel(learn, dimensions, features)
    return compiled


def fit(
    white: Floats,
    w: Floats,
    v: Floats,
    streams: NDArray[np.uint64],
    trials: int,
    eta: float,
    delta: float,
) -> tuple[Floats, Floats]:
    """Train on the whitened patches (dimension x patch), and return the learnt W and V.

    Training begins from `w` (start x feature x dimension) and `v` (start x dimension x feature).
    Each start draws its patches from its own random state in `streams`.
    """
    starts, features, dimensions = w.shape
    learn = _training_kernel(dimensions, features)
    patches = matrix(white.T)
    drawn = zeros(_AHEAD * padded(dimensions) // LANES, _STARTS * LANES)
    transposed = zeros(padded(dimensions), _STARTS)

    weights = np.hstack([w.reshape(starts, -1), v.reshape(starts, -1)])
    weight_count = weights.shape[1]
    activation_count = 2 * (features + dimensions)
    for first in range(0, starts, _STARTS):
        group = weights[first : first + _STARTS]
        group_streams = np.resize(streams[first:], _STARTS)
        state = zeros(weight_count + activation_count, _STARTS)
        state[:weight_count, : len(group)] = group.T
        learn(patches, group_streams, trials, eta, delta, state.reshape(1, -1), drawn, transposed)
        group[:] = state[:weight_count, : len(group)].T

    learnt_w, learnt_v = np.hsplit(weights, 2)
    return learnt_w.reshape(w.shape), learnt_v.reshape(v.shape)


@kernel
def _apply_layer(weights: Matrix, x: Matrix, y: Matrix, delta: float) -> None:
    """Set y = f(weights x), where x and y have a column for each patch."""
    for k in range(0, x.shape[1], WIDE):
        for row in range(len(y)):
            net = fill(0, WIDE)
            for d in range(len(x)):
                net = fma(load(x, d, k, net), scalar(weights, row, d), net)
            store(y, row, k, _transmit(net, delta))


class Recaller:
    """Gives x1 = f(V f(W x0)) for every patch of one image, under one start after another."""

    def __init__(self, white: Floats, features: int, delta: float) -> None:
        self._patch_count = white.shape[1]
        self._delta = delta
        self._x0 = matrix(white, WIDE)
        self._y0 = zeros(features, self._patch_count, WIDE)
        self._x1 = matrix(white, WIDE)

    def __call__(self, w: Floats, v: Floats) -> Matrix:
        """The recalled patches (dimension x patch). The next call overwrites them."""
        _apply_layer(w.astype(np.float32, order="C"), self._x0, self._y0, self._delta)
        _apply_layer(v.astype(np.float32, order="C"), self._y0, self._x1, self._delta)
        return self._x1[:, : self._patch_count]
