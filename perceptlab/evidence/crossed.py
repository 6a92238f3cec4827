"""Slopes for choices and ratings, with intervals that cover both the choosers and the pictures.

Choosers are clusters, whose spread is measured as it stands. A picture's own appeal is shared by
all choosers, so the clusters miss it. Its variance shows in how far different choosers' residuals
for one picture agree. Passing made-up appeals through the same fit says how much agreement, and how
much error in the slope, a unit of that variance makes. In a complete table of ratings this is the
quasi-F test for crossed raters and items.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate, around

_PROBES = 48
_FEW = 3.5  # degrees of freedom
_TINY = 1e-9


class Fit(NamedTuple):
    slopes: Array
    weights: Array  # each row's part in the information
    expected: Array
    settled: bool


def _numbered(labels: Array) -> tuple[Array, Any]:
    """Each row's number among the labels, and a matrix that sums the rows of each."""
    numbers = np.unique(labels, return_inverse=True)[1]
    return numbers, csr_array((np.ones(len(numbers)), (numbers, np.arange(len(numbers)))))


class Responses:
    """A row for each option of a choice, with how often it was chosen, or for each rating.

    Rows with the same label in `sets` were chosen among, or rated on one rater's scale.
    Predictors come as row x predictor.
    """

    def __init__(self, sets: Array, pictures: Array, choosers: Array, y: Array, chosen: bool):
        self.y, self.chosen = np.asarray(y, float), chosen
        self.sets, self._by_set = _numbered(sets)
        self.pictures, self.by_picture = _numbered(pictures)
        self.choosers, self._by_chooser = _numbered(choosers)
        self.trials = (self._by_set @ self.y)[self.sets] if chosen else np.ones(len(y))

    def part(self, rows: Array, y: Array | None = None) -> "Responses":
        y = (self.y if y is None else y)[rows]
        return Responses(self.sets[rows], self.pictures[rows], self.choosers[rows], y, self.chosen)

    def in_sets(self, values: Array) -> Array:
        """For each row, the sum over its set."""
        return np.asarray(self._by_set @ values)[self.sets]

    def _centred(self, columns: Array, weights: Array) -> Array:
        total = np.maximum(self.in_sets(weights), 1e-300)[:, None]
        return np.asarray(columns - self.in_sets(columns * weights[:, None]) / total)

    def expected(self, score: Array) -> Array:
        """Each row's choices or rating, when the pictures have this utility."""
        ones = np.ones(len(score))
        score = self._centred(score[:, None], ones)[:, 0]
        if not self.chosen:
            return np.asarray(score + self.in_sets(self.y) / self.in_sets(ones))
        odds = np.exp(score.clip(-300, 300))
        return np.asarray(self.trials * odds / self.in_sets(odds))

    def _misfit(self, x: Array, slopes: Array, ridge: float) -> float:
        if not self.chosen:
            return 0  # Least squares needs just the one step.
        surprise = -self.y @ np.log(np.maximum(self.expected(x @ slopes), 1e-300))
        return float(surprise + ridge * slopes @ slopes / 2)

    def fit(self, x: Array, ridge: float = 0) -> Fit:
        """A conditional logit, or least squares with a mean for each rater."""
        slopes = np.zeros(x.shape[1])
        for _ in range(25):
            expected = self.expected(x @ slopes)
            weights = expected if self.chosen else self.trials
            centred = self._centred(x, weights)
            information = centred.T @ (centred * weights[:, None]) + ridge * np.eye(len(slopes))
            step = np.linalg.pinv(information) @ (centred.T @ (self.y - expected) - ridge * slopes)
            if settled := bool(np.abs(centred @ step).max() < 1e-7 * max(self.y.std(), _TINY)):
                break
            while self._misfit(x, slopes + step, ridge) > self._misfit(x, slopes, ridge) + 1e-6:
                step /= 2  # With many options, a whole step can overshoot.
            slopes = slopes + step
        # Choices that all go one way have no finite slope.
        one_way = self.chosen and np.linalg.eigvalsh(information)[0] < _TINY * (x**2).mean()
        return Fit(slopes, weights, expected, settled and not one_way)

    def slope(self, x: Array, level: float) -> Estimate:
        """That of x's last column, given the others."""
        plain = self._centred(x, np.ones(len(x)))
        spread = np.sqrt((plain**2).mean(axis=0))
        flat = not (self.chosen or np.abs(self.y - self.expected(0 * self.y)).max() > _TINY)
        if flat or not (varies := spread > _TINY * np.abs(x).max(axis=0))[-1]:
            return UNKNOWN
        x = plain[:, varies] / spread[varies]
        # Of the other columns only their span matters, so some of them may be redundant.
        sizes, axes = np.linalg.eigh(x[:, :-1].T @ x[:, :-1] / len(x))
        x = np.c_[x[:, :-1] @ (axes[:, sizes > _TINY] / np.sqrt(sizes[sizes > _TINY])), x[:, -1]]
        if np.linalg.eigvalsh(x.T @ x / len(x))[0] < _TINY or not (fit := self.fit(x)).settled:
            return UNKNOWN
        return Estimate(*np.divide(self._interval(x, fit, level), spread[-1]))

    def _interval(self, x: Array, fit: Fit, level: float) -> Estimate:
        count, w = self.by_picture.shape[0], fit.weights
        centred = self._centred(x, w)
        weighted = centred * w[:, None]
        inverse = np.linalg.inv(centred.T @ weighted)
        influence = centred @ inverse

        # The first column holds the residuals. The others hold those of the made-up appeals.
        signs = np.random.default_rng(0).choice([-1, 1], (count, _PROBES)) / math.sqrt(_PROBES)
        appeals = self._centred((np.eye(count) if count <= _PROBES else signs)[self.pictures], w)
        appeals *= w[:, None]
        residuals = np.c_[self.y - fit.expected, appeals - weighted @ (influence.T @ appeals)]

        scale = 1 / np.sqrt(self.by_picture @ w)[self.pictures, None]
        residuals_scaled = residuals * scale
        by_picture = self.by_picture @ residuals_scaled
        agreement = misfit = (by_picture**2).sum(axis=0)
        if misfit[1:].sum() < _TINY * (w @ scale**-2).item() / w.sum() / count:
            return Estimate(fit.slopes[-1], math.nan, math.nan)  # As many slopes as pictures.
        gram = by_picture[:, 1:].T @ by_picture[:, 1:]
        squares = (gram**2).sum() - (count > _PROBES) * (np.diag(gram) ** 2).sum()
        picture_freedom = max(np.trace(gram) ** 2 / max(squares, _TINY), 1)

        of_choosers, chooser_freedom = np.zeros(len(misfit)), math.inf
        share = self._by_chooser @ (w * influence[:, -1] ** 2) / inverse[-1, -1]
        if share.max() < 1 - _TINY:  # More than one chooser bears on the slope.
            pulls = np.array([self._by_chooser @ (own[:, None] * residuals) for own in influence.T])
            pulls /= np.sqrt(1 - share)[:, None]
            of_choosers = (pulls[-1] ** 2).sum(axis=0)
            chooser_freedom = max(1 / (share**2).sum() - 1, 1)
            by_cell = _numbered(self.choosers * count + self.pictures)[1]
            # Fitting the slope has made the choosers disagree, by as much as its own error.
            whole, each = (own @ (weighted * scale) for own in (self.by_picture, by_cell))
            made = np.einsum("ab,acp,bcp->p", whole.T @ whole - each.T @ each, pulls, pulls)
            agreement = misfit - ((by_cell @ residuals_scaled) ** 2).sum(axis=0) + made

        missed = ((self.by_picture @ (w * influence[:, -1])) ** 2).sum() - of_choosers[1:].sum()
        shown = agreement[1:].sum()
        if min(picture_freedom, chooser_freedom) < _FEW:
            # Too few to tell the two apart, so nothing is taken off, as in Clark's min F'.
            agreement[0] = max(agreement[0], misfit[0])
        per_unit = max(missed, 0) / shown if shown > 1e-6 * misfit[1:].sum() else 0
        variance = max(of_choosers[0] + per_unit * max(agreement[0], 0), 1e-300)
        # Satterthwaite's degrees of freedom. The agreement is a difference, and so less sure than
        # its size says. Counting half of what was taken off keeps both the coverage and the power.
        shares = (
            of_choosers[0] / variance,
            per_unit * (misfit[0] + agreement[0]) / 2 * (agreement[0] > 0) / variance,
        )
        unsure = shares[0] ** 2 / chooser_freedom + shares[1] ** 2 / picture_freedom
        found = around(fit.slopes[-1], math.sqrt(variance), 1 / max(unsure, _TINY), level)
        # A few choosers or pictures can agree by luck, but not beyond the error of the counts.
        counts = around(fit.slopes[-1], math.sqrt(inverse[-1, -1]), math.inf, level)
        return counts if self.chosen and counts.high > found.high else found
