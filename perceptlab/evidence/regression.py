"""Least-squares fits of one score on others."""

import math
from typing import Any

import numpy as np
from statsmodels.regression.linear_model import OLS

from perceptlab.evidence.correlation import CONSTANT, correlation, obstacle, squared
from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate


def regression(x: Array, y: Array, level: float) -> dict[str, Any]:
    """A table row for the regression of y on x."""
    r, reason = correlation(x, y, level), obstacle(x, y)
    slope = math.nan if reason else OLS(y, np.c_[np.ones(len(x)), x]).fit().params[1]
    summary = {
        f"{name}_{statistic}": value
        for name, scores in (("object", x), ("face", y))
        for statistic, value in (
            ("mean", scores.mean() if len(scores) else math.nan),
            ("sd", scores.std(ddof=1).round(12) if len(scores) > 1 else math.nan),
        )
    }
    return {
        "n": len(x),
        **r.columns("r", "r_"),
        **squared(r).columns("r2", "r2_"),
        "slope": slope,
        **summary,
        "reason": reason,
    }


def interaction(objects: Array, faces: Array, experience: Array, level: float) -> Estimate:
    """The standardised face x experience term when predicting the object score (HC3 errors)."""
    if len(faces) < 8 or obstacle(objects, faces) or obstacle(faces, experience):
        return UNKNOWN
    y, a, b = ((v - v.mean()) / v.std() for v in (objects, faces, experience))
    design = np.c_[np.ones(len(y)), a, b, a * b]
    leverage = (design * np.linalg.pinv(design).T).sum(axis=1)
    if np.linalg.cond(design) > 1e5 or leverage.max() > 1 - CONSTANT:
        return UNKNOWN
    fit = OLS(y, design).fit(cov_type="HC3", use_t=True)
    return Estimate(fit.params[3], *fit.conf_int(1 - level)[3])


def held_out(y: Array, predictors: Array) -> Array:
    """Each value of y, as predicted by a regression on all the other rows."""
    design = np.c_[np.ones(len(y)), predictors]
    if len(y) < design.shape[1] + 2:
        return np.full(len(y), math.nan)
    fit = OLS(y, design).fit()
    leverage = (design * fit.model.pinv_wexog.T).sum(axis=1)
    # A row that alone decides a slope gets the mean.
    without_each = y - fit.resid / np.maximum(1 - leverage, CONSTANT)
    return np.asarray(np.where(leverage > 1 - CONSTANT, y.mean(), without_each))


def partial_correlation(x: Array, y: Array, given: Array, level: float) -> Estimate:
    design = np.c_[np.ones(len(y)), given]
    if len(y) < design.shape[1] + 3:
        return UNKNOWN
    rest_x, rest_y = (OLS(own, design).fit().resid for own in (x, y))
    return correlation(rest_x, rest_y, level, given.shape[1])
