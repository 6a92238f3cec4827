"""Each name in the expertise study means what it says, judged by what the workflow makes."""

import numpy as np
import pandas as pd
import pytest
from support import STUDY, configure, snakemake

from perceptlab.papers.expertise.population import scores

SINGLE_CATEGORY_SCORES = "work/expertise/population/single_category/*/*/scores.npz"
BASIC_LEVEL_SCORES = "work/follow_ups/basic_level/population/*/*/scores.npz"


def read_result(run, name):
    return pd.read_csv(run / f"results/{name}.csv")


def read_measured_claims(run):
    return read_result(run, "claims").set_index("name")["measured"]


def test_the_basic_arm_learns_categories_and_the_other_arm_classes(finished):
    subjects = read_result(finished, "follow_ups/basic_level/subjects")
    accuracy_by_arm = subjects.groupby("arm")["object_within_category"]
    # Guessing among 2 categories gives 0.5, which these small networks stay below for 10 classes.
    assert accuracy_by_arm.min()["basic"] > 0.8
    assert accuracy_by_arm.median()["subordinate"] < 0.6


@pytest.mark.parametrize(
    ("experiment", "factors"),
    [
        ("expertise/moderation", ["group"]),
        ("expertise/single_category", ["category", "epochs"]),
        ("follow_ups/basic_level", ["arm", "group"]),
    ],
)
def test_the_tables_use_the_configured_scoring(finished, experiment, factors):
    subjects = read_result(finished, f"{experiment}/subjects")
    assert subjects["object_accuracy"].equals(subjects["object_within_category"])
    assert (subjects["object_accuracy"] > subjects["object_all_outputs"]).any()

    regression = read_result(finished, f"{experiment}/regression").set_index(factors)
    means = subjects.groupby(factors)["object_within_category"].mean()
    np.testing.assert_allclose(regression["object_mean"][means.index], means)


def test_the_cohort_s_interaction_uses_the_configured_scoring(finished):
    subjects = read_result(finished, "expertise/moderation/subjects")
    variables = subjects[["object_within_category", "face_accuracy", "experience"]]
    standardised = (variables - variables.mean()) / variables.std(ddof=0)
    objects, faces, experience = standardised.to_numpy().T
    design = np.column_stack([np.ones(len(faces)), faces, experience, faces * experience])
    coefficients = np.linalg.lstsq(design, objects)[0]

    assert read_measured_claims(finished)["cohort_interaction"] == pytest.approx(coefficients[3])


def test_the_population_s_correlation_uses_the_configured_scoring(finished):
    epochs = 60
    correlations = []
    for draw in scores.load(list(finished.glob(SINGLE_CATEGORY_SCORES))):
        faces = draw.scores["face_accuracy"][:, epochs, 0]
        cars = draw.scores["object_within_category"][:, epochs, 0]
        correlations.append(np.corrcoef(faces, cars)[0, 1])
    r = np.mean(correlations)

    curve = read_result(finished, "expertise/population/curve")
    curve = curve.set_index(["experiment", "category", "epochs"])
    assert curve["r"]["single_category", "cars", epochs] == pytest.approx(r)
    assert read_measured_claims(finished)["single_r2_cars"] == pytest.approx(r**2)


def test_the_population_s_draws_differ_and_its_first_is_the_cohort_s(finished):
    (file,) = finished.glob(SINGLE_CATEGORY_SCORES)
    first, second = scores.load([file])
    datasets = read_result(finished, "expertise/data/datasets")

    assert first.description.nearest_mean_accuracy == list(datasets["nearest_mean_accuracy"])
    assert first.description.nearest_mean_accuracy != second.description.nearest_mean_accuracy


def test_the_population_s_basic_arm_learns_categories(finished):
    first, _ = scores.load(list(finished.glob(BASIC_LEVEL_SCORES)))
    after_training = first.scores["object_within_category"][:, -1]
    assert after_training.min() > 0.8


@pytest.mark.slow
def test_noise_costs_the_memory_test_its_last_third(again):
    name = "follow_ups/memory/subjects"
    columns = ["face_memory", "object_memory"]
    chance = 1 / 3
    clean = read_result(again, name)[columns].mean()

    configure(again, STUDY, {"expertise": {"memory": {"noise": 50}}})
    snakemake(again, f"results/{name}.csv")
    noisy = read_result(again, name)[columns].mean()

    # Nothing is left of a noisy probe, so a third of the score above chance goes.
    np.testing.assert_allclose((noisy - chance) / (clean - chance), 2 / 3, atol=0.2)
