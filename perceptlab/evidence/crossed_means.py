"""Mean ratings and their differences, with intervals over both the raters and the pictures.

The variance is that of the quasi-F test: the raters' part plus the pictures', less the noise that
both of them count. With one rater, the interval is Student's or Welch's.
"""

import math

import numpy as np
import pandas as pd

from perceptlab.evidence.crossed_design import ABOVE_ZERO
from perceptlab.evidence.crossed_interval import FEW_DEGREES_OF_FREEDOM
from perceptlab.evidence.estimates import Estimate, t_interval


def rating_contrast(groups: list[pd.DataFrame], weights: list[int], confidence: float) -> Estimate:
    """A weighted sum of the groups' mean ratings. Each has the columns chooser, picture and y.

    There is no interval if a group has one picture, or just one of several raters.
    """
    value = float(np.dot([group["y"].mean() for group in groups], weights))
    has_raters = pd.concat(groups)["chooser"].nunique() > 1
    units = ["picture", "chooser"] if has_raters else ["picture"]
    if any(group[units].nunique().min() < 2 for group in groups):
        return Estimate(value, math.nan, math.nan)

    # Each part is a variance and its degrees of freedom.
    parts = [_spread([group], [1], "picture") for group in groups]
    noise = 0.0
    if has_raters:
        parts.append(_spread(groups, weights, "chooser"))
        if min(freedom for _, freedom in parts) >= FEW_DEGREES_OF_FREEDOM:
            noise = sum(_noise(group) for group in groups)
    variances, freedoms = np.transpose(parts)
    variance = max(variances.sum() - noise, variances[:-1].sum(), variances[-1], ABOVE_ZERO)
    inverse_freedom = ((variances / variance) ** 2 / freedoms).sum()
    return t_interval(value, math.sqrt(variance), 1 / max(inverse_freedom, ABOVE_ZERO), confidence)


def _spread(groups: list[pd.DataFrame], weights: list[int], unit: str) -> tuple[float, float]:
    """The variance of the weighted sum with `unit` as the cluster, and its degrees of freedom."""
    pulls = []
    unit_counts = []
    for group, weight in zip(groups, weights, strict=True):
        by_unit = group.groupby(unit)["y"]
        shares = by_unit.size() / len(group)
        pulls.append(weight * shares * (by_unit.mean() - group["y"].mean()) / np.sqrt(1 - shares))
        unit_counts.append(1 / (shares**2).sum())
    totals = pd.concat(pulls).groupby(level=0).sum()
    return float((totals**2).sum()), max(min(unit_counts) - 1, 1)


def _noise(group: pd.DataFrame) -> float:
    """The variance of the group's mean that comes from neither its raters nor its pictures."""
    within_raters = group["y"] - group.groupby("chooser")["y"].transform("mean")
    residuals = within_raters - within_raters.groupby(group["picture"]).transform("mean")
    return float((residuals**2).sum() / len(group) ** 2)
