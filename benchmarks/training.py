"""Online training against JAX and a plain numba loop, from the same weights in the same order."""

from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numba
import numpy as np
from numpy.typing import NDArray

from benchmarks.timing import best_of, compare
from perceptlab.config.resolving import resolve
from perceptlab.models.expertise import backprop
from perceptlab.models.expertise.cohort_designs import CohortDesign, Levels, Simulated
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.subjects import build_cohort

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

EXPERTISE = resolve().expertise
RATE = np.float32(EXPERTISE.network.learning_rate)
MOMENTUM = np.float32(EXPERTISE.network.momentum)
IMAGES_PER_CLASS = 12
JAX_BATCH_SIZES = (8, 32, 128)


class Task(NamedTuple):
    """What the networks learn, and for how long."""

    features: NDArray[np.float64]  # image x feature
    labels: Integers
    outputs: int
    hidden: Integers  # for each network
    epochs: Integers  # for each network


class HeadStart(NamedTuple):
    """The weights and shuffles that the peers get for free. Our time includes both."""

    inputs: Floats  # image x input, with the bias last
    targets: Floats  # image x output
    incoming: list[Floats]  # for each network, hidden unit x input
    outgoing: list[Floats]  # for each network, hidden unit x output, with the bias last
    orders: Integers  # epoch x network x turn
    whole_orders: list[Integers]  # for each network, all of its epochs end to end


class JaxState(NamedTuple):
    incoming: jax.Array
    outgoing: jax.Array
    incoming_step: jax.Array
    outgoing_step: jax.Array


def _numba_loop(
    inputs: Floats, targets: Floats, incoming: Floats, outgoing: Floats, order: Integers
) -> None:
    units, width = incoming.shape
    outputs = outgoing.shape[1]
    unity = np.float32(1)  # A plain 1 would turn the arithmetic into float64.
    incoming_step = np.zeros_like(incoming)
    outgoing_step = np.zeros_like(outgoing)
    hidden = np.ones(units + 1, np.float32)
    delta = np.empty(outputs, np.float32)
    for i in order:
        image = inputs[i]
        for j in range(units):
            net = np.float32(0)
            for k in range(width):
                net += incoming[j, k] * image[k]
            hidden[j] = unity / (unity + np.exp(-net))
        delta[:] = 0
        for j in range(units + 1):
            for k in range(outputs):
                delta[k] += outgoing[j, k] * hidden[j]
        for k in range(outputs):
            delta[k] = RATE * (targets[i, k] - unity / (unity + np.exp(-delta[k])))
        for j in range(units + 1):
            blame = np.float32(0)
            activation = hidden[j]
            for k in range(outputs):
                blame += outgoing[j, k] * delta[k]
                outgoing_step[j, k] = MOMENTUM * outgoing_step[j, k] + delta[k] * activation
                outgoing[j, k] += outgoing_step[j, k]
            if j < units:
                blame *= activation * (unity - activation)
                for k in range(width):
                    incoming_step[j, k] = MOMENTUM * incoming_step[j, k] + blame * image[k]
                    incoming[j, k] += incoming_step[j, k]


numba_loop = numba.njit(fastmath=True, error_model="numpy")(_numba_loop)


def _jax_epoch(
    inputs: jax.Array, targets: jax.Array, state: JaxState, order: jax.Array, is_learning: jax.Array
) -> Any:
    def step(state: JaxState, i: jax.Array) -> tuple[JaxState, None]:
        incoming, outgoing, incoming_step, outgoing_step = state
        hidden = jax.nn.sigmoid(incoming @ inputs[i])
        with_bias = jnp.append(hidden, 1)
        delta = RATE * (targets[i] - jax.nn.sigmoid(with_bias @ outgoing))
        hidden_delta = (outgoing[:-1] @ delta) * hidden * (1 - hidden)
        incoming_step = MOMENTUM * incoming_step + jnp.outer(hidden_delta, inputs[i])
        outgoing_step = MOMENTUM * outgoing_step + jnp.outer(with_bias, delta)
        incoming = incoming + incoming_step
        outgoing = outgoing + outgoing_step
        return JaxState(incoming, outgoing, incoming_step, outgoing_step), None

    trained, _ = jax.lax.scan(step, state, order)
    return jax.tree.map(partial(jnp.where, is_learning), trained, state)


jax_epoch = jax.jit(jax.vmap(_jax_epoch, in_axes=(None, None, 0, 0, 0)))


def _make_task(hidden: Integers, epochs: Integers, width: int, outputs: int) -> Task:
    """Gaussian clusters, scaled so that net inputs have the same SD at every width."""
    random = np.random.default_rng(0)
    labels = np.arange(IMAGES_PER_CLASS * outputs) % outputs
    centres = random.normal(size=(outputs, width))
    noise = random.normal(size=(len(labels), width))
    features = (centres[labels] + noise) * 4.5 / width**0.5
    return Task(features, labels, outputs, hidden, epochs)


def _fresh_networks(task: Task) -> Networks:
    identities = [(n,) for n in range(len(task.hidden))]
    width = task.features.shape[1]
    return Networks.fresh(EXPERTISE.network, identities, task.hidden, width, task.outputs)


def _head_start(task: Task) -> HeadStart:
    networks = _fresh_networks(task)
    weights = networks.weights
    incoming = []
    outgoing = []
    for n in range(len(networks)):
        units = networks.units(n)
        incoming.append(weights.incoming[units, : networks.inputs + 1])
        with_bias = np.vstack([weights.outgoing[units], weights.output_bias[n]])
        outgoing.append(with_bias[:, : task.outputs])

    images = len(task.labels)
    orders = np.zeros((task.epochs.max(), len(networks), images), np.int64)
    for epoch_orders in orders:
        backprop.shuffle(epoch_orders, networks.shuffle_states, 0, np.full(len(networks), images))
    return HeadStart(
        inputs=np.column_stack([task.features, np.ones(images)]).astype(np.float32),
        targets=np.eye(task.outputs, dtype=np.float32)[task.labels],
        incoming=incoming,
        outgoing=outgoing,
        orders=orders,
        whole_orders=[orders[:epochs, n].ravel() for n, epochs in enumerate(task.epochs)],
    )


def _with_perceptlab(task: Task) -> Floats:
    """The trained incoming weights of all the networks, stacked. The peers return the same."""
    networks = _fresh_networks(task)
    lesson = networks.lesson(task.features, task.labels)
    for epoch in range(task.epochs.max()):
        networks.train_epoch(lesson, np.where(epoch < task.epochs, len(task.labels), 0))
    return networks.weights.incoming[:, : networks.inputs + 1]


def _with_numba(start: HeadStart) -> Floats:
    trained = [incoming.copy() for incoming in start.incoming]
    for incoming, outgoing, order in zip(trained, start.outgoing, start.whole_orders, strict=True):
        numba_loop(start.inputs, start.targets, incoming, outgoing.copy(), order)
    return np.vstack(trained)


def _jax_batches(task: Task, batch_size: int) -> list[Integers]:
    """The networks of each batch. They have one size, and similar epochs so that few wait."""
    batches = []
    for size in np.unique(task.hidden):
        alike = sorted(np.flatnonzero(task.hidden == size), key=lambda n: -task.epochs[n])
        for first in range(0, len(alike), batch_size):
            batches.append(np.array(alike[first : first + batch_size]))
    return batches


def _with_jax(task: Task, start: HeadStart, batch_size: int) -> Floats:
    inputs = jnp.asarray(start.inputs)
    targets = jnp.asarray(start.targets)
    trained: dict[int, Floats] = {}
    for batch in _jax_batches(task, batch_size):
        incoming = np.array([start.incoming[n] for n in batch])
        outgoing = np.array([start.outgoing[n] for n in batch])
        state = JaxState(incoming, outgoing, np.zeros_like(incoming), np.zeros_like(outgoing))
        epochs = task.epochs[batch]
        for epoch in range(epochs.max()):
            state = jax_epoch(inputs, targets, state, start.orders[epoch, batch], epoch < epochs)
        trained.update(zip(batch, np.asarray(state.incoming), strict=True))
    return np.vstack([trained[n] for n in range(len(task.hidden))])


def race(work: str, hidden: Integers, epochs: Integers, width: int = 40, outputs: int = 20) -> None:
    """Time one network for each pair of `hidden` and `epochs`. JAX gets its best batch size."""
    task = _make_task(hidden, epochs, width, outputs)
    start = _head_start(task)
    batch_sizes = {min(size, len(hidden)) for size in JAX_BATCH_SIZES}
    jax_timings = [best_of(partial(_with_jax, task, start, size), 1) for size in batch_sizes]
    peers = {
        "JAX": min(jax_timings, key=lambda timing: timing[0]),
        "plain numba": best_of(partial(_with_numba, start), 2),
    }
    ours = best_of(partial(_with_perceptlab, task))
    compare(work, epochs.sum() * len(task.labels), "updates", ours, peers, 1e-3)


def _paper_cohorts() -> dict[str, CohortDesign]:
    scores = EXPERTISE.moderation.model_dump(include={"cfmt", "experience"})
    levels = EXPERTISE.single_category.model_dump(exclude={"subjects", "experience_as"})
    return {
        "moderation": Simulated(numbers=(0, 256), mapping=EXPERTISE.mapping, **scores),
        "single_category": Levels(numbers=(0, 800), category="cars", **levels),
    }


def run() -> None:
    for size in (4, 8, 32):
        race(f"training, {size} hidden units", np.full(64, size), np.full(64, 100))
    for name, design in _paper_cohorts().items():
        subjects, _ = build_cohort(0, design)
        hidden = np.array([subject["hidden"] for subject in subjects])
        epochs = np.array([subject["epochs"] for subject in subjects])
        race(f"training, the cohort of {name}", hidden, epochs)
    race("training, 1 subject", np.array([6]), np.array([200]))
    race("training, 3 classes a category", np.full(128, 6), np.full(128, 60), outputs=6)
    race("training, 100 classes a category", np.full(32, 8), np.full(32, 3), outputs=200)
    race("training, 2,048 inputs", np.full(32, 8), np.full(32, 3), width=2048)
