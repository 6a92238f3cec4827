"""The responses by condition and by side."""

import numpy as np
import pytest
from scipy import stats
from simulated_choosers import show_at_random, study

from perceptlab.lab.preference.behaviour import by_condition
from perceptlab.lab.preference.behaviour.sides import side_table
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import predictors

CONDITIONS = np.repeat(["x", "y", "z"], 8)


def simulate(seed, behaviour, lead=0, choosers=12, side_bias=0):
    random = np.random.default_rng(seed)
    are_choices = behaviour == "choices"
    score, appeal = random.normal(0, 0.5, (2, 24))
    appeal += lead * (CONDITIONS == "x")
    shown = show_at_random(random, 24, are_choices, choosers)
    return study(random, score, appeal, shown, are_choices, CONDITIONS, side_bias)


@pytest.mark.parametrize("behaviour", ["choices", "ratings"])
def test_a_planted_lead_is_found_and_equal_conditions_seldom_differ(behaviour):
    is_clear = []
    for seed in range(30):
        tables = by_condition.analyse(*simulate(seed, behaviour, lead=1.5), behaviour, 0.95)
        is_clear.append(tables["contrasts"].eval("low > 0 or high < 0"))
    x_and_y, x_and_z, y_and_z = np.mean(is_clear, axis=0)
    assert min(x_and_y, x_and_z) > 0.75
    assert y_and_z < 0.15


def test_one_rater_gives_welch_s_interval():
    trials, measures = simulate(0, "ratings", choosers=1)
    contrast = by_condition.analyse(trials, measures, "ratings", 0.95)["contrasts"].iloc[0]
    welch = stats.ttest_ind(trials["y"][:8], trials["y"][8:16], equal_var=False)
    np.testing.assert_allclose([contrast["low"], contrast["high"]], welch.confidence_interval())


def test_conditions_that_never_meet_have_no_difference():
    trials, measures = simulate(0, "choices")
    conditions = trials["image"].map(measures.set_index("image")["condition"])
    pairings = conditions.groupby(trials["set"]).transform("sum")
    is_kept = pairings.isin(["xy", "yx", "zz"])
    tables = by_condition.analyse(trials[is_kept], measures, "choices", 0.95)
    share = trials["y"][is_kept & (conditions == "x")].mean()
    np.testing.assert_allclose(tables["by_condition"]["mean"], [share, 1 - share, np.nan])
    np.testing.assert_allclose(tables["contrasts"]["difference"], [2 * share - 1, np.nan, np.nan])
    assert "never shown together" in tables["contrasts"]["reason"][1]


@pytest.mark.parametrize("side_bias", [0, 1])
def test_a_side_bias_is_found_only_if_planted(side_bias):
    trials, measures = simulate(0, "choices", side_bias=side_bias)
    side = side_table(Trials(trials, predictors(measures), True).responses, 0.95).iloc[0]
    assert side["share"] == pytest.approx(trials.query("side == 'a'")["y"].mean())
    assert (side["low"] > 0.5) == bool(side_bias)
