"""Slopes for choices and ratings, with intervals that cover both the choosers and the pictures.

Choosers and pictures are crossed samples, and an interval that takes either as fixed is too
narrow [1]. In a complete table of ratings, the remedy is the quasi-F test for crossed raters and
items. This module carries its idea over to incomplete tables and to choices, by the method of
moments. The sources give the parts. The way in which they are joined is ours, and it is checked
by simulation: see docs/verdicts.md.

1. Fit the slopes: a conditional logit for choices, and least squares for ratings
   (`Responses.fit`).
2. Take the choosers as clusters, and measure how far they differ: a sandwich variance, with each
   cluster corrected for its leverage in the spirit of [2] (`_chooser_variance`).
3. A picture's own appeal is shared by all choosers, so the clusters miss it. Its variance shows
   in how far different choosers' residuals for one picture agree (`_agreement`).
4. Pass made-up appeals, the *probes*, through the same fit (`_residuals`). They say how much
   agreement, and how much error in the slope, a unit of that variance makes
   (`_variance_per_agreement`). With many pictures, random signs stand in for a probe for each, as
   in Hutchinson's estimator of a trace [3].
5. Add the two variances, and give the sum Satterthwaite's degrees of freedom [4]
   (`_crossed_interval`).

References
----------
[1] Clark, H. H. (1973). The language-as-fixed-effect fallacy: a critique of language statistics
    in psychological research. Journal of Verbal Learning and Verbal Behavior, 12, 335-359.
[2] Bell, R. M., & McCaffrey, D. F. (2002). Bias reduction in standard errors for linear
    regression with multi-stage samples. Survey Methodology, 28, 169-181.
[3] Hutchinson, M. F. (1989). A stochastic estimator of the trace of the influence matrix for
    Laplacian smoothing splines. Communications in Statistics - Simulation and Computation, 18,
    1059-1076.
[4] Satterthwaite, F. E. (1946). An approximate distribution of estimates of variance components.
    Biometrics Bulletin, 2, 110-114.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate, t_interval

_MOST_PROBES = 48
_FEW_DEGREES_OF_FREEDOM = 3.5
_MOST_NEWTON_STEPS = 25
_STEP_TOLERANCE = 1e-7  # in SDs of the responses
_LOSS_TOLERANCE = 1e-6
_LARGEST_UTILITY = 300  # Beyond this, the odds might overflow.
_LEAST_AGREEMENT = 1e-6  # as a share of the misfit
_TINY = 1e-9  # Anything smaller is taken for rounding error.
_ABOVE_ZERO = 1e-300  # A floor for divisors and logarithms.

# The columns of the residuals, and of all that is computed from them.
_OBSERVED = 0
_PROBES = slice(1, None)


class Fit(NamedTuple):
    slopes: Array  # for each predictor
    weights: Array  # each row's part in the information
    expected: Array  # each row's fitted choices or rating
    converged: bool  # whether the slopes converged to finite values


def _group_rows(labels: Array) -> tuple[Array, csr_array]:
    """Each row's number among the labels, and a label x row matrix that sums the rows of each."""
    _, numbers = np.unique(labels, return_inverse=True)
    rows = np.arange(len(numbers))
    return numbers, csr_array((np.ones(len(numbers)), (numbers, rows)))


class Responses:
    """A row for each option of a choice, with how often it was chosen, or for each rating.

    `y` holds counts of choices if `chosen` is true, and otherwise ratings. Rows with the same
    label in `sets` were chosen among, or rated on one rater's scale. Sets, pictures and choosers
    are numbered from 0 in the order of their labels. Predictors, `x`, come as row x predictor.
    """

    def __init__(self, sets: Array, pictures: Array, choosers: Array, y: Array, are_choices: bool):
        self.y = np.asarray(y, float)
        self.are_choices = are_choices
        self.sets, self.by_set = _group_rows(sets)
        self.pictures, self.by_picture = _group_rows(pictures)
        self.choosers, self.by_chooser = _group_rows(choosers)
        self.trials = self.in_sets(self.y) if are_choices else np.ones(len(y))

    @property
    def picture_count(self) -> int:
        return int(self.by_picture.shape[0])

    def subset(self, rows: Array, y: Array | None = None) -> "Responses":
        """Just these rows, numbered afresh. A `y` for all the rows replaces the responses."""
        if y is None:
            y = self.y
        return Responses(
            self.sets[rows], self.pictures[rows], self.choosers[rows], y[rows], self.are_choices
        )

    def in_sets(self, values: Array) -> Array:
        """For each row, the sum over its set."""
        return np.asarray(self.by_set @ values)[self.sets]

    def centre_in_sets(self, columns: Array, weights: Array) -> Array:
        """Each column, less its weighted mean in each set."""
        total_weights = np.maximum(self.in_sets(weights), _ABOVE_ZERO)[:, None]
        means = self.in_sets(columns * weights[:, None]) / total_weights
        return np.asarray(columns - means)

    def expected(self, utility: Array) -> Array:
        """Each row's choices or rating, when the pictures have this utility."""
        ones = np.ones(len(utility))
        utility = self.centre_in_sets(utility[:, None], ones)[:, 0]
        if not self.are_choices:
            mean_ratings = self.in_sets(self.y) / self.in_sets(ones)
            return np.asarray(utility + mean_ratings)
        odds = np.exp(utility.clip(-_LARGEST_UTILITY, _LARGEST_UTILITY))
        return np.asarray(self.trials * odds / self.in_sets(odds))

    def fit(self, x: Array, ridge: float = 0) -> Fit:
        """A conditional logit, or least squares with a mean for each rater, by Newton's method."""
        slopes = np.zeros(x.shape[1])
        penalty = ridge * np.eye(len(slopes))
        tolerance = _STEP_TOLERANCE * max(self.y.std(), _TINY)
        for _ in range(_MOST_NEWTON_STEPS):
            expected = self.expected(x @ slopes)
            weights = expected if self.are_choices else self.trials
            centred = self.centre_in_sets(x, weights)
            information = centred.T @ (centred * weights[:, None]) + penalty
            gradient = centred.T @ (self.y - expected) - ridge * slopes
            step = np.linalg.pinv(information) @ gradient
            converged = bool(np.abs(centred @ step).max() < tolerance)
            if converged:
                break
            if self.are_choices:  # Least squares needs just the one whole step.
                step = self._shorten_step(x, slopes, step, ridge)
            slopes = slopes + step

        # Choices that all go one way have no finite slope.
        if self.are_choices and np.linalg.eigvalsh(information)[0] < _TINY * (x**2).mean():
            converged = False
        return Fit(slopes, weights, expected, converged)

    def _choice_loss(self, x: Array, slopes: Array, ridge: float) -> float:
        """The negative log likelihood, but for a constant, plus the ridge's penalty."""
        expected = np.maximum(self.expected(x @ slopes), _ABOVE_ZERO)
        return float(-self.y @ np.log(expected) + ridge * slopes @ slopes / 2)

    def _shorten_step(self, x: Array, slopes: Array, step: Array, ridge: float) -> Array:
        """Halve a step until the loss does not rise: with many options, it can overshoot."""
        highest_loss = self._choice_loss(x, slopes, ridge) + _LOSS_TOLERANCE
        while self._choice_loss(x, slopes + step, ridge) > highest_loss:
            step = step / 2
        return step

    def _ratings_vary(self) -> bool:
        """Whether any rater's ratings differ from each other."""
        mean_ratings = self.expected(np.zeros(len(self.y)))
        return bool(np.abs(self.y - mean_ratings).max() > _TINY)

    def slope(self, x: Array, confidence: float) -> Estimate:
        """The slope of x's last column, given the others. It is unknown if the data cannot say."""
        if not self.are_choices and not self._ratings_vary():
            return UNKNOWN
        centred = self.centre_in_sets(x, np.ones(len(x)))
        sd = np.sqrt((centred**2).mean(axis=0))
        varies = sd > _TINY * np.abs(x).max(axis=0)
        if not varies[-1]:
            return UNKNOWN

        standardised = centred[:, varies] / sd[varies]
        design = np.c_[_orthonormal_basis(standardised[:, :-1]), standardised[:, -1]]
        repeats_the_others = np.linalg.eigvalsh(design.T @ design / len(design))[0] < _TINY
        if repeats_the_others:
            return UNKNOWN
        fit = self.fit(design)
        if not fit.converged:
            return UNKNOWN

        per_sd = _crossed_interval(self, design, fit, confidence)
        return Estimate(per_sd.value / sd[-1], per_sd.low / sd[-1], per_sd.high / sd[-1])


def _orthonormal_basis(columns: Array) -> Array:
    """Uncorrelated columns of unit variance with the same span, so that none is redundant."""
    variances, axes = np.linalg.eigh(columns.T @ columns / len(columns))
    kept = variances > _TINY
    return np.asarray(columns @ (axes[:, kept] / np.sqrt(variances[kept])))


class _LinearFit(NamedTuple):
    """A fit as weighted least squares, which a logit also is for small changes in the responses."""

    weights: Array  # for each row
    weighted_x: Array  # row x predictor: centred in sets, and times the weights
    covariance: Array  # predictor x predictor: the inverse of the information
    influence: Array  # row x predictor: how far a unit of residual moves each slope


def _linearise(responses: Responses, x: Array, weights: Array) -> _LinearFit:
    centred = responses.centre_in_sets(x, weights)
    weighted_x = centred * weights[:, None]
    covariance = np.linalg.inv(centred.T @ weighted_x)
    return _LinearFit(weights, weighted_x, covariance, influence=centred @ covariance)


def _probe_appeals(picture_count: int) -> Array:
    """Made-up appeals, as picture x probe. Each picture's squares sum to 1."""
    if picture_count <= _MOST_PROBES:
        return np.eye(picture_count)
    signs = np.random.default_rng(0).choice([-1, 1], (picture_count, _MOST_PROBES))
    return np.asarray(signs / math.sqrt(_MOST_PROBES))


def _residuals(responses: Responses, fit: Fit, linear: _LinearFit) -> Array:
    """Row x column: first the observed residuals, and then those that each probe would leave."""
    appeals = _probe_appeals(responses.picture_count)[responses.pictures]
    effects = responses.centre_in_sets(appeals, linear.weights)
    effects *= linear.weights[:, None]
    taken_by_slopes = linear.weighted_x @ (linear.influence.T @ effects)
    return np.asarray(np.c_[responses.y - fit.expected, effects - taken_by_slopes])


class _PictureMisfit(NamedTuple):
    """How far the residuals of each picture, taken together, are from 0."""

    scale: Array  # row x 1: one over the root of its picture's total weight
    scaled_residuals: Array  # row x column
    sums: Array  # picture x column: of the scaled residuals
    misfit: Array  # for each column: the sum of the squares of those sums


def _picture_misfit(responses: Responses, weights: Array, residuals: Array) -> _PictureMisfit:
    scale = 1 / np.sqrt(responses.by_picture @ weights)[responses.pictures, None]
    scaled_residuals = residuals * scale
    sums = responses.by_picture @ scaled_residuals
    return _PictureMisfit(scale, scaled_residuals, sums, misfit=(sums**2).sum(axis=0))


def _slopes_absorb_appeal(pictures: _PictureMisfit, weights: Array) -> bool:
    """Whether the probes leave no residuals, as when there are as many slopes as pictures."""
    picture_count = len(pictures.sums)
    negligible = _TINY * (weights @ pictures.scale**-2).item() / weights.sum() / picture_count
    return bool(pictures.misfit[_PROBES].sum() < negligible)


def _picture_degrees_of_freedom(pictures: _PictureMisfit) -> float:
    """Those of the misfit, as a quadratic form A in the appeals: trace(A)² / trace(A²)."""
    gram = pictures.sums[:, _PROBES].T @ pictures.sums[:, _PROBES]
    trace_of_square = (gram**2).sum()
    if len(pictures.sums) > _MOST_PROBES:
        # With random probes, only products of two different ones estimate this trace.
        trace_of_square -= (np.diag(gram) ** 2).sum()
    return float(max(np.trace(gram) ** 2 / max(trace_of_square, _TINY), 1))


class _ChooserVariance(NamedTuple):
    """The variance of the last slope, with the choosers as clusters."""

    variance: Array  # for each column of the residuals
    degrees_of_freedom: float
    # Predictor x chooser x column: how far each chooser's residuals move each slope. It is None
    # if just one chooser bears on the slope.
    pulls: Array | None


def _chooser_variance(
    responses: Responses, linear: _LinearFit, residuals: Array
) -> _ChooserVariance:
    # A chooser's leverage is their share of the information about the last slope.
    row_variances = linear.weights * linear.influence[:, -1] ** 2
    leverage = responses.by_chooser @ row_variances / linear.covariance[-1, -1]
    several_choosers = leverage.max() < 1 - _TINY
    if not several_choosers:
        return _ChooserVariance(np.zeros(residuals.shape[1]), math.inf, pulls=None)

    pulls = np.array(
        [
            responses.by_chooser @ (influence[:, None] * residuals)
            for influence in linear.influence.T
        ]
    )
    pulls /= np.sqrt(1 - leverage)[:, None]
    effective_choosers = 1 / (leverage**2).sum()
    return _ChooserVariance((pulls[-1] ** 2).sum(axis=0), max(effective_choosers - 1, 1), pulls)


def _agreement(
    responses: Responses, linear: _LinearFit, pictures: _PictureMisfit, pulls: Array | None
) -> Array:
    """For each column, the part of the pictures' misfit that different choosers share."""
    if pulls is None:
        return pictures.misfit
    # A cell is one chooser's responses to one picture.
    _, by_cell = _group_rows(responses.choosers * responses.picture_count + responses.pictures)
    within_choosers = ((by_cell @ pictures.scaled_residuals) ** 2).sum(axis=0)

    # Fitting the slope has made the choosers disagree, by as much as its own error.
    scaled_x = linear.weighted_x * pictures.scale
    picture_x = responses.by_picture @ scaled_x
    cell_x = by_cell @ scaled_x
    between_choosers = picture_x.T @ picture_x - cell_x.T @ cell_x
    lost_to_fitting = np.einsum("ab,acp,bcp->p", between_choosers, pulls, pulls)
    return np.asarray(pictures.misfit - within_choosers + lost_to_fitting)


def _variance_per_agreement(
    responses: Responses,
    linear: _LinearFit,
    choosers: _ChooserVariance,
    pictures: _PictureMisfit,
    agreement: Array,
) -> float:
    """How much of the slope's variance the clusters miss, for each unit of agreement."""
    probe_agreement = agreement[_PROBES].sum()
    probes_agree = probe_agreement > _LEAST_AGREEMENT * pictures.misfit[_PROBES].sum()
    if not probes_agree:
        return 0
    picture_influence = responses.by_picture @ (linear.weights * linear.influence[:, -1])
    missed = (picture_influence**2).sum() - choosers.variance[_PROBES].sum()
    return float(max(missed, 0) / probe_agreement)


def _crossed_interval(responses: Responses, x: Array, fit: Fit, confidence: float) -> Estimate:
    """The last slope, with an interval that covers both the choosers and the pictures."""
    slope = fit.slopes[-1]
    linear = _linearise(responses, x, fit.weights)
    residuals = _residuals(responses, fit, linear)
    pictures = _picture_misfit(responses, fit.weights, residuals)
    if _slopes_absorb_appeal(pictures, fit.weights):
        return Estimate(slope, math.nan, math.nan)

    picture_freedom = _picture_degrees_of_freedom(pictures)
    choosers = _chooser_variance(responses, linear, residuals)
    agreement = _agreement(responses, linear, pictures, choosers.pulls)
    per_agreement = _variance_per_agreement(responses, linear, choosers, pictures, agreement)

    observed_misfit = pictures.misfit[_OBSERVED]
    observed_agreement = agreement[_OBSERVED]
    if min(picture_freedom, choosers.degrees_of_freedom) < _FEW_DEGREES_OF_FREEDOM:
        # Too few to tell the two apart, so nothing is taken off, as in Clark's min F'.
        observed_agreement = max(observed_agreement, observed_misfit)
    from_choosers = choosers.variance[_OBSERVED]
    from_pictures = per_agreement * max(observed_agreement, 0)
    variance = max(from_choosers + from_pictures, _ABOVE_ZERO)

    # Satterthwaite's degrees of freedom. The agreement is a difference, and so less sure than
    # its size says. Counting half of what was taken off keeps both the coverage and the power.
    chooser_share = from_choosers / variance
    picture_share = 0.0
    if observed_agreement > 0:
        picture_share = per_agreement * (observed_misfit + observed_agreement) / 2 / variance
    inverse_freedom = (
        chooser_share**2 / choosers.degrees_of_freedom + picture_share**2 / picture_freedom
    )
    interval = t_interval(slope, math.sqrt(variance), 1 / max(inverse_freedom, _TINY), confidence)
    if not responses.are_choices:
        return interval

    # A few choosers or pictures can agree by luck, but not beyond the error of the counts.
    from_counts = t_interval(slope, math.sqrt(linear.covariance[-1, -1]), math.inf, confidence)
    return from_counts if from_counts.high > interval.high else interval
