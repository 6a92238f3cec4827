"""An interval for a slope of choices or ratings that covers both the choosers and the pictures.

Choosers and pictures are crossed samples, and an interval that takes either as fixed is too
narrow [1]. In a complete table of ratings, the remedy is the quasi-F test for crossed raters and
items. This module carries its idea over to incomplete tables and to choices, by the method of
moments. The sources give the parts. The way in which they are joined is ours, and it is checked
by simulation: see docs/verdicts.md.

1. Take the fit as weighted least squares (`_linearise`).
2. Take the choosers as clusters, and measure how far they differ: a sandwich variance, with each
   cluster corrected for its leverage in the spirit of [2] (`_chooser_variance`).
3. A picture's own appeal is shared by all choosers, so the clusters miss it. Its variance shows
   in how far different choosers' residuals for one picture agree (`_agreement`). Each picture
   counts by its pull on the slope, corrected for its leverage, as in HC3 errors. So the variance
   need not be the same for all pictures (`_pull_per_residual`).
4. Pass made-up appeals, the *probes*, through the same fit (`_residuals`). They say how much
   agreement, and how much error in the slope, a unit of that variance makes
   (`_variance_per_agreement`). With many pictures, random signs stand in for a probe for each, as
   in Hutchinson's estimator of a trace [3].
5. Add the two variances, and give the sum Satterthwaite's degrees of freedom [4]
   (`crossed_interval`).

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

from perceptlab.evidence.crossed_design import ABOVE_ZERO, TINY, Design, group_rows
from perceptlab.evidence.estimates import Array, Estimate, t_interval

FEW_DEGREES_OF_FREEDOM = 3.5
# With one degree of freedom, as from two fixed pairs, the pictures often agree by luck.
_FEWEST_SPARE_PICTURES = 1.5
_MOST_PROBES = 48
_ORDINARY_CORRECTION = 1.5  # HC3's, for a picture with a leverage of a third
_NEGLIGIBLE = 1e-6  # as a share

# The columns of the residuals, and of all that is computed from them.
_OBSERVED = 0
_PROBES = slice(1, None)


class _LinearFit(NamedTuple):
    """A fit as weighted least squares, which a logit also is for small changes in the design."""

    weights: Array  # for each row
    weighted_x: Array  # row x predictor: centred in sets, and times the weights
    covariance: Array  # predictor x predictor: the inverse of the information
    influence: Array  # row x predictor: how far a unit of residual moves each slope


def _linearise(design: Design, x: Array, weights: Array) -> _LinearFit:
    centred = design.centre_in_sets(x, weights)
    weighted_x = centred * weights[:, None]
    covariance = np.linalg.inv(centred.T @ weighted_x)
    return _LinearFit(weights, weighted_x, covariance, influence=centred @ covariance)


def _probe_appeals(picture_count: int) -> Array:
    """Made-up appeals, as picture x probe. Each picture's squares sum to 1."""
    if picture_count <= _MOST_PROBES:
        return np.eye(picture_count)
    signs = np.random.default_rng(0).choice([-1, 1], (picture_count, _MOST_PROBES))
    return np.asarray(signs / math.sqrt(_MOST_PROBES))


def _residuals(design: Design, linear: _LinearFit, observed: Array) -> Array:
    """Row x column: first the observed residuals, and then those that each probe would leave."""
    appeals = _probe_appeals(design.picture_count)[design.pictures]
    effects = design.centre_in_sets(appeals, linear.weights)
    effects *= linear.weights[:, None]
    taken_by_slopes = linear.weighted_x @ (linear.influence.T @ effects)
    return np.asarray(np.c_[observed, effects - taken_by_slopes])


class _PictureMisfit(NamedTuple):
    """How far the residuals of each picture, taken together, are from 0."""

    scale: Array  # row x 1: how much its picture counts
    scaled_residuals: Array  # row x column
    sums: Array  # picture x column: of the scaled residuals
    misfit: Array  # for each column: the sum of the squares of those sums


def _picture_misfit(design: Design, scales: Array, residuals: Array) -> _PictureMisfit:
    """The misfit when each picture's residuals are multiplied by its one of `scales`."""
    scale = scales[design.pictures, None]
    scaled_residuals = residuals * scale
    sums = design.by_picture @ scaled_residuals
    return _PictureMisfit(scale, scaled_residuals, sums, misfit=(sums**2).sum(axis=0))


def _picture_pulls(design: Design, linear: _LinearFit) -> Array:
    """How far a unit of each picture's appeal moves the last slope."""
    pulls = design.by_picture @ (linear.weights * linear.influence[:, -1])
    largest_possible = np.abs(linear.weights * linear.influence[:, -1]).sum()
    return np.where(np.abs(pulls) > _NEGLIGIBLE * largest_possible, pulls, 0)


def _pull_per_residual(design: Design, linear: _LinearFit, pulls: Array) -> Array:
    """For each picture, the error in the slope that a unit of its summed residuals betrays.

    It is infinite for a picture that moves the slope, but whose appeal leaves no residual.
    """
    places, by_place = group_rows(design.sets * design.picture_count + design.pictures)
    weight_in_set = (by_place @ linear.weights)[places]
    share_of_set = weight_in_set / np.maximum(design.in_sets(linear.weights), ABOVE_ZERO)
    before_fitting = design.by_picture @ (linear.weights * (1 - share_of_set))
    picture_x = design.by_picture @ linear.weighted_x
    left_by_slopes = before_fitting - (picture_x @ linear.covariance * picture_x).sum(axis=1)

    leaves_residual = left_by_slopes > _NEGLIGIBLE * before_fitting
    unchecked = np.where(pulls == 0, 0, math.inf)
    return np.asarray(np.divide(np.abs(pulls), left_by_slopes, unchecked, where=leaves_residual))


def _picture_degrees_of_freedom(pictures: _PictureMisfit) -> float:
    """Those of the misfit, as a quadratic form A in the appeals: trace(A)² / trace(A²)."""
    gram = pictures.sums[:, _PROBES].T @ pictures.sums[:, _PROBES]
    gram /= max(np.trace(gram), ABOVE_ZERO)
    trace_of_square = (gram**2).sum()
    if len(pictures.sums) > _MOST_PROBES:
        # With random probes, only products of two different ones estimate this trace.
        trace_of_square -= (np.diag(gram) ** 2).sum()
    return float(max(1 / max(trace_of_square, TINY), 1))


class _ChooserVariance(NamedTuple):
    """The variance of the last slope, with the choosers as clusters."""

    variance: Array  # for each column of the residuals
    degrees_of_freedom: float
    # Predictor x chooser x column: how far each chooser's residuals move each slope. It is None
    # if just one chooser bears on the slope.
    pulls: Array | None


def _chooser_variance(design: Design, linear: _LinearFit, residuals: Array) -> _ChooserVariance:
    # A chooser's leverage is their share of the information about the last slope.
    row_variances = linear.weights * linear.influence[:, -1] ** 2
    leverage = design.by_chooser @ row_variances / linear.covariance[-1, -1]
    several_choosers = leverage.max() < 1 - TINY
    if not several_choosers:
        return _ChooserVariance(np.zeros(residuals.shape[1]), math.inf, pulls=None)

    pulls = np.array(
        [design.by_chooser @ (influence[:, None] * residuals) for influence in linear.influence.T]
    )
    pulls /= np.sqrt(1 - leverage)[:, None]
    effective_choosers = 1 / (leverage**2).sum()
    return _ChooserVariance((pulls[-1] ** 2).sum(axis=0), max(effective_choosers - 1, 1), pulls)


def _agreement(
    design: Design, linear: _LinearFit, pictures: _PictureMisfit, pulls: Array | None
) -> Array:
    """For each column, the part of the pictures' misfit that different choosers share."""
    if pulls is None:
        return pictures.misfit
    # A cell is one chooser's responses to one picture.
    _, by_cell = group_rows(design.choosers * design.picture_count + design.pictures)
    within_choosers = ((by_cell @ pictures.scaled_residuals) ** 2).sum(axis=0)

    # Fitting the slope has made the choosers disagree, by as much as its own error.
    scaled_x = linear.weighted_x * pictures.scale
    picture_x = design.by_picture @ scaled_x
    cell_x = by_cell @ scaled_x
    between_choosers = picture_x.T @ picture_x - cell_x.T @ cell_x
    lost_to_fitting = np.einsum("ab,acp,bcp->p", between_choosers, pulls, pulls)
    return np.asarray(pictures.misfit - within_choosers + lost_to_fitting)


def _variance_per_agreement(
    pulls: Array, choosers: _ChooserVariance, pictures: _PictureMisfit, agreement: Array
) -> float:
    """How much of the slope's variance the clusters miss, for each unit of agreement."""
    probe_agreement = agreement[_PROBES].sum()
    probes_agree = probe_agreement > _NEGLIGIBLE * pictures.misfit[_PROBES].sum()
    if not probes_agree:
        return 0
    missed = (pulls**2).sum() - choosers.variance[_PROBES].sum()
    # The probes undo the correction for leverage, which only suits appeals of equal variance. So
    # put back what exceeds that of ordinary pictures, where it would just cost power.
    correction = pictures.misfit[_PROBES].sum() / (pulls**2).sum()
    for_leverage = max(correction / _ORDINARY_CORRECTION, 1)
    return float(for_leverage * max(missed, 0) / probe_agreement)


def _spare_pictures(design: Design, linear: _LinearFit, residuals: Array) -> float:
    """The degrees of freedom that the slopes leave among the pictures, however each pulls."""
    weights = np.maximum(design.by_picture @ linear.weights, ABOVE_ZERO)
    return _picture_degrees_of_freedom(_picture_misfit(design, weights**-0.5, residuals))


def crossed_interval(
    design: Design,
    x: Array,
    weights: Array,
    observed_residuals: Array,
    slope: float,
    confidence: float,
    are_counts: bool,
) -> Estimate:
    """The `slope` of x's last column, with an interval over both the choosers and the pictures.

    The ends are NaN if the pictures are too few to show what their own appeal does to the slope.
    """
    linear = _linearise(design, x, weights)
    residuals = _residuals(design, linear, observed_residuals)
    pulls = _picture_pulls(design, linear)
    scales = _pull_per_residual(design, linear, pulls)
    spare_pictures = _spare_pictures(design, linear, residuals) if pulls.any() else math.inf
    if np.isinf(scales).any() or spare_pictures < _FEWEST_SPARE_PICTURES:
        return Estimate(slope, math.nan, math.nan)

    pictures = _picture_misfit(design, scales, residuals)
    picture_freedom = _picture_degrees_of_freedom(pictures)
    choosers = _chooser_variance(design, linear, residuals)
    agreement = _agreement(design, linear, pictures, choosers.pulls)
    per_agreement = _variance_per_agreement(pulls, choosers, pictures, agreement)

    observed_misfit = pictures.misfit[_OBSERVED]
    observed_agreement = agreement[_OBSERVED]
    if min(spare_pictures, choosers.degrees_of_freedom) < FEW_DEGREES_OF_FREEDOM:
        # Too few to tell the two apart, so nothing is taken off, as in Clark's min F'.
        observed_agreement = max(observed_agreement, observed_misfit)
    from_choosers = choosers.variance[_OBSERVED]
    from_pictures = per_agreement * max(observed_agreement, 0)
    variance = max(from_choosers + from_pictures, ABOVE_ZERO)

    # Satterthwaite's degrees of freedom. The agreement is a difference, and so less sure than
    # its size says. Counting half of what was taken off keeps both the coverage and the power.
    chooser_share = from_choosers / variance
    picture_share = 0.0
    if observed_agreement > 0:
        picture_share = per_agreement * (observed_misfit + observed_agreement) / 2 / variance
    inverse_freedom = (
        chooser_share**2 / choosers.degrees_of_freedom + picture_share**2 / picture_freedom
    )
    freedom = max(1 / max(inverse_freedom, TINY), 1)
    interval = t_interval(slope, math.sqrt(variance), freedom, confidence)
    if not are_counts:
        return interval

    # A few choosers or pictures can agree by luck, but not beyond the error of the counts.
    from_counts = t_interval(slope, math.sqrt(linear.covariance[-1, -1]), math.inf, confidence)
    return from_counts if from_counts.high > interval.high else interval
