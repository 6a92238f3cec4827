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

from perceptlab.common import Settings
from perceptlab.compiled.cache import helper, kernel
from perceptlab.compiled.functions import exp, logistic, random_below
from perceptlab.compiled.layout import LANES, Matrix, padded, zeros
from perceptlab.compiled.simd import (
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

Indices = NDArray[np.int64]

OUTPUT_LAYERS = ("logistic", "softmax", "logistic_squared", "linear")
_LOGISTIC, _SOFTMAX, _LOGISTIC_SQUARED, _LINEAR = range(4)
_PACK_FLOATS = 4700
_PACK_NETWORKS = 8


class Weights(NamedTuple):
    """Many networks' weights, with the hidden units of all of them stacked as rows."""

    incoming: Matrix  # hidden unit x input; the last input is the bias
    outgoing: Matrix  # hidden unit x output
    output_bias: Matrix  # network x output


class Scratch(NamedTuple):
    partial: Matrix  # hidden unit x lane: dot products before their lanes are summed
    hidden: Matrix  # 2 x hidden unit: rows take turns for this image and the last
    hidden_delta: Matrix  # 1 x hidden unit
    output_delta: Matrix  # network x output; holds the net inputs on the way there
    errors: Matrix  # network x lane


def lanes_for(width: int) -> int:
    """The vector length for rows of this width: a short row goes in one piece."""
    return padded(width) if width <= 48 else 32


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
def trainer(in_lanes: int, out_lanes: int, layer: int) -> Any:
    """The training kernel, compiled for these vector lengths and this output layer."""

    def learn(
        weights: Weights,
        steps: Weights,
        first_unit: Indices,
        packs: Indices,
        inputs: Matrix,
        targets: Matrix,
        used: Matrix,
        orders: Indices,
        lengths: Indices,
        rate: np.float32,
        momentum: np.float32,
        bias: np.float32,
        scratch: Scratch,
    ) -> None:
        """Show network n the images `orders[n, :lengths[n]]`, with an update after each.

        `steps` holds each weight's last change, `used` is 1 for real outputs and 0 for padding,
        and `bias` is the constant input, 1 or 0.
        """
        w_in, w_out, w_bias = weights
        s_in, s_out, s_bias = steps
        partial, hidden, hidden_delta, output_delta, errors = scratch

        for pack in range(len(packs) - 1):
            start, end = packs[pack], packs[pack + 1]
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
                    for k in range(0, w_in.shape[1], in_lanes):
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
                    for k in range(0, w_out.shape[1], out_lanes):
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
                    for k in range(0, w_out.shape[1], out_lanes):
                        output = load(output_delta, n, k, out_lanes)
                        if layer == _LOGISTIC or layer == _LOGISTIC_SQUARED:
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
                    for k in range(0, w_out.shape[1], out_lanes):
                        deltas = load(output_delta, n, k, out_lanes)
                        for unit in range(first_unit[n], first_unit[n + 1]):
                            _accumulate(partial, unit, k, load(w_out, unit, k, deltas), deltas)
                for unit in range(first_unit[start], first_unit[end], LANES):
                    active = load(hidden, now, unit, LANES)
                    blame = totals(load(partial, unit, 0, 64))
                    store(hidden_delta, 0, unit, blame * (active * (1 - active)))
                t += 1

            # The last vector of units reached into the next pack, whose first update must be zero.
            store(hidden_delta, 0, first_unit[end], fill(0, LANES))

    # A cache file of its own, because two jobs that write to one at once can corrupt it.
    learn.__qualname__ = f"learn_{in_lanes}_{out_lanes}_{layer}"
    return kernel(learn)


def learn(
    weights: Weights,
    steps: Weights,
    first_unit: Indices,
    inputs: Matrix,
    targets: Matrix,
    outputs: int,
    orders: Indices,
    lengths: Indices,
    settings: Settings,
) -> NDArray[np.float64]:
    """Train on the given images in turn. Returns each network's summed squared error."""
    (units, n_inputs), (networks, width) = weights.incoming.shape, weights.output_bias.shape
    used = zeros(1, width)
    used[0, :outputs] = 1
    # Cut the networks into packs, by memory and by count.
    room = max(_PACK_FLOATS // (2 * (n_inputs + width)), 1)
    pack_of = first_unit[:-1] // room + np.arange(networks) // _PACK_NETWORKS
    packs = np.flatnonzero(np.diff(pack_of, prepend=-1, append=-1))
    spare = units + LANES
    shapes = (spare, LANES), (2, spare), (1, spare), (networks, width), (networks, LANES)
    scratch = Scratch(*(zeros(*shape) for shape in shapes))
    numbers = (np.float32(settings[name]) for name in ("learning_rate", "momentum", "biases"))
    run = trainer(lanes_for(n_inputs), lanes_for(width), OUTPUT_LAYERS.index(settings["output"]))
    run(
        weights, steps, first_unit, packs, inputs, targets, used, orders, lengths, *numbers, scratch
    )
    return scratch.errors.sum(axis=1, dtype=np.float64)


@kernel
def shuffle(orders: Indices, states: NDArray[np.uint64], always: int, lengths: Indices) -> None:
    """Fill `orders[n, :lengths[n]]` with the first `always` images and a draw of the rest, mixed."""
    for n in range(len(orders)):
        if lengths[n] == 0:
            continue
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
    """Fill in, for each image, the hidden net inputs and activations and the output net inputs."""
    w_in, w_out, w_bias = weights
    for image in range(len(inputs)):
        for unit in range(len(w_in)):
            sums = fill(0, LANES)
            for k in range(0, w_in.shape[1], LANES):
                sums = fma(load(w_in, unit, k, sums), load(inputs, image, k, sums), sums)
            nets[image, unit] = total(sums)
        for unit in range(0, len(w_in), LANES):
            store(hidden, image, unit, logistic(load(nets, image, unit, LANES)))
        for n in range(len(w_bias)):
            for k in range(0, w_out.shape[1], LANES):
                sums = load(w_bias, n, k, LANES)
                for unit in range(first_unit[n], first_unit[n + 1]):
                    sums = fma(load(w_out, unit, k, sums), scalar(hidden, image, unit), sums)
                store(outputs, image, n * w_out.shape[1] + k, sums)
