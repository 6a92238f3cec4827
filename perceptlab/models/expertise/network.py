"""A batch of one-hidden-layer networks that learn side by side."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.base.compiled.layout import Matrix, matrix, zeros
from perceptlab.base.errors import InputError
from perceptlab.base.streams import Identity, key, stream
from perceptlab.models.expertise import backprop
from perceptlab.models.expertise.backprop import Indices, Weights
from perceptlab.models.expertise.settings import Network

# Learning at a sound rate moves no weight this far, in any of the output layers.
_RUNAWAY_WEIGHT = 25.0
_RESPONSIVE = 8.0  # Beyond this net input, the logistic has lost over 99.8% of its slope.


class Lesson(NamedTuple):
    """Training images, laid out for the kernel."""

    inputs: Matrix
    targets: Matrix


class Response(NamedTuple):
    nets: Matrix  # image x hidden unit, over all networks: see Networks.units
    hidden: Matrix  # the same after the logistic
    outputs: Matrix  # image x network x output, as net inputs, which rank as the outputs do


def _rows(count: int, width: int) -> Matrix:
    return zeros(count, width, backprop.lanes_for(width))


def blank(units: int, inputs: int, outputs: int, networks: int) -> Weights:
    return Weights(_rows(units, inputs + 1), _rows(units, outputs), _rows(networks, outputs))


def refuse_saturation(features: NDArray[Any], settings: Network, name: str) -> None:
    """Refuse inputs that pin the hidden units at 0 or 1 from the start, so that none learns."""
    low, high = settings.initial_weights
    centres = features.sum(axis=1, dtype=float) * (low + high) / 2
    spreads = np.linalg.norm(features.astype(float), axis=1) * (high - low) / math.sqrt(12) + 1e-9
    nets = map(NormalDist, centres, spreads)
    if np.mean([net.cdf(_RESPONSIVE) - net.cdf(-_RESPONSIVE) for net in nets]) < 0.01:
        raise InputError(
            f"The features of '{name}' would saturate every hidden unit, and nothing would be "
            "learnt. Centre each feature and scale it to a spread near 1, or narrow "
            "expertise.network.initial_weights around 0."
        )


@dataclass
class Networks:
    settings: Network
    identities: Sequence[Identity]
    first_unit: Indices
    inputs: int
    outputs: int
    weights: Weights

    def __post_init__(self) -> None:
        self._train = backprop.Trainer(self.weights, self.first_unit, self.outputs, self.settings)
        self.states = np.array([key(*who, "order") for who in self.identities], np.uint64)
        self.errors = np.zeros(len(self))  # Per image, summed over outputs, in the last epoch.

    def __len__(self) -> int:
        return len(self.identities)

    def units(self, network: int) -> slice:
        return slice(self.first_unit[network], self.first_unit[network + 1])

    @classmethod
    def fresh(
        cls,
        settings: Network,
        identities: Sequence[Identity],
        hidden: NDArray[Any],
        inputs: int,
        outputs: int,
    ) -> "Networks":
        first_unit = np.concatenate([[0], np.cumsum(hidden)]).astype(np.int64)
        weights = blank(first_unit[-1], inputs, outputs, len(hidden))
        networks = cls(settings, identities, first_unit, inputs, outputs, weights)
        low, high = settings.initial_weights
        for n, who in enumerate(identities):
            random, units = stream(*who), networks.units(n)
            weights.incoming[units, : inputs + 1] = random.uniform(
                low, high, (hidden[n], inputs + 1)
            )
            networks._connect(n, 0, random.uniform(low, high, (hidden[n] + 1, outputs)))
        return networks

    def extended(self, added: int, name: str) -> "Networks":
        """Copies with `added` more outputs, and streams of their own under `name`."""
        weights = blank(self.first_unit[-1], self.inputs, self.outputs + added, len(self))
        for new, old in zip(weights, self.weights, strict=True):
            new[:, : old.shape[1]] = old
        identities = [(*who, name) for who in self.identities]
        copies = Networks(
            self.settings, identities, self.first_unit, self.inputs, self.outputs + added, weights
        )
        low, high = self.settings.added_weights
        for n, hidden in enumerate(np.diff(self.first_unit)):
            drawn = stream(*identities[n]).uniform(low, high, (hidden + 1, added))
            copies._connect(n, self.outputs, drawn)
        return copies

    def _connect(self, network: int, first_output: int, drawn: NDArray[np.float64]) -> None:
        outputs = slice(first_output, self.outputs)
        self.weights.outgoing[self.units(network), outputs] = drawn[1:]
        self.weights.output_bias[network, outputs] = drawn[0] * self.settings.biases

    def _inputs(self, features: NDArray[Any]) -> Matrix:
        inputs = _rows(len(features), self.inputs + 1)
        inputs[:, : features.shape[1]] = features  # A category may have fewer.
        inputs[:, self.inputs] = self.settings.biases
        return inputs

    def lesson(self, features: NDArray[Any], labels: NDArray[Any]) -> Lesson:
        targets = _rows(len(labels), self.outputs)
        targets[np.arange(len(labels)), labels] = 1
        return Lesson(self._inputs(features), targets)

    def epoch(self, lesson: Lesson, lengths: Indices, always: int = 0) -> None:
        """Show network n `lengths[n]` images in a new order: the first `always`, and others."""
        orders = np.empty((len(self), len(lesson.inputs)), np.int64)
        backprop.shuffle(orders, self.states, always, lengths)
        self.show(lesson, orders, lengths)

    def show(self, lesson: Lesson, orders: Indices, lengths: Indices) -> None:
        """Update network n on each of the images `orders[n, :lengths[n]]` in turn."""
        summed = self._train(*lesson, orders, lengths)
        np.divide(summed, lengths, out=self.errors, where=lengths > 0)

    def learn_to_criterion(self, lesson: Lesson) -> Iterator[NDArray[np.bool_]]:
        """Train until each error is low enough or time is up. Each epoch yields who took part."""
        per_unit = self.outputs if self.settings.error == "mean" else 1
        learning = np.ones(len(self), bool)
        for _ in range(self.settings.face_epochs):
            self.epoch(lesson, learning * len(lesson.inputs))
            yield learning
            learning = learning & (self.errors / per_unit >= self.settings.stop_error)
            if not learning.any():
                break

    def respond(self, features: NDArray[Any]) -> Response:
        """Every network's answer to every image."""
        inputs = matrix(self._inputs(features)[:, : self.inputs + 1].T, backprop.IMAGES)
        rows = self.first_unit[-1], self.first_unit[-1], len(self) * self.outputs
        filled = [np.empty((count, inputs.shape[1]), np.float32) for count in rows]
        backprop.forward(self.weights, self.first_unit, inputs, *filled)
        nets, hidden, outputs = (own[:, : len(features)].T for own in filled)
        return Response(nets, hidden, outputs.reshape(len(features), len(self), self.outputs))

    def refuse_divergence(self) -> None:
        # Bounded outputs never overflow: they diverge to huge weights that do no better than
        # a guess.
        reach = np.maximum(*(np.abs(w).max(axis=1) for w in self.weights[:2]))
        reach = np.maximum.reduceat(reach, self.first_unit[:-1])
        start = np.abs([self.settings.initial_weights, self.settings.added_weights]).max()
        guessing = self.errors > 0.95 * (1 - 1 / self.outputs)
        runaway = (reach > start + _RUNAWAY_WEIGHT) & guessing
        diverged = runaway | ~np.isfinite(reach + self.errors) | (self.errors > 1e4 * self.outputs)
        if diverged.any():
            hidden = np.diff(self.first_unit)[diverged.argmax()]
            raise InputError(
                f"A network with {hidden} hidden units diverged. Lower "
                f"expertise.network.learning_rate (now {self.settings.learning_rate:g}) or "
                f"expertise.network.momentum (now {self.settings.momentum:g})."
            )
