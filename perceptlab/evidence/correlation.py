"""How closely two scores go together, and whether that depends on a third."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate, Floats, Integers, t_interval

_FEWEST_SUBJECTS = 4
CONSTANT = 1e-9  # Scores that vary by less than this differ only by rounding.


def why_no_correlation(x: Floats, y: Floats) -> str:
    """Why these scores have no correlation to report, or an empty string."""
    if len(x) < _FEWEST_SUBJECTS:
        return f"fewer than {_FEWEST_SUBJECTS} subjects"
    if min(np.ptp(x), np.ptp(y)) < CONSTANT:
        return "a score is constant"
    return ""


def correlation(x: Floats, y: Floats, confidence: float, controls: int = 0) -> Estimate:
    """Pearson's r, with Fisher's interval. x and y may be residuals from so many `controls`."""
    if why_no_correlation(x, y):
        return UNKNOWN
    x = x - x.mean()
    y = y - y.mean()
    unclipped = (x * y).sum() / math.sqrt((x * x).sum() * (y * y).sum())
    r = float(np.clip(unclipped, -1, 1))
    z = math.atanh(r) if abs(r) < 1 else r * math.inf
    standard_error = 1 / math.sqrt(len(x) - 3 - controls)
    z_interval = t_interval(z, standard_error, math.inf, confidence)
    return Estimate(r, math.tanh(z_interval.low), math.tanh(z_interval.high))


def squared(r: Estimate) -> Estimate:
    """R², whose interval starts at 0 where r's spans 0."""
    low, high = sorted([r.low**2, r.high**2])
    if r.low < 0 < r.high:
        low = 0.0
    return Estimate(r.value**2, low, high)


def slope_weights(sizes: Array) -> Floats:
    """Weights that give the slope over group number, when groups count by their `sizes`.

    The groups run along the last axis. Fewer than two groups have no slope, and get NaN.
    """
    numbers = np.arange(sizes.shape[-1])
    has_slope = (sizes > 0).sum(-1, keepdims=True) > 1
    with np.errstate(invalid="ignore"):
        mean_number = (sizes * numbers).sum(-1, keepdims=True) / sizes.sum(-1, keepdims=True)
        offsets = np.where(has_slope, numbers - mean_number, np.nan)
        return np.asarray(sizes * offsets / (sizes * offsets**2).sum(-1, keepdims=True))


class _Cells:
    """Every group of every cohort, numbered in one series so that all are summed at once.

    Values of subjects come as cohort x subject. Values of cells are flat.
    """

    def __init__(self, group: Integers, group_count: int) -> None:
        cohort_count = len(group)
        self.count = group_count * cohort_count
        self.of_subject = group + group_count * np.arange(cohort_count)[:, None]
        self.sizes = self.sum(np.ones(group.shape))

    def sum(self, values: Floats) -> Array:
        return np.bincount(self.of_subject.ravel(), values.ravel(), self.count)

    def centre(self, values: Floats) -> Floats:
        """Each subject's value, less the mean of its cell."""
        means = self.sum(values) / self.sizes
        return np.asarray(values - means[self.of_subject])


class _Products(NamedTuple):
    """Products of two centred scores, or sums of those."""

    xy: Floats
    xx: Floats
    yy: Floats

    def correlation(self) -> Floats:
        return self.xy / np.sqrt(self.xx * self.yy)


def _leave_one_out_correlations(
    cells: _Cells, products: _Products, sums: _Products, usable: NDArray[np.bool_]
) -> Floats:
    """For each subject, the r of its cell without it."""
    cell = cells.of_subject
    # Leaving a subject out also moves the mean, so a sum loses more than that subject's product.
    stretch = (cells.sizes / (cells.sizes - 1))[cell]
    rest = _Products(
        xy=sums.xy[cell] - products.xy * stretch,
        xx=sums.xx[cell] - products.xx * stretch,
        yy=sums.yy[cell] - products.yy * stretch,
    )
    # Without the one subject who differs, a score is constant, which counts as no correlation.
    x_varies = rest.xx > CONSTANT * sums.xx[cell]
    y_varies = rest.yy > CONSTANT * sums.yy[cell]
    return np.where(usable[cell] & x_varies & y_varies, rest.correlation(), 0)


def trend(
    x: Floats, y: Floats, group: Integers, group_count: int, confidence: float
) -> tuple[Floats, Estimate]:
    """Each group's r, and its change from one group to the next, for cohort x subject arrays.

    Groups count from 0. The interval is a jackknife over subjects, because scores near a ceiling
    are far from normal. A group with no r is left out. The correlations come as cohort x group,
    and the estimate holds a number for each cohort.
    """
    cells = _Cells(group, group_count)
    with np.errstate(invalid="ignore", divide="ignore"):
        x = cells.centre(x)
        y = cells.centre(y)
        products = _Products(x * y, x * x, y * y)
        sums = _Products(cells.sum(products.xy), cells.sum(products.xx), cells.sum(products.yy))
        varies = np.minimum(sums.xx, sums.yy) > CONSTANT**2 * cells.sizes
        usable = (cells.sizes >= _FEWEST_SUBJECTS) & varies
        r = np.where(usable, sums.correlation(), 0)
        usable_sizes = (cells.sizes * usable).reshape(-1, group_count)
        weights = slope_weights(usable_sizes).ravel()

        leave_one_out = _leave_one_out_correlations(cells, products, sums, usable)
        slope_changes = weights[cells.of_subject] * cells.centre(leave_one_out)
        subjects = usable_sizes.sum(axis=1)
        standard_error = np.sqrt((slope_changes**2).sum(axis=1) * (subjects - 1) / subjects)

    slope = (weights * r).reshape(-1, group_count).sum(axis=1)
    r_by_group = np.where(usable, r, np.nan).reshape(-1, group_count)
    return r_by_group, t_interval(slope, standard_error, subjects - 1, confidence)
