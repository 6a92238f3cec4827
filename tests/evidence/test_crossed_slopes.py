"""Slopes of choices and ratings, and their intervals over choosers and pictures."""

import numpy as np
import pytest
from scipy import stats
from simulated_choosers import (
    AWKWARD_DESIGNS,
    RATINGS,
    awkward_rates,
    cheaper_on_one_side,
    experiment,
    fixed_pairs,
    shows_an_effect,
    t_test_shows_an_effect,
)
from statsmodels.discrete.conditional_models import ConditionalLogit
from statsmodels.regression.linear_model import OLS

from perceptlab.evidence.crossed import Responses


def test_slopes_of_choices_are_those_of_statsmodels():
    choices, x = experiment(0, options=3, choosers=4, pictures=10, effect=0.5, trials=25)
    x = np.c_[x, x**2]
    reference = ConditionalLogit(choices.y, x, groups=choices.sets).fit(method="newton", disp=0)
    np.testing.assert_allclose(choices.fit(x).slopes, reference.params, atol=1e-5)


def test_slopes_of_ratings_are_those_of_statsmodels():
    ratings, x = experiment(0, RATINGS, choosers=6, pictures=10, effect=0.5)
    is_kept = np.random.default_rng(0).random(len(x)) < 0.7
    ratings = ratings.subset(is_kept)
    x = x[is_kept]
    rater_columns = np.eye(6)[ratings.sets]
    reference = OLS(ratings.y, np.c_[x, rater_columns]).fit()
    assert ratings.slope(x, 0.95).value == pytest.approx(reference.params[0])


def test_one_rater_gives_scaled_hc3_errors_with_bell_and_mccaffrey_s_degrees_of_freedom():
    ratings, x = experiment(0, RATINGS, choosers=1, pictures=12, effect=0.5)
    columns = np.c_[x, np.ones(12)]
    reference = OLS(ratings.y, columns).fit(cov_type="HC3")
    pulls = np.linalg.pinv(columns)
    residual_maker = np.eye(12) - columns @ pulls
    form = residual_maker * (pulls[0] / np.diag(residual_maker)) ** 2 @ residual_maker
    freedom = np.trace(form) ** 2 / np.trace(form @ form)
    ordinary_correction = min(np.trace(form) / (pulls[0] ** 2).sum(), 1.5)
    error = reference.bse[0] / np.sqrt(ordinary_correction)
    expected = stats.t.interval(0.95, freedom, reference.params[0], error)
    slope = ratings.slope(x, 0.95)
    np.testing.assert_allclose([slope.low, slope.high], expected)


@pytest.mark.parametrize(("design", "are_choices"), AWKWARD_DESIGNS)
def test_awkward_designs_seldom_miss_a_true_zero(design, are_choices):
    slope_misses, verdicts, no_interval = awkward_rates(design, are_choices, run_count=20)
    assert max(slope_misses, verdicts) <= 0.15
    assert no_interval == (design in (cheaper_on_one_side, fixed_pairs))


def test_raters_who_differ_only_in_slope_give_the_t_test_s_interval():
    slopes = np.random.default_rng(0).normal(size=8)
    x = np.tile(np.arange(10.0), 8)
    raters = np.repeat(range(8), 10)
    ratings = Responses(raters, x, raters, slopes[raters] * x, are_choices=False)
    expected = stats.ttest_1samp(slopes, 0).confidence_interval()
    slope = ratings.slope(x[:, None], 0.95)
    np.testing.assert_allclose([slope.low, slope.high], expected)


@pytest.mark.parametrize("options", [2, 3, RATINGS])
def test_with_no_mean_effect_about_5_percent_of_intervals_miss_zero(options):
    misses = []
    for choosers, pictures in ((8, 40), (40, 10), (8, 80)):
        for seed in range(80):
            run = experiment(seed, options, choosers, pictures, trials=15)
            misses.append(shows_an_effect(run))
    assert 0.01 < np.mean(misses) < 0.09


def test_where_only_choosers_vary_power_is_near_the_t_test_s():
    runs = [
        experiment(seed, options=2, choosers=8, pictures=40, effect=0.45, appeal_sd=0)
        for seed in range(80)
    ]
    power = np.mean([shows_an_effect(run) for run in runs])
    t_test_power = np.mean([t_test_shows_an_effect(run) for run in runs])
    assert power > max(t_test_power - 0.1, 0.3)


def test_one_large_array_with_a_clear_favourite_has_a_slope():
    x = np.array([0.0, 1, 2, 3, 4, 5, 6, 32])
    counts = np.array([5, 5, 5, 5, 5, 5, 5, 150])
    all_the_same = np.zeros(8)
    fit = Responses(all_the_same, x, all_the_same, counts, are_choices=True).fit(x[:, None])
    assert fit.converged
    assert fit.expected @ x == pytest.approx(counts @ x)
