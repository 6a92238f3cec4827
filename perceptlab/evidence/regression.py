"""Least-squares fits of one score on others."""

import math

import numpy as np
from statsmodels.regression.linear_model import OLS

from perceptlab.evidence.correlation import CONSTANT, correlation, squared, why_no_correlation
from perceptlab.evidence.estimates import UNKNOWN, Estimate, Floats

_FEWEST_FOR_INTERACTION = 8
_LARGEST_CONDITION_NUMBER = 1e5
_SD_DECIMALS = 12  # So that scores which differ only by rounding have an SD of 0.


def _with_intercept(predictors: Floats) -> Floats:
    return np.asarray(np.c_[np.ones(len(predictors)), predictors])


def _standardise(scores: Floats) -> Floats:
    return np.asarray((scores - scores.mean()) / scores.std())


def _mean_and_sd(name: str, scores: Floats) -> dict[str, float]:
    mean = scores.mean() if len(scores) else math.nan
    sd = scores.std(ddof=1).round(_SD_DECIMALS) if len(scores) > 1 else math.nan
    return {f"{name}_mean": mean, f"{name}_sd": sd}


def regression(objects: Floats, faces: Floats, confidence: float) -> dict[str, float | str]:
    """A table row for the regression of the face score on the object score."""
    r = correlation(objects, faces, confidence)
    reason = why_no_correlation(objects, faces)
    slope = math.nan if reason else OLS(faces, _with_intercept(objects)).fit().params[1]
    return {
        "n": len(objects),
        **r.columns("r", "r_"),
        **squared(r).columns("r2", "r2_"),
        "slope": slope,
        **_mean_and_sd("object", objects),
        **_mean_and_sd("face", faces),
        "reason": reason,
    }


def interaction(objects: Floats, faces: Floats, experience: Floats, confidence: float) -> Estimate:
    """The standardised face x experience term when predicting the object score (HC3 errors)."""
    if len(faces) < _FEWEST_FOR_INTERACTION:
        return UNKNOWN
    if why_no_correlation(objects, faces) or why_no_correlation(faces, experience):
        return UNKNOWN
    objects = _standardise(objects)
    faces = _standardise(faces)
    experience = _standardise(experience)
    design = np.c_[np.ones(len(objects)), faces, experience, faces * experience]
    leverage = (design * np.linalg.pinv(design).T).sum(axis=1)
    # HC3 divides by 1 - leverage.
    if np.linalg.cond(design) > _LARGEST_CONDITION_NUMBER or leverage.max() > 1 - CONSTANT:
        return UNKNOWN
    fit = OLS(objects, design).fit(cov_type="HC3", use_t=True)
    low, high = fit.conf_int(1 - confidence)[-1]
    return Estimate(fit.params[-1], low, high)


def held_out(y: Floats, predictors: Floats) -> Floats:
    """Each value of y, as predicted by a regression on all the other rows."""
    design = _with_intercept(predictors)
    if len(y) < design.shape[1] + 2:
        return np.full(len(y), math.nan)
    fit = OLS(y, design).fit()
    leverage = (design * fit.model.pinv_wexog.T).sum(axis=1)
    predictions = y - fit.resid / np.maximum(1 - leverage, CONSTANT)
    # A row that alone decides a slope gets the mean.
    return np.asarray(np.where(leverage > 1 - CONSTANT, y.mean(), predictions))


def partial_correlation(x: Floats, y: Floats, given: Floats, confidence: float) -> Estimate:
    """The correlation of what is left of x and y once `given`, as row x predictor, is taken out."""
    design = _with_intercept(given)
    if len(y) < design.shape[1] + 3:
        return UNKNOWN
    x_residuals = OLS(x, design).fit().resid
    y_residuals = OLS(y, design).fit().resid
    return correlation(x_residuals, y_residuals, confidence, controls=given.shape[1])
