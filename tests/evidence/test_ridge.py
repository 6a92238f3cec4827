"""Ridge regression with a penalty for each band."""

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.linear_model import BayesianRidge

from perceptlab.evidence.ridge import Training

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(120, 12))
Y = X @ np.r_[1, -1, RANDOM.normal(0, 0.2, 10)] + RANDOM.normal(3, 1, 120)
COLUMNS = np.arange(12)


def test_one_band_is_bayesian_ridge():
    training = Training(X[:100], Y[:100])
    predicted = training.predict(X[100:], COLUMNS, training.choose_penalties([COLUMNS]))
    expected = BayesianRidge().fit(X[:100], Y[:100]).predict(X[100:])
    assert predicted == pytest.approx(expected, abs=0.01)


def test_the_penalties_of_two_bands_are_the_most_likely():
    bands = [COLUMNS[:2], COLUMNS[2:]]
    x = X - X.mean(axis=0)

    def loss(log_variances):
        noise, *signals = np.exp(log_variances)
        covariance = noise * np.eye(len(x))
        for band, signal in zip(bands, signals, strict=True):
            covariance += signal * x[:, band] @ x[:, band].T
        return -stats.multivariate_normal.logpdf(Y - Y.mean(), cov=covariance)

    noise, *signals = np.exp(optimize.minimize(loss, np.zeros(3)).x)
    penalties = Training(X, Y).choose_penalties(bands)
    assert penalties[[0, -1]] == pytest.approx(noise / np.array(signals), rel=0.05)
