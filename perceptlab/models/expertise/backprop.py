"""The compiled loops of the network: online backpropagation, shuffling and the forward pass.

Three things make the trainer fast, and none changes the mathematics:
- A weight's update is put off until the next image needs that weight, so one pass does both.
- A few networks take turns within each step, so the processor never waits on one of them.
- Those few fit in the first-level cache together.
Networks share no arithmetic, so a network's result never depends on its neighbours.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.cache import helper, kernel
from perceptlab.base.compiled.functions import exp, logistic, random_below
from perceptlab.base.compiled.layout import LANES, WIDE, Matrix, padded, zeros
from perceptlab.base.compiled.simd import (
    add_products,
    fill,
    fma,
    larger,
    largest,
    load,
    scalar,
    store,
    total,
    totals,
)
from perceptlab.models.expertise.settings import Network

Indices = NDArray[np.int64]

OUTPUT_LAYERS = ("logistic", "softmax", "logistic_squared", "linear")
_LOGISTIC, _SOFTMAX, _LOGISTIC_SQUARED, _LINEAR = range(4)
_PACK_FLOATS = 4700
_PACK_NETWORKS = 16
IMAGES = 5 * LANES  # That the forward pass takes at once, one in each lane.


class Weights(NamedTuple):
    """Many networks' weights, with the hidden units of all of them stacked as rows."""

    incoming: Matrix  # hidden unit x input; the last input is the bias
    outgoing: Matrix  # hidden unit x output
    output_bias: Matrix  # network x output


def lanes_for(width: int) -> int:
    """The vector length for rows of this width: a short row goes in one piece."""
    return padded(width) if width <= 48 else WIDE


@helper
def _moved(weights: Matrix, steps: Matrix, row: int, k: int, push: Any, keep: Any, on: Any) -> Any:
    """Take one step with momentum for a vector of weights, and return their new values."""
    step = fma(keep, load(steps, row, k, push), push)
    store(steps, row, k, step)
    moved = fma(on, step, load(weights, row, k, push))
    store(weights, row, k, moved)
    return moved


@helper
def _accumulate(partial: Matrix, unit: int, k: int, a: Any, b: Any) -> None:
    """Add a * b to a unit's dot product, which starts afresh at k = 0."""
    sums = load(partial, unit, 0, LANES) if k else fill(0, LANES)
    store(partial, unit, 0, add_products(a, b, sums))


@helper
def _softmax(nets: Matrix, row: int, used: Matrix) -> None:
    top = fill(-np.inf, LANES)
    for k in range(0, nets.shape[1], LANES):
        top = larger(top, fma(1 - load(used, 0, k, top), -1e30, load(nets, row, k, top)))
    sums = fill(0, LANES)
    for k in range(0, nets.shape[1], LANES):
        raised = exp(load(nets, row, k, top) - largest(top), 1.0) * load(used, 0, k, top)
        store(nets, row, k, raised)
        sums = sums + raised
    for k in range(0, nets.shape[1], LANES):
        store(nets, row, k, load(nets, row, k, top) / total(sums))


@cache
def _learner(in_width: int, out_width: int, layer: int) -> Any:
    """The training kernel, compiled for these row lengths and this output layer."""
    squashed = layer in (_LOGISTIC, _LOGISTIC_SQUARED)
    in_lanes, out_lanes = lanes_for(in_width), lanes_for(out_width)

    def learn(
        weights: tuple[Matrix, ...],
        steps: tuple[Matrix, ...],  # each weight's last change
        scratch: tuple[Matrix, ...],
        first_unit: Indices,
        packs: Indices,  # the first network of each
        used: Matrix,  # 1 for a real output, 0 for padding
        rate: np.float32,
        momentum: np.float32,
        bias: np.float32,  # the constant input, 1 or 0
        inputs: Matrix,
        targets: Matrix,
        orders: Indices,
        lengths: Indices,
    ) -> None:
        w_in, w_out, w_bias = weights
        s_in, s_out, s_bias = steps
        # `partial` has each unit's dot product before its lanes are summed. The two rows of
        # `hidden` take turns for this image and the last. `output_delta` first holds net inputs.
        partial, hidden, hidden_delta, output_delta, errors = scratch

        for pack in range(len(packs) - 1):
            start, end = packs[pack], packs[pack + 1]
            # No update is pending yet.
            for unit in range(first_unit[start], first_unit[end], LANES):
                store(hidden_delta, 0, unit, fill(0, LANES))
            for n in range(start, end):
                store(errors, n, 0, fill(0, LANES))
                for k in range(0, out_width, LANES):
                    store(output_delta, n, k, fill(0, LANES))

            # Turn t applies the update from image t - 1 and runs image t.
            t, busy = 0, True
            while busy:
                now, before = t & 1, ~t & 1
                keep, on = momentum if t else np.float32(1), np.float32(t > 0)
                busy = False

                for n in range(start, end):
                    if t > lengths[n]:
                        continue
                    image, last = orders[n, min(t, orders.shape[1] - 1)], orders[n, max(t - 1, 0)]
                    for k in range(0, in_width, in_lanes):
                        x = load(inputs, image, k, in_lanes)
                        last_x = load(inputs, last, k, in_lanes)
                        for unit in range(first_unit[n], first_unit[n + 1]):
                            push = last_x * scalar(hidden_delta, 0, unit)
                            moved = _moved(w_in, s_in, unit, k, push, keep, on)
                            _accumulate(partial, unit, k, moved, x)
                for unit in range(first_unit[start], first_unit[end], LANES):
                    store(hidden, now, unit, logistic(totals(load(partial, unit, 0, 64))))

                for n in range(start, end):
                    if t > lengths[n]:
                        continue
                    for k in range(0, out_width, out_lanes):
                        deltas = load(output_delta, n, k, out_lanes)
                        nets = _moved(w_bias, s_bias, n, k, deltas * bias, keep, on)
                        for unit in range(first_unit[n], first_unit[n + 1]):
                            push = deltas * scalar(hidden, before, unit)
                            moved = _moved(w_out, s_out, unit, k, push, keep, on)
                            nets = fma(moved, scalar(hidden, now, unit), nets)
                        store(output_delta, n, k, nets)

                for n in range(start, end):
                    if t >= lengths[n]:
                        continue
                    busy = True
                    if layer == _SOFTMAX:
                        _softmax(output_delta, n, used)
                    for k in range(0, out_width, out_lanes):
                        output = load(output_delta, n, k, out_lanes)
                        if squashed:
                            output = logistic(output)
                        miss = load(targets, orders[n, t], k, output) - output
                        miss = miss * load(used, 0, k, output)
                        store(errors, n, 0, add_products(miss, miss, load(errors, n, 0, LANES)))
                        if layer == _LOGISTIC_SQUARED:
                            miss = miss * output * (1 - output)
                        store(output_delta, n, k, miss * (2 * rate if layer == _LINEAR else rate))

                for n in range(start, end):
                    if t >= lengths[n]:
                        continue
                    for k in range(0, out_width, out_lanes):
                        deltas = load(output_delta, n, k, out_lanes)
                        for unit in range(first_unit[n], first_unit[n + 1]):
                            _accumulate(partial, unit, k, load(w_out, unit, k, deltas), deltas)
                for unit in range(first_unit[start], first_unit[end], LANES):
                    active = load(hidden, now, unit, LANES)
                    blame = totals(load(partial, unit, 0, 64))
                    store(hidden_delta, 0, unit, blame * (active * (1 - active)))
                t += 1

    return kernel(learn, in_width, out_width, layer)


class Trainer:
    """Holds what the kernel needs between epochs, so that a call costs almost nothing."""

    def __init__(
        self, weights: Weights, first_unit: Indices, outputs: int, settings: Network
    ) -> None:
        (units, inputs), (networks, width) = weights.incoming.shape, weights.output_bias.shape
        layer = OUTPUT_LAYERS.index(settings.output)
        self._learn = _learner(inputs, width, layer)
        used = zeros(1, width)
        used[0, :outputs] = 1
        # Cut the networks into packs, by memory and by count.
        room = max(_PACK_FLOATS // (2 * (inputs + width)), 1)
        pack_of = first_unit[:-1] // room + np.arange(networks) // _PACK_NETWORKS
        packs = np.flatnonzero(np.diff(pack_of, prepend=-1, append=-1))
        spare = units + LANES
        shapes = (spare, LANES), (2, spare), (1, spare), (networks, width), (networks, LANES)
        self._scratch = tuple(zeros(*shape) for shape in shapes)
        steps = tuple(zeros(*own.shape) for own in weights)
        numbers = map(np.float32, (settings.learning_rate, settings.momentum, settings.biases))
        self._state = tuple(weights), steps, self._scratch, first_unit, packs, used, *numbers

    def __call__(self, inputs: Matrix, targets: Matrix, orders: Indices, lengths: Indices) -> Any:
        """Show network n the images `orders[n, :lengths[n]]`. Returns its summed squared error."""
        self._learn(*self._state, inputs, targets, orders, lengths)
        return np.add.reduce(self._scratch[-1], axis=1, dtype=np.float64)


@kernel
def shuffle(orders: Indices, states: NDArray[np.uint64], always: int, lengths: Indices) -> None:
    """Fill `orders[n, :lengths[n]]` with the first `always` images and some others, mixed."""
    for n in range(len(orders)):
        order = orders[n]
        for i in range(len(order)):
            order[i] = i
        if lengths[n] < len(order):
            for i in range(always, lengths[n]):
                j = i + random_below(states, n, len(order) - i)
                order[i], order[j] = order[j], order[i]
        for i in range(lengths[n] - 1, 0, -1):
            j = random_below(states, n, i + 1)
            order[i], order[j] = order[j], order[i]


@kernel
def forward(
    weights: Weights,
    first_unit: Indices,
    inputs: Matrix,
    nets: Matrix,
    hidden: Matrix,
    outputs: Matrix,
) -> None:
    """Fill in each unit's row of net inputs or activations. Each image is a column."""
    w_in, w_out, w_bias = weights
    each = len(outputs) // len(w_bias)
    for image in range(0, inputs.shape[1], IMAGES):
        for unit in range(len(nets)):
            sums = fill(0, IMAGES)
            for k in range(len(inputs)):
                sums = fma(load(inputs, k, image, sums), scalar(w_in, unit, k), sums)
            store(nets, unit, image, sums)
            store(hidden, unit, image, logistic(sums))
        for n in range(len(w_bias)):
            for k in range(each):
                sums = fill(scalar(w_bias, n, k), IMAGES)
                for unit in range(first_unit[n], first_unit[n + 1]):
                    sums = fma(load(hidden, unit, image, sums), scalar(w_out, unit, k), sums)
                store(outputs, n * each + k, image, sums)
