"""The compiled loops of the network: online backpropagation, shuffling and the forward pass.

Three things make the trainer fast, and none changes the mathematics:
- A weight's update is put off until the next image needs that weight, so one pass does both.
- The few networks of a pack take turns within each step, so the processor never waits on one.
- A pack fits in the first-level cache.
Networks share no arithmetic, so a network's result never depends on its neighbours.

In the loops, `n` counts networks, and `k` is the first column of a vector within a row.
"""

from collections.abc import Callable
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
from perceptlab.models.expertise.settings import NetworkSettings

Indices = NDArray[np.int64]
_Vector = Any  # A vector of float32, which exists only inside compiled code.

OUTPUT_LAYERS = ("logistic", "softmax", "logistic_squared", "linear")
_LOGISTIC, _SOFTMAX, _LOGISTIC_SQUARED, _LINEAR = range(4)

IMAGES_AT_ONCE = 5 * LANES  # The forward pass takes this many, one in each lane.
_LONGEST_VECTOR = 48
_SQUARE = LANES * LANES  # The partial sums of as many units as a vector has lanes.
_FLOATS_PER_PACK = 4700
_NETWORKS_PER_PACK = 16


class Weights(NamedTuple):
    """Many networks' weights, with the hidden units of all of them stacked as rows."""

    incoming: Matrix  # hidden unit x input; the last input is the bias
    outgoing: Matrix  # hidden unit x output
    output_bias: Matrix  # network x output


class _Scratch(NamedTuple):
    """What the trainer works out for an image. A delta includes the learning rate."""

    partial_sums: Matrix  # hidden unit x lane: a dot product before its lanes are summed
    hidden: Matrix  # 2 x hidden unit: the rows take turns for this image and the last
    hidden_delta: Matrix  # 1 x hidden unit
    output_delta: Matrix  # network x output; it first holds the outputs' net inputs
    errors: Matrix  # network x lane: the squared error so far


class _Turn(NamedTuple):
    """Turn t applies the update from image t - 1, and runs image t."""

    now: int  # the row of `hidden` for this image
    before: int  # and for the last
    momentum: np.float32  # 1 in the first turn, which must leave each weight's step as it is
    pending: np.float32  # 0 in the first turn, which has no update to apply, and otherwise 1


def lanes_for(width: int) -> int:
    """The vector length for rows of this width: a short row goes in one piece."""
    return padded(width) if width <= _LONGEST_VECTOR else WIDE


@helper
def _update(
    weights: Matrix, steps: Matrix, row: int, k: int, change: _Vector, turn: _Turn
) -> _Vector:
    """Take one step with momentum for a vector of weights, and return their new values."""
    step = fma(turn.momentum, load(steps, row, k, change), change)
    store(steps, row, k, step)
    updated = fma(turn.pending, step, load(weights, row, k, change))
    store(weights, row, k, updated)
    return updated


@helper
def _accumulate(partial_sums: Matrix, unit: int, k: int, left: _Vector, right: _Vector) -> None:
    """Add `left * right` to a unit's dot product, which starts afresh at k = 0."""
    sums = load(partial_sums, unit, 0, LANES) if k else fill(0, LANES)
    store(partial_sums, unit, 0, add_products(left, right, sums))


@helper
def _softmax(nets: Matrix, row: int, is_output: Matrix) -> None:
    """Replace a row of net inputs by their softmax, in which the padding has no share."""
    top = fill(-np.inf, LANES)
    for k in range(0, nets.shape[1], LANES):
        is_padding = 1 - load(is_output, 0, k, LANES)
        top = larger(top, fma(is_padding, -1e30, load(nets, row, k, LANES)))
    sums = fill(0, LANES)
    for k in range(0, nets.shape[1], LANES):
        shifted = load(nets, row, k, LANES) - largest(top)
        raised = exp(shifted, 1.0) * load(is_output, 0, k, LANES)
        store(nets, row, k, raised)
        sums = sums + raised
    for k in range(0, nets.shape[1], LANES):
        store(nets, row, k, load(nets, row, k, LANES) / total(sums))


@helper
def _clear(scratch: _Scratch, networks: range, unit_blocks: range, out_width: int) -> None:
    """Start a pack with no error, and with no update pending."""
    for unit in unit_blocks:
        store(scratch.hidden_delta, 0, unit, fill(0, LANES))
    for n in networks:
        store(scratch.errors, n, 0, fill(0, LANES))
        for k in range(0, out_width, LANES):
            store(scratch.output_delta, n, k, fill(0, LANES))


@helper
def _feed_hidden_layer(
    weights: Weights,
    steps: Weights,
    scratch: _Scratch,
    units: range,
    turn: _Turn,
    inputs: Matrix,
    image: int,
    last_image: int,
    width: int,
    lanes: int,
) -> None:
    """Update a network's incoming weights, and multiply this image's inputs by them."""
    for k in range(0, width, lanes):
        features = load(inputs, image, k, lanes)
        last_features = load(inputs, last_image, k, lanes)
        for unit in units:
            change = last_features * scalar(scratch.hidden_delta, 0, unit)
            incoming = _update(weights.incoming, steps.incoming, unit, k, change, turn)
            _accumulate(scratch.partial_sums, unit, k, incoming, features)


@helper
def _activate_hidden_layer(scratch: _Scratch, unit_blocks: range, turn: _Turn) -> None:
    for unit in unit_blocks:
        nets = totals(load(scratch.partial_sums, unit, 0, _SQUARE))
        store(scratch.hidden, turn.now, unit, logistic(nets))


@helper
def _feed_output_layer(
    weights: Weights,
    steps: Weights,
    scratch: _Scratch,
    n: int,
    units: range,
    turn: _Turn,
    bias: np.float32,
    width: int,
    lanes: int,
) -> None:
    """Update a network's outgoing weights, and put the outputs' net inputs in `output_delta`."""
    for k in range(0, width, lanes):
        deltas = load(scratch.output_delta, n, k, lanes)
        nets = _update(weights.output_bias, steps.output_bias, n, k, deltas * bias, turn)
        for unit in units:
            change = deltas * scalar(scratch.hidden, turn.before, unit)
            outgoing = _update(weights.outgoing, steps.outgoing, unit, k, change, turn)
            nets = fma(outgoing, scalar(scratch.hidden, turn.now, unit), nets)
        store(scratch.output_delta, n, k, nets)


@helper
def _set_output_deltas(
    scratch: _Scratch,
    n: int,
    targets: Matrix,
    image: int,
    is_output: Matrix,
    rate: np.float32,
    layer: int,
    width: int,
    lanes: int,
) -> None:
    """Turn a network's net inputs into its outputs' deltas, and add to its squared error."""
    if layer == _SOFTMAX:
        _softmax(scratch.output_delta, n, is_output)
    for k in range(0, width, lanes):
        output = load(scratch.output_delta, n, k, lanes)
        if layer == _LOGISTIC or layer == _LOGISTIC_SQUARED:  # noqa: SIM109
            output = logistic(output)
        miss = (load(targets, image, k, lanes) - output) * load(is_output, 0, k, lanes)
        errors = load(scratch.errors, n, 0, LANES)
        store(scratch.errors, n, 0, add_products(miss, miss, errors))
        if layer == _LOGISTIC_SQUARED:
            miss = miss * output * (1 - output)
        gain = 2 * rate if layer == _LINEAR else rate
        store(scratch.output_delta, n, k, miss * gain)


@helper
def _propagate_back(
    weights: Weights, scratch: _Scratch, n: int, units: range, width: int, lanes: int
) -> None:
    """Multiply a network's output deltas by each hidden unit's outgoing weights."""
    for k in range(0, width, lanes):
        deltas = load(scratch.output_delta, n, k, lanes)
        for unit in units:
            outgoing = load(weights.outgoing, unit, k, lanes)
            _accumulate(scratch.partial_sums, unit, k, outgoing, deltas)


@helper
def _set_hidden_deltas(scratch: _Scratch, unit_blocks: range, turn: _Turn) -> None:
    for unit in unit_blocks:
        activations = load(scratch.hidden, turn.now, unit, LANES)
        blame = totals(load(scratch.partial_sums, unit, 0, _SQUARE))
        store(scratch.hidden_delta, 0, unit, blame * (activations * (1 - activations)))


@helper
def _units_of(first_unit: Indices, n: int) -> range:
    return range(first_unit[n], first_unit[n + 1])


@helper
def _longest(lengths: Indices, networks: range) -> int:
    longest = 0
    for n in networks:
        longest = max(longest, lengths[n])
    return longest


@cache
def _training_kernel(in_width: int, out_width: int, layer: int) -> Callable[..., None]:
    """The training loop, compiled for these row lengths and this output layer."""
    in_lanes = lanes_for(in_width)
    out_lanes = lanes_for(out_width)

    def learn(
        weight_matrices: tuple[Matrix, ...],
        step_matrices: tuple[Matrix, ...],  # each weight's last change
        scratch_matrices: tuple[Matrix, ...],
        first_unit: Indices,
        first_network: Indices,  # of each pack
        is_output: Matrix,  # 1 for a real output, 0 for padding
        rate: np.float32,
        momentum: np.float32,
        bias: np.float32,  # the constant input, 1 or 0
        inputs: Matrix,
        targets: Matrix,
        orders: Indices,
        lengths: Indices,
    ) -> None:
        # Plain tuples are quicker for numba to receive, so they get their names only here.
        weights = Weights(*weight_matrices)
        steps = Weights(*step_matrices)
        scratch = _Scratch(*scratch_matrices)

        for pack in range(len(first_network) - 1):
            start, end = first_network[pack], first_network[pack + 1]
            networks = range(start, end)
            unit_blocks = range(first_unit[start], first_unit[end], LANES)
            _clear(scratch, networks, unit_blocks, out_width)

            # A network takes one turn more than it has images, to apply its last update.
            for t in range(_longest(lengths, networks) + 1):
                turn = _Turn(t & 1, ~t & 1, momentum if t else np.float32(1), np.float32(t > 0))

                for n in networks:
                    if t <= lengths[n]:
                        units = _units_of(first_unit, n)
                        image = orders[n, min(t, orders.shape[1] - 1)]
                        last = orders[n, max(t - 1, 0)]
                        _feed_hidden_layer(
                            weights,
                            steps,
                            scratch,
                            units,
                            turn,
                            inputs,
                            image,
                            last,
                            in_width,
                            in_lanes,
                        )
                _activate_hidden_layer(scratch, unit_blocks, turn)

                for n in networks:
                    if t <= lengths[n]:
                        units = _units_of(first_unit, n)
                        _feed_output_layer(
                            weights, steps, scratch, n, units, turn, bias, out_width, out_lanes
                        )

                for n in networks:
                    if t < lengths[n]:
                        image = orders[n, t]
                        _set_output_deltas(
                            scratch, n, targets, image, is_output, rate, layer, out_width, out_lanes
                        )

                for n in networks:
                    if t < lengths[n]:
                        units = _units_of(first_unit, n)
                        _propagate_back(weights, scratch, n, units, out_width, out_lanes)
                _set_hidden_deltas(scratch, unit_blocks, turn)

    compiled: Callable[..., None] = kernel(learn, in_width, out_width, layer)
    return compiled


def _cut_into_packs(first_unit: Indices, floats_per_unit: int) -> Indices:
    """The first network of each pack, and then the count of networks. Memory and count both cut."""
    units_per_pack = max(_FLOATS_PER_PACK // floats_per_unit, 1)
    networks = np.arange(len(first_unit) - 1)
    pack = first_unit[:-1] // units_per_pack + networks // _NETWORKS_PER_PACK
    return np.flatnonzero(np.diff(pack, prepend=-1, append=-1))


class Trainer:
    """Holds what the kernel needs between epochs, so that a call costs almost nothing."""

    def __init__(
        self, weights: Weights, first_unit: Indices, outputs: int, settings: NetworkSettings
    ) -> None:
        units, in_width = weights.incoming.shape
        networks, out_width = weights.output_bias.shape
        self._learn = _training_kernel(in_width, out_width, OUTPUT_LAYERS.index(settings.output))

        is_output = zeros(1, out_width)
        is_output[0, :outputs] = 1
        steps = [zeros(*matrix.shape) for matrix in weights]
        floats_per_unit = 2 * (in_width + out_width)  # Its weights, and their steps.
        padded_units = units + LANES  # The last block may reach past the last unit.
        self._scratch = _Scratch(
            partial_sums=zeros(padded_units, LANES),
            hidden=zeros(2, padded_units),
            hidden_delta=zeros(1, padded_units),
            output_delta=zeros(networks, out_width),
            errors=zeros(networks, LANES),
        )
        self._fixed_arguments = (
            tuple(weights),
            tuple(steps),
            tuple(self._scratch),
            first_unit,
            _cut_into_packs(first_unit, floats_per_unit),
            is_output,
            np.float32(settings.learning_rate),
            np.float32(settings.momentum),
            np.float32(settings.biases),
        )

    def __call__(
        self, inputs: Matrix, targets: Matrix, orders: Indices, lengths: Indices
    ) -> NDArray[np.float64]:
        """Show network n the images `orders[n, :lengths[n]]`. Returns its summed squared error."""
        self._learn(*self._fixed_arguments, inputs, targets, orders, lengths)
        errors: NDArray[np.float64] = np.add.reduce(self._scratch.errors, axis=1, dtype=np.float64)
        return errors


@kernel
def shuffle(orders: Indices, states: NDArray[np.uint64], always: int, lengths: Indices) -> None:
    """Fill `orders[n, :lengths[n]]` with the first `always` images and some others, mixed."""
    for n in range(len(orders)):
        order = orders[n]
        for i in range(len(order)):
            order[i] = i
        if lengths[n] < len(order):  # Draw which of the others are shown.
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
    incoming, outgoing, output_bias = weights
    networks = len(output_bias)
    outputs_per_network = len(outputs) // networks
    for image in range(0, inputs.shape[1], IMAGES_AT_ONCE):
        for unit in range(len(nets)):
            sums = fill(0, IMAGES_AT_ONCE)
            for feature in range(len(inputs)):
                weight = scalar(incoming, unit, feature)
                sums = fma(load(inputs, feature, image, sums), weight, sums)
            store(nets, unit, image, sums)
            store(hidden, unit, image, logistic(sums))
        for n in range(networks):
            for output in range(outputs_per_network):
                sums = fill(scalar(output_bias, n, output), IMAGES_AT_ONCE)
                for unit in range(first_unit[n], first_unit[n + 1]):
                    weight = scalar(outgoing, unit, output)
                    sums = fma(load(hidden, unit, image, sums), weight, sums)
                store(outputs, n * outputs_per_network + output, image, sums)
