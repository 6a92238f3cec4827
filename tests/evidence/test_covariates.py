"""Predictions and correlations that allow for covariates, against the libraries."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from statsmodels.regression.linear_model import OLS

from perceptlab.evidence.regression import held_out, partial_correlation


@pytest.fixture
def sample():
    random = np.random.default_rng(0)
    covariates = random.normal(size=(40, 2))
    x = random.normal(size=40)
    y = covariates @ [1, 0.5] + 0.4 * x + random.normal(size=40)
    return x, y, covariates


def test_held_out_predictions_match_scikit_learn_s(sample):
    _, y, covariates = sample
    expected = cross_val_predict(LinearRegression(), covariates, y, cv=LeaveOneOut())
    np.testing.assert_allclose(held_out(y, covariates), expected)


def test_the_partial_correlation_matches_the_t_of_statsmodels(sample):
    x, y, covariates = sample
    fit = OLS(y, np.column_stack([x, covariates, np.ones(len(y))])).fit()
    t = fit.tvalues[0]
    expected = t / np.sqrt(t**2 + fit.df_resid)
    assert partial_correlation(x, y, covariates, 0.95).value == pytest.approx(expected)
