from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from scipy.stats import chisquare
from support import changed, clusters, simulate

from perceptlab.base.errors import InputError
from perceptlab.models.expertise import backprop, saved
from perceptlab.models.expertise import subjects as cohort
from perceptlab.models.expertise.cohort_designs import Levels, Person
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.testing import accuracy
from perceptlab.models.expertise.training import Schedule, learn_objects, train, untrained

LAYERS = backprop.OUTPUT_LAYERS


@pytest.fixture
def network(config):
    return config.expertise.network


def weights_of(networks, n):
    """One network's two matrices in float64, with the biases last."""
    incoming, outgoing, bias = networks.weights
    units = networks.units(n)
    second = np.vstack([outgoing[units], bias[n]])[:, : networks.outputs]
    return incoming[units, : networks.inputs + 1].astype(float), second.astype(float)


def run_forward(w1, w2, x, settings):
    x = np.append(x, settings.biases)
    h = np.append(expit(w1 @ x), settings.biases)
    squash = {"softmax": softmax, "linear": np.positive}.get(settings.output, expit)
    return x, h, squash(h @ w2)


def plain_trainer(w1, w2, inputs, labels, orders, settings):
    """Textbook online backpropagation, with momentum and the early stop."""
    v1, v2, errors = 0, 0, []
    for order in orders:
        squared = 0
        for i in order:
            x, h, o = run_forward(w1, w2, inputs[i], settings)
            miss = np.eye(len(o))[labels[i]] - o
            squared += miss @ miss
            slope = {"linear": 2, "logistic_squared": o * (1 - o)}.get(settings.output, 1)
            hidden_delta = (w2 @ (miss * slope) * h * (1 - h))[:-1]
            v2 = settings.momentum * v2 + settings.learning_rate * np.outer(h, miss * slope)
            v1 = settings.momentum * v1 + settings.learning_rate * np.outer(hidden_delta, x)
            w1, w2 = w1 + v1, w2 + v2
        errors.append(squared / len(order) / (len(o) if settings.error == "mean" else 1))
        if errors[-1] < settings.stop_error:
            break
    return w1, w2, errors


def orders_of(networks, n, images, epochs):
    state, orders = networks.states[n : n + 1].copy(), np.zeros((epochs, 1, images), np.int64)
    for order in orders:
        backprop.shuffle(order, state, 0, np.array([images]))
    return orders[:, 0]


@pytest.mark.parametrize(
    ("output", "changes", "width", "classes"),
    [
        *((layer, {"momentum": 0.5}, 40, 10) for layer in LAYERS),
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
    networks = Networks.fresh(settings, [(n,) for n in range(6)], hidden, width, classes)
    starts = [
        (*weights_of(networks, n), inputs, labels, orders_of(networks, n, len(inputs), 6))
        for n in range(6)
    ]
    # A criterion that stops some networks and not others.
    criterion = np.mean(plain_trainer(*starts[1], settings)[2][2:4])
    networks.settings = settings = changed(settings, stop_error=criterion)

    epochs = sum(networks.learn_to_criterion(networks.lesson(inputs, labels)))
    assert (epochs[0], epochs[1]) == (6, 4)
    for n, start in enumerate(starts):
        w1, w2, errors = plain_trainer(*start, settings)
        assert epochs[n] == len(errors)
        for found, expected in zip(weights_of(networks, n), (w1, w2), strict=True):
            np.testing.assert_allclose(found, expected, atol=5e-5)
        nets = [run_forward(w1, w2, x, settings)[1] @ w2 for x in inputs[:5]]
        np.testing.assert_allclose(networks.respond(inputs[:5]).outputs[:, n], nets, atol=2e-4)


@pytest.mark.parametrize("output", LAYERS)
def test_one_step_follows_the_finite_difference_gradient(network, output):
    settings = changed(network, output=output, learning_rate=1, initial_weights=[-0.3, 0.3])
    networks = Networks.fresh(settings, [(0,)], np.array([3]), 40, 10)
    x, target, before = (
        np.random.default_rng(0).normal(size=40),
        np.eye(10)[2],
        weights_of(networks, 0),
    )

    def loss():
        o = run_forward(*before, x, settings)[2]
        if output == "logistic":
            return -(target @ np.log(o) + (1 - target) @ np.log(1 - o))
        if output == "softmax":
            return -target @ np.log(o)
        return ((target - o) ** 2).sum() * (1 if output == "linear" else 0.5)

    networks.epoch(networks.lesson(x[None], np.array([2])), np.array([1]))
    for old, new in zip(before, weights_of(networks, 0), strict=True):
        for place in np.ndindex(old.shape):
            start, losses = old[place], []
            for old[place] in (start + 1e-5, start - 1e-5):
                losses.append(loss())
            old[place] = start
            assert start - new[place] == pytest.approx((losses[0] - losses[1]) / 2e-5, abs=2e-6)


def test_accuracy_is_that_of_numpy_s_argmax_even_with_ties():
    random = np.random.default_rng(0)
    outputs, labels = (
        random.integers(3, size=(200, 7, 9)).astype(np.float32)[:, :, 4:],
        random.integers(5, size=200),
    )
    np.testing.assert_array_equal(
        accuracy(outputs, labels), (outputs.argmax(axis=2) == labels[:, None]).mean(axis=0)
    )


def test_every_order_of_images_is_equally_likely():
    orders = np.zeros((12_000, 4), np.int64)
    states = np.random.default_rng(0).integers(2**63, size=len(orders)).astype(np.uint64)
    backprop.shuffle(orders, states, 0, np.full(len(orders), 4))
    counts = np.unique(orders, axis=0, return_counts=True)[1]
    assert len(counts) == 24
    assert chisquare(counts).pvalue > 0.001


def subjects(count, epochs=None):
    return [
        {"subject": n, "hidden": 1 + n * 7 % 12, "epochs": epochs or n % 9} for n in range(count)
    ]


def test_a_subject_does_not_depend_on_the_rest_of_the_cohort(network):
    faces, objects, everyone = clusters("faces", 0), clusters("cars", 1), subjects(30)

    def exact(copies, faces, objects):
        return {"sum": np.array([weights_of(copies, n)[0].sum() for n in range(len(copies))])}

    def rows(some):
        found = simulate(some, faces, [objects], network, (0,), test=exact)
        return sorted(found, key=lambda row: row["subject"])

    whole = rows(everyone)
    assert rows(everyone[::-1]) == whole
    assert [row for one in everyone[:8] for row in rows([one])] == whole[:8]


@pytest.mark.parametrize("span", [None, 9])
def test_saved_networks_are_those_of_each_listed_epoch_to_the_last_bit(network, tmp_path, span):
    faces, cars, settings = (
        clusters("faces", 0),
        clusters("cars", 1),
        changed(network, biases=False),
    )
    saved.save(
        tmp_path / "n.npz",
        train(subjects(5), (0,), faces, [cars], settings, Schedule(span, (), [2, 9])),
    )
    on_faces, *on_cars = saved.load(tmp_path / "n.npz")
    assert (on_faces.phase, [list(s.epochs) for s in on_cars]) == ("faces", [[2] * 5, [9] * 5])
    for stored in on_cars:
        *_, fresh = train(
            subjects(5, stored.epochs[0]), (0,), faces, [cars], settings, Schedule(span)
        )
        answers = (snapshot.networks.respond(cars.inputs).outputs for snapshot in (stored, fresh))
        np.testing.assert_array_equal(*answers)


def test_shuffled_labels_leave_accuracy_at_chance(network):
    def scores(shuffled):
        found = []
        for seed in range(12):
            both = [clusters(name, seed + 100 * n) for n, name in enumerate(("faces", "cars"))]
            for category in both if shuffled else ():
                trained = category.roles == "train"
                category.labels[trained] = np.random.default_rng(seed).permutation(
                    category.labels[trained]
                )
            found += simulate(
                [{"subject": 0, "hidden": 16, "epochs": 60}], both[0], both[1:], network, (seed,)
            )
        return pd.DataFrame(found)[["face_before", "object_within_category"]].mean()

    assert (scores(shuffled=False) > 0.9).all()
    np.testing.assert_allclose(scores(shuffled=True), 0.1, atol=0.06)


@pytest.mark.parametrize(
    ("output", "rate"),
    [
        ("linear", 1),
        ("linear", 1e30),
        ("logistic", 50),
        ("softmax", 50),
        ("logistic_squared", 5000),
    ],
)
def test_divergence_is_an_error_that_names_the_parameter(network, output, rate):
    settings = changed(network, output=output, learning_rate=rate)
    with pytest.raises(InputError, match=r"diverged.*network\.learning_rate"):
        list(
            simulate(subjects(12, 10), clusters("faces", 0), [clusters("cars", 1)], settings, (0,))
        )


def test_copies_keep_the_face_weights_and_leave_the_original(network):
    faces = clusters("faces", 0)
    networks = untrained(
        changed(network, added_weights=[5, 6]), [(0,), (1,)], np.array([3, 4]), faces
    )
    before = weights_of(networks, 1)
    steps = learn_objects(networks, faces, clusters("cars", 1), np.array([2, 2]), None)
    w1, w2 = weights_of(next(steps), 1)
    np.testing.assert_array_equal(w1, before[0])
    np.testing.assert_array_equal(w2[:, :10], before[1])
    assert ((w2[:, 10:] >= 5) & (w2[:, 10:] <= 6)).all()
    assert len(list(steps)) == 2
    np.testing.assert_array_equal(weights_of(networks, 1)[0], before[0])


@pytest.mark.parametrize("span", [None, 20])
def test_both_kinds_of_experience_show_equally_many_objects(network, monkeypatch, span):
    faces, epochs, seen = clusters("faces", 0), np.array([1, 7, 20]), np.zeros((3, 240))

    def count(self, lesson, orders, lengths):
        for n, length in enumerate(lengths):
            seen[n] += np.bincount(orders[n, :length], minlength=240)

    monkeypatch.setattr(Networks, "show", count)
    networks = untrained(network, [(n,) for n in range(3)], np.full(3, 2), faces)
    list(learn_objects(networks, faces, clusters("cars", 1), epochs, span))
    assert list(seen[:, 120:].sum(axis=1)) == list(epochs * 120)
    assert (seen[:, :120] == (span or epochs[:, None])).all()
    assert (seen[1, 120:] > 0).all()


def test_categories_may_differ_in_width(network):
    faces, codes = clusters("faces", 0, width=20), clusters("codes", 1, width=30, noise=0.2)
    (row,) = simulate([{"subject": 0, "hidden": 16, "epochs": 60}], faces, [codes], network, (0,))
    assert min(row["face_accuracy"], row["object_all_outputs"]) > 0.8


def test_with_no_epochs_on_faces_they_are_learnt_only_with_the_objects(network):
    one, sets = [{"subject": 0, "hidden": 16, "epochs": 60}], (clusters("a", 0), [clusters("b", 1)])
    (row,) = simulate(one, *sets, changed(network, face_epochs=0), (0,))
    assert (row["face_epochs"], row["face_before"] < 0.3, row["face_accuracy"] > 0.7) == (0, 1, 1)


def test_categories_that_cannot_go_together_are_refused(network):
    faces = clusters("faces", 0)
    unscaled = replace(codes := clusters("codes", 1), inputs=codes.inputs * 20 + 100)
    with pytest.raises(InputError, match="'codes' would saturate"):
        list(simulate(subjects(1), faces, [unscaled], network, (0,)))
    leaking = replace(faces, name="again", roles=faces.roles[::-1])
    with pytest.raises(InputError, match="trains on a copy"):
        list(simulate(subjects(1), faces, [leaking], network, (0,)))


def test_scores_map_to_hidden_units_and_epochs(config):
    people = [
        Person(id="a", cfmt=54 / 72, experience=2.25),
        Person(id="b", cfmt=0.4722, experience=9),
    ]
    mapped = cohort.from_people(people, config.expertise.mapping)
    assert [(s["hidden"], s["epochs"]) for s in mapped] == [(6, 23), (3, 90)]


def test_levels_follow_gaussian_odds(config):
    levels = config.expertise.single_category.model_dump(exclude={"subjects", "experience_as"})
    drawn = pd.DataFrame(
        cohort.simulated_levels(0, Levels(numbers=(0, 5000), category="cars", **levels))
    )
    odds = np.exp(-(((np.arange(6) - 2.5) / 1.5) ** 2) / 2)
    assert (
        chisquare(drawn["epochs"].value_counts().sort_index(), odds / odds.sum() * 5000).pvalue
        > 0.001
    )
    assert abs(drawn["hidden"].corr(drawn["epochs"])) < 0.05
