"""Online training against JAX and a plain numba loop, from the same weights in the same order."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numba
import numpy as np

from benchmarks.timing import best_of, compare
from perceptlab.config.resolving import resolve
from perceptlab.models.expertise import backprop
from perceptlab.models.expertise import subjects as cohort
from perceptlab.models.expertise.cohort_designs import Levels, Simulated
from perceptlab.models.expertise.network import Networks

EXPERTISE = resolve().expertise
RATE, MOMENTUM = np.float32(EXPERTISE.network.learning_rate), np.float32(EXPERTISE.network.momentum)


def _numba_loop(inputs: Any, targets: Any, w1: Any, w2: Any, order: Any) -> None:
    (hidden, width), outputs, one = w1.shape, w2.shape[1], np.float32(1)
    v1, v2 = np.zeros_like(w1), np.zeros_like(w2)
    h, delta = np.ones(hidden + 1, np.float32), np.empty(outputs, np.float32)
    for i in order:
        x = inputs[i]
        for j in range(hidden):
            net = np.float32(0)
            for k in range(width):
                net += w1[j, k] * x[k]
            h[j] = one / (one + np.exp(-net))
        delta[:] = 0
        for j in range(hidden + 1):
            for k in range(outputs):
                delta[k] += w2[j, k] * h[j]
        for k in range(outputs):
            delta[k] = RATE * (targets[i, k] - one / (one + np.exp(-delta[k])))
        for j in range(hidden + 1):
            blame, active = np.float32(0), h[j]
            for k in range(outputs):
                blame += w2[j, k] * delta[k]
                v2[j, k] = MOMENTUM * v2[j, k] + delta[k] * active
                w2[j, k] += v2[j, k]
            if j < hidden:
                blame *= active * (one - active)
                for k in range(width):
                    v1[j, k] = MOMENTUM * v1[j, k] + blame * x[k]
                    w1[j, k] += v1[j, k]


numba_loop = numba.njit(fastmath=True, error_model="numpy")(_numba_loop)


def _jax_epoch(inputs: Any, targets: Any, state: Any, order: Any, learning: Any) -> Any:
    def step(state: Any, i: Any) -> Any:
        w1, w2, v1, v2 = state
        h = jax.nn.sigmoid(w1 @ inputs[i])
        with_bias = jnp.append(h, 1)
        delta = RATE * (targets[i] - jax.nn.sigmoid(with_bias @ w2))
        v1 = MOMENTUM * v1 + jnp.outer((w2[:-1] @ delta) * h * (1 - h), inputs[i])
        v2 = MOMENTUM * v2 + jnp.outer(with_bias, delta)
        return (w1 + v1, w2 + v2, v1, v2), None

    after = jax.lax.scan(step, state, order)[0]
    return tuple(jnp.where(learning, new, old) for new, old in zip(after, state, strict=True))


jax_epoch = jax.jit(jax.vmap(_jax_epoch, in_axes=(None, None, 0, 0, 0)))


def race(work: str, hidden: Any, epochs: Any, width: int = 40, outputs: int = 20) -> None:
    random, labels = np.random.default_rng(0), np.arange(12 * outputs) % outputs
    features = (
        (random.normal(size=(outputs, width))[labels] + random.normal(size=(len(labels), width)))
        * 4.5
        / width**0.5
    )
    inputs, targets = (
        np.c_[features, np.ones(len(labels))].astype(np.float32),
        np.eye(outputs, dtype=np.float32)[labels],
    )
    fresh = partial(
        Networks.fresh,
        EXPERTISE.network,
        [(n,) for n in range(len(hidden))],
        hidden,
        width,
        outputs,
    )

    # The peers get their weights and shuffles for free. Our time includes both.
    start = fresh()
    incoming, outgoing, bias = start.weights
    w1s = [incoming[start.units(n), : width + 1] for n in range(len(start))]
    w2s = [np.vstack([outgoing[start.units(n)], bias[n]])[:, :outputs] for n in range(len(start))]
    orders = np.zeros((epochs.max(), len(hidden), len(labels)), np.int64)
    for epoch in orders:
        backprop.shuffle(epoch, start.states, 0, np.full(len(hidden), len(labels)))
    flat = [orders[:count, n].ravel() for n, count in enumerate(epochs)]

    def ours() -> Any:
        networks = fresh()
        lesson = networks.lesson(features, labels)
        for epoch in range(epochs.max()):
            networks.epoch(lesson, (epoch < epochs) * len(labels))
        return networks.weights.incoming[:, : width + 1]

    def with_numba() -> Any:
        trained = [w1.copy() for w1 in w1s]
        for w1, w2, order in zip(trained, w2s, flat, strict=True):
            numba_loop(inputs, targets, w1, w2.copy(), order)
        return np.vstack(trained)

    def with_jax(batch: int) -> Any:
        trained, data = dict[int, Any](), (jnp.asarray(inputs), jnp.asarray(targets))
        for size in np.unique(hidden):
            alike = sorted(np.flatnonzero(hidden == size), key=lambda n: -epochs[n])
            for first in range(0, len(alike), batch):
                group = np.array(alike[first : first + batch])
                weights = [np.array([own[n] for n in group]) for own in (w1s, w2s)]
                state = (*weights, *map(np.zeros_like, weights))
                for epoch in range(epochs[group].max()):
                    state = jax_epoch(*data, state, orders[epoch, group], epoch < epochs[group])
                trained |= dict(zip(group, np.asarray(state[0]), strict=True))
        return np.vstack([trained[n] for n in range(len(hidden))])

    batches = (
        best_of(partial(with_jax, batch), 1)
        for batch in {min(b, len(hidden)) for b in (8, 32, 128)}
    )
    peers = {"JAX": min(batches, key=lambda timed: timed[0]), "plain numba": best_of(with_numba, 2)}
    compare(work, epochs.sum() * len(labels), "updates", best_of(ours), peers, 1e-3)


def run() -> None:
    for size in (4, 8, 32):
        race(f"training, {size} hidden units", np.full(64, size), np.full(64, 100))
    people = EXPERTISE.moderation.model_dump(include={"cfmt", "experience"})
    levels = EXPERTISE.single_category.model_dump(exclude={"subjects", "experience_as"})
    cohorts = {
        "moderation": cohort.build(
            0, Simulated(numbers=(0, 256), mapping=EXPERTISE.mapping, **people)
        )[0],
        "single_category": cohort.build(0, Levels(numbers=(0, 800), category="cars", **levels))[0],
    }
    for name, subjects in cohorts.items():
        hidden, epochs = (
            np.array([subject[key] for subject in subjects]) for key in ("hidden", "epochs")
        )
        race(f"training, the cohort of {name}", hidden, epochs)
    race("training, 1 subject", np.array([6]), np.array([200]))
    race("training, 3 classes a category", np.full(128, 6), np.full(128, 60), outputs=6)
    race("training, 100 classes a category", np.full(32, 8), np.full(32, 3), outputs=200)
    race("training, 2,048 inputs", np.full(32, 8), np.full(32, 3), width=2048)
