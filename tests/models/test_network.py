"""The compiled network against textbook backpropagation."""

from typing import NamedTuple

import numpy as np
import pytest
from scipy.special import expit, softmax
from scipy.stats import chisquare
from support import changed, clusters

from perceptlab.models.expertise import backprop
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.training import learn_objects, untrained


class PlainWeights(NamedTuple):
    """One network's two matrices in float64, with the biases last."""

    incoming: np.ndarray  # hidden unit x input
    outgoing: np.ndarray  # hidden unit x output


class Activity(NamedTuple):
    """Each layer's values for one image. The first two end with the bias."""

    inputs: np.ndarray
    hidden: np.ndarray
    outputs: np.ndarray


@pytest.fixture
def network(config):
    return config.expertise.network


def weights_of(networks, n):
    weights = networks.weights
    units = networks.units(n)
    incoming = weights.incoming[units, : networks.inputs + 1]
    outgoing = np.vstack([weights.outgoing[units], weights.output_bias[n]])[:, : networks.outputs]
    return PlainWeights(incoming.astype(float), outgoing.astype(float))


def plain_forward(weights, features, settings):
    inputs = np.append(features, settings.biases)
    hidden = np.append(expit(weights.incoming @ inputs), settings.biases)
    squash = {"softmax": softmax, "linear": np.positive}.get(settings.output, expit)
    return Activity(inputs, hidden, squash(hidden @ weights.outgoing))


def plain_trainer(weights, features, labels, orders, settings):
    """Online backpropagation with momentum and the early stop. Also returns each epoch's error."""
    rate, momentum = settings.learning_rate, settings.momentum
    output_count = weights.outgoing.shape[1]
    divisor = output_count if settings.error == "mean" else 1
    incoming_step = outgoing_step = 0
    errors = []
    for order in orders:
        squared_error = 0
        for i in order:
            inputs, hidden, outputs = plain_forward(weights, features[i], settings)
            miss = np.eye(output_count)[labels[i]] - outputs
            squared_error += miss @ miss
            slopes = {"linear": 2, "logistic_squared": outputs * (1 - outputs)}
            output_delta = miss * slopes.get(settings.output, 1)
            hidden_delta = (weights.outgoing @ output_delta * hidden * (1 - hidden))[:-1]
            outgoing_step = momentum * outgoing_step + rate * np.outer(hidden, output_delta)
            incoming_step = momentum * incoming_step + rate * np.outer(hidden_delta, inputs)
            weights = PlainWeights(
                weights.incoming + incoming_step, weights.outgoing + outgoing_step
            )
        errors.append(squared_error / len(order) / divisor)
        if errors[-1] < settings.stop_error:
            break
    return weights, errors


def coming_orders(networks, n, images, epochs):
    """The orders in which network n will meet the images, as epoch x turn."""
    state = networks.shuffle_states[n : n + 1].copy()
    orders = np.zeros((epochs, 1, images), np.int64)
    for order in orders:
        backprop.shuffle(order, state, 0, np.array([images]))
    return orders[:, 0]


@pytest.mark.parametrize(
    ("output", "changes", "width", "classes"),
    [
        ("logistic", {"momentum": 0.5}, 40, 10),
        ("softmax", {"momentum": 0.5}, 40, 10),
        ("logistic_squared", {"momentum": 0.5}, 40, 10),
        ("linear", {"momentum": 0.5}, 40, 10),
        ("logistic", {}, 40, 10),
        ("linear", {"biases": False, "error": "sum"}, 40, 10),
        ("softmax", {}, 70, 50),  # Rows too long for one vector.
    ],
)
def test_the_compiled_trainer_matches_a_plain_one(network, output, changes, width, classes):
    inputs, labels = clusters("a", 0, classes, width).part("train")
    settings = changed(network, output=output, face_epochs=6, stop_error=0, **changes)
    settings = changed(settings, initial_weights=[-0.5, 0.5])
    hidden = np.array([1, 9, 3, 32, 4, 5])
    numbers = range(len(hidden))
    networks = Networks.fresh(settings, [(n,) for n in numbers], hidden, width, classes)
    starts = [weights_of(networks, n) for n in numbers]
    orders = [coming_orders(networks, n, len(inputs), settings.face_epochs) for n in numbers]
    # A criterion that stops some networks and not others.
    _, errors = plain_trainer(starts[1], inputs, labels, orders[1], settings)
    settings = changed(settings, stop_error=np.mean(errors[2:4]))
    networks.settings = settings

    epochs = sum(networks.learn_to_criterion(networks.lesson(inputs, labels)))

    assert epochs[0] == 6
    assert epochs[1] == 4
    for n in numbers:
        expected, errors = plain_trainer(starts[n], inputs, labels, orders[n], settings)
        assert epochs[n] == len(errors)
        trained = weights_of(networks, n)
        np.testing.assert_allclose(trained.incoming, expected.incoming, atol=5e-5)
        np.testing.assert_allclose(trained.outgoing, expected.outgoing, atol=5e-5)
        nets = [
            plain_forward(expected, features, settings).hidden @ expected.outgoing
            for features in inputs[:5]
        ]
        np.testing.assert_allclose(networks.respond(inputs[:5]).outputs[:, n], nets, atol=2e-4)


def loss(layer, outputs, target):
    if layer == "logistic":
        return -(target @ np.log(outputs) + (1 - target) @ np.log(1 - outputs))
    if layer == "softmax":
        return -target @ np.log(outputs)
    squared_error = ((target - outputs) ** 2).sum()
    return squared_error if layer == "linear" else squared_error / 2


@pytest.mark.parametrize("output", backprop.OUTPUT_LAYERS)
def test_one_step_follows_the_finite_difference_gradient(network, output):
    settings = changed(network, output=output, learning_rate=1, initial_weights=[-0.3, 0.3])
    networks = Networks.fresh(settings, [(0,)], np.array([3]), 40, 10)
    features = np.random.default_rng(0).normal(size=40)
    label = 2
    before = weights_of(networks, 0)

    def loss_after_nudge(matrix, place, nudge):
        weight = matrix[place]
        matrix[place] = weight + nudge
        outputs = plain_forward(before, features, settings).outputs
        matrix[place] = weight
        return loss(output, outputs, np.eye(10)[label])

    networks.train_epoch(networks.lesson(features[None], np.array([label])), np.array([1]))

    for old, new in zip(before, weights_of(networks, 0), strict=True):
        for place in np.ndindex(old.shape):
            rise = loss_after_nudge(old, place, 1e-5) - loss_after_nudge(old, place, -1e-5)
            assert old[place] - new[place] == pytest.approx(rise / 2e-5, abs=2e-6)


def test_every_order_of_images_is_equally_likely():
    orders = np.zeros((12_000, 4), np.int64)
    states = np.random.default_rng(0).integers(2**63, size=len(orders)).astype(np.uint64)
    backprop.shuffle(orders, states, 0, np.full(len(orders), 4))
    _, counts = np.unique(orders, axis=0, return_counts=True)
    assert len(counts) == 24
    assert chisquare(counts).pvalue > 0.001


def test_copies_keep_the_face_weights_and_leave_the_original(network):
    faces = clusters("faces", 0)
    settings = changed(network, added_weights=[5, 6])
    networks = untrained(settings, [(0,), (1,)], np.array([3, 4]), faces)
    before = weights_of(networks, 1)

    run = learn_objects(networks, faces, clusters("cars", 1), np.array([2, 2]), None)

    copy = weights_of(next(run), 1)
    np.testing.assert_array_equal(copy.incoming, before.incoming)
    np.testing.assert_array_equal(copy.outgoing[:, :10], before.outgoing)
    added = copy.outgoing[:, 10:]
    assert ((added >= 5) & (added <= 6)).all()
    assert len(list(run)) == 2
    np.testing.assert_array_equal(weights_of(networks, 1).incoming, before.incoming)
