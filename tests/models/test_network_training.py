"""Cohorts that learn faces and objects, and are then saved or scored."""

from dataclasses import replace
from operator import itemgetter

import numpy as np
import pandas as pd
import pytest
from support import changed, clusters, simulate

from perceptlab.base.errors import InputError
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.network import Networks
from perceptlab.models.expertise.scoring import accuracy
from perceptlab.models.expertise.training import Schedule, learn_objects, train, untrained

ABLE_SUBJECT = {"subject": 0, "hidden": 16, "epochs": 60}


@pytest.fixture
def network(config):
    return config.expertise.network


@pytest.fixture
def faces():
    return clusters("faces", 0)


@pytest.fixture
def cars():
    return clusters("cars", 1)


def varied_subjects(count, epochs=None):
    return [
        {"subject": n, "hidden": 1 + n * 7 % 12, "epochs": epochs or n % 9} for n in range(count)
    ]


def test_accuracy_is_that_of_numpy_s_argmax_even_with_ties():
    random = np.random.default_rng(0)
    outputs = random.integers(3, size=(200, 7, 9)).astype(np.float32)[:, :, 4:]
    labels = random.integers(5, size=200)
    expected = (outputs.argmax(axis=2) == labels[:, None]).mean(axis=0)
    np.testing.assert_array_equal(accuracy(outputs, labels), expected)


def test_a_subject_does_not_depend_on_the_rest_of_the_cohort(network, faces, cars):
    def sum_weights(copies, faces, objects):
        incoming = copies.weights.incoming[:, : copies.inputs + 1].astype(float)
        return {"sum": np.array([incoming[copies.units(n)].sum() for n in range(len(copies))])}

    def rows_of(subjects):
        rows = simulate(subjects, faces, [cars], network, (0,), test=sum_weights)
        return sorted(rows, key=itemgetter("subject"))

    cohort = varied_subjects(30)
    together = rows_of(cohort)
    assert rows_of(cohort[::-1]) == together
    for n in range(8):
        assert rows_of([cohort[n]]) == [together[n]]


@pytest.mark.parametrize("span", [None, 9])
def test_saved_networks_are_those_of_each_listed_epoch_to_the_last_bit(
    network, faces, cars, tmp_path, span
):
    settings = changed(network, biases=False)
    schedule = Schedule(span, object_epochs=[2, 9])
    file = tmp_path / "networks.npz"
    saved.save(file, train(varied_subjects(5), (0,), faces, [cars], settings, schedule))

    on_faces, *on_cars = saved.load(file)

    assert on_faces.phase == "faces"
    assert [list(snapshot.epochs) for snapshot in on_cars] == [[2] * 5, [9] * 5]
    for stored in on_cars:
        subjects = varied_subjects(5, stored.epochs[0])
        fresh = list(train(subjects, (0,), faces, [cars], settings, Schedule(span)))[-1]
        np.testing.assert_array_equal(
            stored.networks.respond(cars.inputs).outputs,
            fresh.networks.respond(cars.inputs).outputs,
        )


def shuffle_training_labels(category, seed):
    is_trained = category.roles == "train"
    random = np.random.default_rng(seed)
    category.labels[is_trained] = random.permutation(category.labels[is_trained])


def test_shuffled_labels_leave_accuracy_at_chance(network):
    def mean_scores(shuffled):
        rows = []
        for seed in range(12):
            faces = clusters("faces", seed)
            cars = clusters("cars", seed + 100)
            if shuffled:
                shuffle_training_labels(faces, seed)
                shuffle_training_labels(cars, seed)
            rows += simulate([ABLE_SUBJECT], faces, [cars], network, (seed,))
        return pd.DataFrame(rows)[["face_before", "object_within_category"]].mean()

    assert (mean_scores(shuffled=False) > 0.9).all()
    np.testing.assert_allclose(mean_scores(shuffled=True), 0.1, atol=0.06)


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
def test_divergence_is_an_error_that_names_the_parameter(network, faces, cars, output, rate):
    settings = changed(network, output=output, learning_rate=rate)
    with pytest.raises(InputError, match=r"diverged.*network\.learning_rate"):
        list(simulate(varied_subjects(12, 10), faces, [cars], settings, (0,)))


@pytest.mark.parametrize("span", [None, 20])
def test_both_kinds_of_experience_show_equally_many_objects(
    network, faces, cars, monkeypatch, span
):
    images = 120  # For training, in each of the two categories.
    epochs = np.array([1, 7, 20])
    views = np.zeros((3, 2 * images))

    def count_views(self, lesson, orders, lengths):
        for n, length in enumerate(lengths):
            views[n] += np.bincount(orders[n, :length], minlength=2 * images)

    monkeypatch.setattr(Networks, "train_in_order", count_views)
    networks = untrained(network, [(n,) for n in range(3)], np.full(3, 2), faces)

    list(learn_objects(networks, faces, cars, epochs, span))

    face_views, car_views = np.hsplit(views, 2)
    assert list(car_views.sum(axis=1)) == list(epochs * images)
    assert (face_views == (span or epochs[:, None])).all()
    assert (car_views[1] > 0).all()


def test_categories_may_differ_in_width(network):
    faces = clusters("faces", 0, width=20)
    codes = clusters("codes", 1, width=30, noise=0.2)
    (row,) = simulate([ABLE_SUBJECT], faces, [codes], network, (0,))
    assert row["face_accuracy"] > 0.8
    assert row["object_all_outputs"] > 0.8


def test_with_no_epochs_on_faces_they_are_learnt_only_with_the_objects(network):
    settings = changed(network, face_epochs=0)
    (row,) = simulate([ABLE_SUBJECT], clusters("a", 0), [clusters("b", 1)], settings, (0,))
    assert row["face_epochs"] == 0
    assert row["face_before"] < 0.3
    assert row["face_accuracy"] > 0.7


def test_features_that_would_saturate_the_hidden_units_are_refused(network, faces):
    codes = clusters("codes", 1)
    unscaled = replace(codes, inputs=codes.inputs * 20 + 100)
    with pytest.raises(InputError, match="'codes' would saturate"):
        list(simulate(varied_subjects(1), faces, [unscaled], network, (0,)))


def test_categories_that_leak_into_each_other_are_refused(network, faces):
    leaking = replace(faces, name="again", roles=faces.roles[::-1])
    with pytest.raises(InputError, match="trains on a copy"):
        list(simulate(varied_subjects(1), faces, [leaking], network, (0,)))
