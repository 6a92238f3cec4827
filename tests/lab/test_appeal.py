"""R² on held-out pictures: no picture has a say in the fit that predicts it."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from simulated_choosers import RATINGS, experiment
from sklearn.linear_model import Ridge

from perceptlab.lab.preference.behaviour.appeal import held_out_r2

PICTURES = 30
FOLDS = np.arange(PICTURES) % 5
PENALTY = 0.1
RATINGS_AND_CHOICES = pytest.mark.parametrize("options", [RATINGS, 3], ids=["ratings", "choices"])


def less_set_mean(values, sets):
    return values - values.groupby(sets).transform("mean")


def rating_slopes(rows, x):
    ratings = less_set_mean(rows["y"], rows["set"])
    ridge = Ridge(alpha=PENALTY, fit_intercept=False)
    return ridge.fit(less_set_mean(x, rows["set"]), ratings).coef_


def choice_shares(utility, sets):
    odds = np.exp(utility)
    return odds / odds.groupby(sets).transform("sum")


def choice_slopes(rows, x):
    def loss(slopes):
        shares = choice_shares(x @ slopes, rows["set"])
        return -rows["y"] @ np.log(shares) + PENALTY * slopes @ slopes / 2

    return minimize(loss, np.zeros(x.shape[1]), method="L-BFGS-B", tol=1e-12).x


def reference_r2(responses, x):
    """The same quantity from pandas, scikit-learn and a general optimiser."""
    rows = pd.DataFrame({"set": responses.sets, "picture": responses.pictures, "y": responses.y})
    x = pd.DataFrame((x - x.mean(axis=0)) / x.std(axis=0))
    predicted = pd.Series(np.nan, rows.index)
    for fold in set(FOLDS):
        is_tested = FOLDS[rows["picture"]] == fold
        if responses.are_choices:
            slopes = choice_slopes(rows[~is_tested], x[~is_tested])
            expected = choice_shares(x @ slopes, rows["set"])  # Each set has one choice.
        else:
            expected = x @ rating_slopes(rows[~is_tested], x[~is_tested])
        predicted[is_tested] = less_set_mean(expected, rows["set"])[is_tested]

    observed = less_set_mean(rows["y"], rows["set"]).groupby(rows["picture"]).mean()
    errors = observed - predicted.groupby(rows["picture"]).mean()
    trials = rows.groupby("picture").size()
    return 1 - (trials * errors**2).sum() / (trials * observed**2).sum()


def noise_predictors(responses, count, seed):
    return np.random.default_rng(seed).normal(size=(PICTURES, count))[responses.pictures]


@RATINGS_AND_CHOICES
def test_held_out_r2_is_that_of_an_independent_cross_validation(options):
    responses, x = experiment(0, options, 6, PICTURES, effect=0.8)
    if options == RATINGS:  # With gaps in the table, pictures differ in their numbers of ratings.
        is_kept = np.random.default_rng(0).random(len(x)) < 0.7
        responses = responses.subset(is_kept)
        x = x[is_kept]
    x = np.c_[x, noise_predictors(responses, 2, seed=1)]
    expected = reference_r2(responses, x)
    assert expected > 0.2
    assert held_out_r2(responses, x, FOLDS) == pytest.approx(expected, abs=1e-5)


@RATINGS_AND_CHOICES
def test_many_predictors_of_pure_noise_predict_nothing(options):
    """Fitted to the very pictures that they predict, they would explain about half."""
    for seed in range(5):
        responses, _ = experiment(seed, options, 12, PICTURES, taste_sd=0)
        noise = noise_predictors(responses, PICTURES // 2, seed)
        assert held_out_r2(responses, noise, FOLDS) < 0.1
