import numpy as np
import pandas as pd
import pytest

from perceptlab.evidence.correlation import squared, trend
from perceptlab.evidence.estimates import Estimate, jackknife


def test_the_interval_of_r_squared_starts_at_zero_if_that_of_r_spans_it():
    assert squared(Estimate(0.1, -0.5, 0.4)) == pytest.approx((0.01, 0, 0.25))


def test_the_trend_matches_plain_least_squares():
    numbers = [0, 1, 3]  # Group 2 is empty.
    sizes = [10, 40, 25]
    group = np.repeat(numbers, sizes)
    subjects = len(group)
    x, y = np.random.default_rng(0).normal(size=(2, subjects))

    def slope(kept):
        correlations = []
        for number in numbers:
            members = kept & (group == number)
            correlations.append(np.corrcoef(x[members], y[members])[0, 1])
        return np.polyfit(numbers, correlations, 1, w=np.sqrt(sizes))[0]

    leave_one_out = np.array([slope(kept) for kept in ~np.eye(subjects, dtype=bool)])
    leave_one_out -= pd.Series(leave_one_out).groupby(group).transform("mean").to_numpy()
    expected = jackknife(slope(np.ones(subjects, bool)), leave_one_out, 0.95)

    _, estimate = trend(x[None], y[None], group[None], 4, 0.95)
    np.testing.assert_allclose(np.ravel(estimate), expected, atol=1e-9)
