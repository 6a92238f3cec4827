"""A batch of one-hidden-layer networks that learn side by side."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.layout import Matrix, matrix, zeros
from perceptlab.base.errors import InputError
from perceptlab.base.streams import Identity, key, stream
from perceptlab.models.expertise import backprop
from perceptlab.models.expertise.backprop import Indices, Weights
from perceptlab.models.expertise.settings import NetworkSettings

_RESPONSIVE_NET_INPUT = 8.0  # Beyond this, the logistic has lost over 99.8% of its slope.
_LEAST_RESPONSIVE_SHARE = 0.01
# Learning at a sound rate moves no weight this far, in any of the output layers.
_RUNAWAY_WEIGHT = 25.0
_NEARLY_GUESSING = 0.95  # As a share of the error of a guess.
_EXPLODED_ERROR_PER_OUTPUT = 1e4


class Lesson(NamedTuple):
    """Training images, laid out for the kernel."""

    inputs: Matrix  # image x input
    targets: Matrix  # image x output


class Response(NamedTuple):
    nets: Matrix  # image x hidden unit, over all networks: see Networks.units
    hidden: Matrix  # the same after the logistic
    outputs: Matrix  # image x network x output, as net inputs, which rank as the outputs do


def _padded_rows(count: int, width: int) -> Matrix:
    return zeros(count, width, backprop.lanes_for(width))


def zero_weights(units: int, inputs: int, outputs: int, networks: int) -> Weights:
    """Padded weights for some `networks` that have this many hidden `units` between them."""
    return Weights(
        incoming=_padded_rows(units, inputs + 1),
        outgoing=_padded_rows(units, outputs),
        output_bias=_padded_rows(networks, outputs),
    )


def copy_weights(source: Weights, destination: Weights) -> None:
    """Copy each matrix into the first columns of one that is at least as wide."""
    for narrow, wide in zip(source, destination, strict=True):
        wide[:, : narrow.shape[1]] = narrow


def refuse_saturation(features: NDArray[np.floating], settings: NetworkSettings, name: str) -> None:
    """Refuse inputs that pin the hidden units at 0 or 1 from the start, so that none learns."""
    # Over uniform initial weights, an image's net input to a hidden unit is nearly normal.
    low, high = settings.initial_weights
    means = features.sum(axis=1, dtype=float) * (low + high) / 2
    sds = np.linalg.norm(features.astype(float), axis=1) * (high - low) / math.sqrt(12) + 1e-9
    responsive_shares = [
        net_input.cdf(_RESPONSIVE_NET_INPUT) - net_input.cdf(-_RESPONSIVE_NET_INPUT)
        for net_input in map(NormalDist, means, sds)
    ]
    if np.mean(responsive_shares) < _LEAST_RESPONSIVE_SHARE:
        raise InputError(
            f"The features of '{name}' would saturate every hidden unit, and nothing would be "
            "learnt. Centre each feature and scale it to a spread near 1, or narrow "
            "expertise.network.initial_weights around 0."
        )


@dataclass
class Networks:
    """Networks with the same inputs and outputs, each with its own number of hidden units."""

    settings: NetworkSettings
    identities: Sequence[Identity]  # what each network's random streams derive from
    first_unit: Indices  # each network's first row of `weights`, and then the count of rows
    inputs: int
    outputs: int
    weights: Weights

    def __post_init__(self) -> None:
        self._train = backprop.Trainer(self.weights, self.first_unit, self.outputs, self.settings)
        keys = [key(*identity, "order") for identity in self.identities]
        self.shuffle_states = np.array(keys, np.uint64)
        self.errors = np.zeros(len(self))  # Per image, summed over outputs, in the last epoch.

    def __len__(self) -> int:
        return len(self.identities)

    def units(self, network: int) -> slice:
        """Where a network's hidden units lie among those of all the networks."""
        return slice(self.first_unit[network], self.first_unit[network + 1])

    @classmethod
    def fresh(
        cls,
        settings: NetworkSettings,
        identities: Sequence[Identity],
        hidden: NDArray[np.integer],
        inputs: int,
        outputs: int,
    ) -> "Networks":
        """Untrained networks with random weights. Network n has `hidden[n]` hidden units."""
        first_unit = np.concatenate([[0], np.cumsum(hidden)]).astype(np.int64)
        weights = zero_weights(first_unit[-1], inputs, outputs, len(hidden))
        networks = cls(settings, identities, first_unit, inputs, outputs, weights)
        low, high = settings.initial_weights
        for n, identity in enumerate(identities):
            random = stream(*identity)
            incoming = random.uniform(low, high, (hidden[n], inputs + 1))
            outgoing = random.uniform(low, high, (hidden[n] + 1, outputs))
            weights.incoming[networks.units(n), : inputs + 1] = incoming
            networks._connect_outputs(n, 0, outgoing)
        return networks

    def extended(self, added: int, name: str) -> "Networks":
        """Copies with `added` more outputs, and streams of their own under `name`."""
        outputs = self.outputs + added
        weights = zero_weights(self.first_unit[-1], self.inputs, outputs, len(self))
        copy_weights(self.weights, weights)
        identities = [(*identity, name) for identity in self.identities]
        copies = Networks(self.settings, identities, self.first_unit, self.inputs, outputs, weights)
        low, high = self.settings.added_weights
        for n, hidden in enumerate(np.diff(self.first_unit)):
            outgoing = stream(*identities[n]).uniform(low, high, (hidden + 1, added))
            copies._connect_outputs(n, self.outputs, outgoing)
        return copies

    def _connect_outputs(
        self, network: int, first_output: int, weights: NDArray[np.float64]
    ) -> None:
        """Set the weights into the last outputs, from a row of biases and a row for each unit."""
        outputs = slice(first_output, self.outputs)
        self.weights.output_bias[network, outputs] = weights[0] * self._bias_input
        self.weights.outgoing[self.units(network), outputs] = weights[1:]

    def _padded_inputs(self, features: NDArray[np.floating]) -> Matrix:
        inputs = _padded_rows(len(features), self.inputs + 1)
        inputs[:, : features.shape[1]] = features  # A category may have fewer.
        inputs[:, self.inputs] = self._bias_input
        return inputs

    @property
    def _bias_input(self) -> float:
        return 1.0 if self.settings.biases else 0.0

    def lesson(self, features: NDArray[np.floating], labels: NDArray[np.integer]) -> Lesson:
        """Lay out `features` (image x feature) and the number of each image's right output."""
        targets = _padded_rows(len(labels), self.outputs)
        targets[np.arange(len(labels)), labels] = 1
        return Lesson(self._padded_inputs(features), targets)

    def train_epoch(self, lesson: Lesson, lengths: Indices, always: int = 0) -> None:
        """Show network n `lengths[n]` images in a new order: the first `always`, and others."""
        orders = np.empty((len(self), len(lesson.inputs)), np.int64)
        backprop.shuffle(orders, self.shuffle_states, always, lengths)
        self.train_in_order(lesson, orders, lengths)

    def train_in_order(self, lesson: Lesson, orders: Indices, lengths: Indices) -> None:
        """Update network n on each of the images `orders[n, :lengths[n]]` in turn."""
        summed_errors = self._train(lesson.inputs, lesson.targets, orders, lengths)
        np.divide(summed_errors, lengths, out=self.errors, where=lengths > 0)

    def learn_to_criterion(self, lesson: Lesson) -> Iterator[NDArray[np.bool_]]:
        """Train until each error is low enough or time is up.

        After each epoch, yields which of the networks took part in it.
        """
        divisor = self.outputs if self.settings.error == "mean" else 1
        is_learning = np.ones(len(self), bool)
        for _ in range(self.settings.face_epochs):
            self.train_epoch(lesson, np.where(is_learning, len(lesson.inputs), 0))
            yield is_learning
            is_learning = is_learning & (self.errors / divisor >= self.settings.stop_error)
            if not is_learning.any():
                break

    def respond(self, features: NDArray[np.floating]) -> Response:
        """Every network's response to every row of `features` (image x feature)."""
        images = len(features)
        with_bias = self._padded_inputs(features)[:, : self.inputs + 1]
        inputs = matrix(with_bias.T, backprop.IMAGES_AT_ONCE)
        padded_images = inputs.shape[1]
        nets = np.empty((self.first_unit[-1], padded_images), np.float32)
        hidden = np.empty_like(nets)
        outputs = np.empty((len(self) * self.outputs, padded_images), np.float32)
        backprop.forward(self.weights, self.first_unit, inputs, nets, hidden, outputs)
        return Response(
            nets=nets[:, :images].T,
            hidden=hidden[:, :images].T,
            outputs=outputs[:, :images].T.reshape(images, len(self), self.outputs),
        )

    def _largest_weights(self) -> NDArray[np.float32]:
        """The size of the largest weight into or out of each network's hidden units."""
        incoming = np.abs(self.weights.incoming).max(axis=1)
        outgoing = np.abs(self.weights.outgoing).max(axis=1)
        return np.maximum.reduceat(np.maximum(incoming, outgoing), self.first_unit[:-1])

    def refuse_divergence(self) -> None:
        """Raise an InputError if training has made any of the networks diverge."""
        largest = self._largest_weights()
        overflowed = ~np.isfinite(largest + self.errors)
        exploded = self.errors > _EXPLODED_ERROR_PER_OUTPUT * self.outputs
        # Bounded outputs never overflow: they diverge to huge weights that do no better than
        # a guess.
        at_start = np.abs([self.settings.initial_weights, self.settings.added_weights]).max()
        guessing = self.errors > _NEARLY_GUESSING * (1 - 1 / self.outputs)
        ran_away = (largest > at_start + _RUNAWAY_WEIGHT) & guessing

        diverged = overflowed | exploded | ran_away
        if diverged.any():
            hidden = np.diff(self.first_unit)[diverged.argmax()]
            raise InputError(
                f"A network with {hidden} hidden units diverged. Lower "
                f"expertise.network.learning_rate (now {self.settings.learning_rate:g}) or "
                f"expertise.network.momentum (now {self.settings.momentum:g})."
            )
