"""The memory test: its design, the exemplar memory that takes it, and its reliability."""

import numpy as np
import pandas as pd
import pytest
from support import changed, clusters, simulate

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.choosing import remember
from perceptlab.papers.expertise.memory import exemplars
from perceptlab.papers.expertise.memory.analysis import reliability


@pytest.fixture
def settings(config):
    return config.expertise.memory


def draw_design(category, settings, seed=0, **changes):
    random = np.random.default_rng(seed)
    return exemplars.design_test(category, changed(settings, **changes), random)


@pytest.mark.parametrize("classes", ["trained", "novel"])
@pytest.mark.parametrize("study_images", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_no_probe_was_studied_or_trained_on(settings, classes, study_images, seed):
    category = clusters("a", 0, spare=3, novel=8)
    design = draw_design(category, settings, seed, classes=classes, study_images=study_images)
    assert design.probes.shape == (72, 3)
    assert len(design.probes[design.noisy]) == 24
    assert len(design.studied) == 6 * study_images
    assert not set(design.probes.flat) & set(design.studied)
    assert not set(design.probes[0::2].flat) & set(design.probes[1::2].flat)

    shown = np.concatenate([design.probes.ravel(), design.studied])
    expected_roles = {"novel"} if classes == "novel" else {"test", "spare"}
    assert set(category.roles[shown]) == expected_roles
    is_target = np.isin(category.labels[design.probes], category.labels[design.studied])
    assert (is_target == [True, False, False]).all()


def test_small_sets_get_smaller_tests_or_a_refusal(settings):
    design = draw_design(clusters("a", 0, classes=4), settings, classes="novel")
    assert not design.novel
    assert len(design.studied) == 4
    assert len(design.probes) == 24
    with pytest.raises(InputError, match="needs 3 classes of 'a'"):
        draw_design(clusters("a", 0, classes=2), settings)


def test_memory_is_at_chance_on_random_codes_and_perfect_on_separated_ones(settings):
    category = clusters("a", 0, spare=3)
    design = draw_design(category, settings)
    images = len(category.labels)
    random = np.random.default_rng(0)

    def score(codes):
        return remember(codes[design.studied], codes[design.probes]).correct.mean()

    on_random_codes = [score(random.random((images, 8))) for _ in range(400)]
    assert np.mean(on_random_codes) == pytest.approx(1 / 3, abs=0.02)
    assert score(np.ones((images, 8))) == pytest.approx(1 / 3)
    one_hot = np.eye(10)[category.labels.astype(int)]
    assert score(one_hot + random.normal(0, 0.01, one_hot.shape)) == 1


def test_trained_networks_remember_well(config, settings):
    faces = clusters("faces", 0, noise=0.2)
    cars = clusters("cars", 1, noise=0.2)
    materials = {
        category.name: exemplars.materials(category, draw_design(category, settings), None)
        for category in (faces, cars)
    }
    subjects = [{"subject": 0, "hidden": 24, "epochs": 80}]
    test = exemplars.memory_test(materials)
    (row,) = simulate(subjects, faces, [cars], config.expertise.network, (0,), test=test)
    assert row["face_memory"] > 0.85
    assert row["object_memory"] > 0.85
    mean_of_halves = (row["object_memory_half_1"] + row["object_memory_half_2"]) / 2
    assert row["object_memory"] == pytest.approx(mean_of_halves)


def test_reliability_is_the_share_of_true_variance():
    true, first_error, second_error = np.random.default_rng(0).normal(size=(3, 20_000))
    scores = pd.DataFrame(
        {"x_half_1": true + first_error, "x_half_2": true + second_error, "x": true}
    )
    assert reliability(scores, "x", 0.95)["reliability"] == pytest.approx(1 / 1.5, abs=0.02)
