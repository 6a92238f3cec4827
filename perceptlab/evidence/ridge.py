"""Ridge regression with a penalty for each band of predictors, on held-out rows.

One penalty for all would let a wide band of little use drown a narrow one that matters. The
penalties are those under which the training rows are most likely, by the updates of [1]. For a
single band, that is scikit-learn's `BayesianRidge`.

References
----------
[1] MacKay, D. J. C. (1992). Bayesian interpolation. Neural Computation, 4, 415-447.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import cholesky
from scipy.linalg.lapack import dtrtri

from perceptlab.evidence.estimates import Floats, Integers

_MOST_UPDATES = 30
_TOLERANCE = 0.02  # in a band's effective number of slopes
_PENALTY_RANGE = 1e-4, 1e9
_TINY = 1e-12


class Training:
    """The sums over some rows from which any choice of columns can be fitted."""

    def __init__(self, x: Floats, y: Floats) -> None:
        self.x_mean = x.mean(axis=0)
        self.y_mean = y.mean()
        centred = x - self.x_mean
        self._gram = centred.T @ centred
        self._covariances = centred.T @ y
        self._squares = float(((y - self.y_mean) ** 2).sum())
        self._freedom = len(y) - 1

    def _solve(self, columns: Integers, penalties: Floats) -> tuple[Floats, Floats]:
        """The slopes, and how far the data rather than its penalty decide each, from 0 to 1."""
        penalised = self._gram[columns][:, columns] + np.diag(penalties)
        inverse_root, _ = dtrtri(cholesky(penalised, lower=True, check_finite=False), lower=True)
        slopes = inverse_root.T @ (inverse_root @ self._covariances[columns])
        return slopes, 1 - penalties * (inverse_root**2).sum(axis=0)

    def choose_penalties(self, bands: Sequence[Integers]) -> Floats:
        """A penalty for each column of the bands, which list their columns."""
        columns = np.concatenate(bands)
        sizes = [len(band) for band in bands]
        band_of = np.repeat(np.arange(len(bands)), sizes)
        penalties = np.array(sizes, float)[band_of]
        previous_counts = np.full(len(bands), np.inf)
        for _ in range(_MOST_UPDATES):
            slopes, decided = self._solve(columns, penalties)
            counts = np.bincount(band_of, decided).clip(_TINY)
            if np.abs(counts - previous_counts).max() < _TOLERANCE:
                break
            previous_counts = counts
            misfit = self._squares - slopes @ self._covariances[columns] - penalties @ slopes**2
            noise = max(misfit, _TINY) / max(self._freedom - counts.sum(), 1)
            signals = np.bincount(band_of, slopes**2).clip(_TINY**2) / counts
            penalties = (noise / signals).clip(*_PENALTY_RANGE)[band_of]
        return penalties

    def predict(self, x: Floats, columns: Integers, penalties: Floats) -> Floats:
        """The values for other rows, from these of their columns."""
        slopes, _ = self._solve(columns, penalties)
        return np.asarray(self.y_mean + (x[:, columns] - self.x_mean[columns]) @ slopes)
