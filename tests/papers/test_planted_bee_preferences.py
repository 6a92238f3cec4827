"""The cost paper's verdicts, on made-up scores whose effects are known."""

import numpy as np
import pandas as pd
import pytest

from perceptlab.models.cost.scores import BASELINES, MODELS
from perceptlab.papers.cost import analysis as patterns
from perceptlab.papers.cost import bees, designs
from perceptlab.papers.robustness import analysis as robustness

READINGS = ["as configured", "most_non_gaussian", "features_only", "mean_patch"]
BEES_LIKING = {"radial": 1, "leafy": 1, "1axis": 1, "4axis": 2}
NOISE = np.tile([-0.1, 0.1], 5)


def planted_psnr(condition, effect):
    """PSNR that follows the bees by `effect` dB, and by twice that for fine patterns."""
    liking = sum(BEES_LIKING.get(part, 0) for part in condition.split("_"))
    gain = 2 if "high" in condition else 1
    return effect * liking * gain


def pattern_scores(effect_by_model):
    conditions = []
    for experiment in designs.FACTORS:
        conditions += designs.conditions(experiment)
    rows = []
    for model, effect in effect_by_model.items():
        for condition in conditions:
            for number, noise in enumerate(NOISE):
                image = f"generated_{condition}_{number}"
                psnr = planted_psnr(condition, effect) + noise
                rows.append({"model": model, "image": image, "psnr": psnr})
    return pd.DataFrame(rows).assign(capped=False, converged=True, variance_rebuilt=1)


def compare_with_bees(*ica_effects, capped=False):
    """The tables for ICA's planted effect under each reading in turn."""
    by_reading = []
    for effect, reading in zip(ica_effects, READINGS, strict=False):
        scores = pattern_scores({"ica": effect, "febam": -1, "pca": 0, "mean": 1})
        by_reading.append(scores.assign(capped=capped, reading=reading))
    return bees.analyse(pd.concat(by_reading), 0.95, 0.5, 200, True, 0, "made up")


def verdicts_by_name(tables):
    return tables["claims"].set_index("name")["verdict"]


@pytest.mark.parametrize(
    ("effect", "verdict", "fit", "like_baseline"),
    [(1, "holds", 1, "mean"), (-1, "fails", 1 / 9, ""), (0.05, "fails", 1 / 9, "pca")],
)
def test_planted_reversed_and_negligible_preferences(effect, verdict, fit, like_baseline):
    tables = compare_with_bees(effect)
    verdicts = verdicts_by_name(tables)
    assert set(verdicts.filter(regex="^ica_(prefers|symmetry)")) == {verdict}
    assert set(verdicts.filter(regex="blue|foliage_interaction|better_foliage")) == {""}
    assert (verdicts["ica_fits_better_all"] == "holds") == (effect == 1)

    fits = tables["fit"].set_index(["experiment", "model"])["fit"]
    assert fits["all", "ica"] == fit
    preferences = tables["preferences"].set_index(["contrast", "model"])
    assert preferences.loc[("4axis_low - 1axis_low", "ica"), "same_as_baseline"] == like_baseline


@pytest.mark.parametrize(
    ("effects", "verdict"),
    [((1, 1, 1, -1), "holds"), ((1, 1, -1, 1), "depends"), ((-1, -1, -1, 1), "fails")],
)
def test_three_readings_vote(effects, verdict):
    assert verdicts_by_name(compare_with_bees(*effects))["ica_prefers_foliage"] == verdict


def test_perfect_rebuilds_give_no_verdict():
    claim = compare_with_bees(1, 1, capped=True)["claims"].loc["ica_prefers_symmetry"]
    assert claim["verdict"] == "inconclusive"
    assert "ceiling" in claim["note"]


def test_a_variant_counts_only_for_the_claims_that_it_changes():
    tables = compare_with_bees(1)
    main = tables["claims"].reset_index(drop=True)
    variant = main.copy()
    variant.loc[variant["name"] == "ica_prefers_foliage", "measured"] += 1
    outcomes = [tables["outcomes"], tables["outcomes"]]
    settings = {"main": {"seed": "0"}, "other": {"seed": "1"}}

    summary = robustness.analyse([main, variant], outcomes, settings)["summary"]

    times_held = summary.set_index("name")["holds"]
    assert times_held["ica_prefers_foliage"] == 2
    assert times_held["ica_prefers_symmetry"] == 1


def test_more_starts_on_the_same_patterns_are_no_more_evidence():
    random = np.random.default_rng(0)
    rows = []
    for condition in designs.conditions("foliage"):
        for number in range(5):
            for model in (*MODELS, *BASELINES):
                image = f"generated_{condition}_{number}"
                rows.append({"image": image, "model": model, "psnr": random.normal()})
    one_start = pd.DataFrame(rows).assign(
        capped=False, converged=True, variance_rebuilt=1, reading="as configured"
    )
    many_starts = pd.concat([one_start] * 20, ignore_index=True)

    from_one = patterns.analyse(one_start, "foliage", 0.95)["contrasts"]
    from_many = patterns.analyse(many_starts, "foliage", 0.95)["contrasts"]
    pd.testing.assert_frame_equal(from_one, from_many)
