"""How closely two scores go together, and whether that depends on a third."""

import math

import numpy as np

from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate, around

_FEWEST = 4
CONSTANT = 1e-9


def obstacle(x: Array, y: Array) -> str:
    """Why these scores have no correlation to report, or an empty string."""
    if len(x) < _FEWEST:
        return f"fewer than {_FEWEST} subjects"
    return "a score is constant" if min(np.ptp(x), np.ptp(y)) < CONSTANT else ""


def correlation(x: Array, y: Array, level: float, controls: int = 0) -> Estimate:
    """Pearson's r, with Fisher's interval. x and y may be residuals from so many `controls`."""
    if obstacle(x, y):
        return UNKNOWN
    x, y = x - x.mean(), y - y.mean()
    r = float(np.clip((x * y).sum() / math.sqrt((x * x).sum() * (y * y).sum()), -1, 1))
    z = math.atanh(r) if abs(r) < 1 else r * math.inf
    _, low, high = around(z, 1 / math.sqrt(len(x) - 3 - controls), math.inf, level)
    return Estimate(r, math.tanh(low), math.tanh(high))


def squared(r: Estimate) -> Estimate:
    """R², whose interval starts at 0 where r's spans 0."""
    low, high = sorted([r.low**2, r.high**2])
    return Estimate(r.value**2, 0.0 if r.low < 0 < r.high else low, high)


def slope_weights(sizes: Array) -> Array:
    """Weights that give the slope over group number, when groups count by their `sizes`."""
    places = np.arange(sizes.shape[-1])
    with np.errstate(invalid="ignore"):  # Under two groups have no slope.
        offsets = places - (sizes * places).sum(-1, keepdims=True) / sizes.sum(-1, keepdims=True)
        offsets = np.where((sizes > 0).sum(-1, keepdims=True) > 1, offsets, np.nan)
        return np.asarray(sizes * offsets / (sizes * offsets**2).sum(-1, keepdims=True))


def trend(x: Array, y: Array, group: Array, groups: int, level: float) -> tuple[Array, Estimate]:
    """Each group's r, and its change from one group to the next, for cohort x subject arrays.

    Groups count from 0. The interval is a jackknife over subjects, because scores near a ceiling
    are far from normal. A group with no r is left out.
    """
    cell = group + groups * np.arange(len(group))[:, None]

    def total(values: Array) -> Array:
        return np.bincount(cell.ravel(), values.ravel(), groups * len(group))

    with np.errstate(invalid="ignore", divide="ignore"):
        sizes = total(np.ones(cell.shape))
        x, y = (scores - (total(scores) / sizes)[cell] for scores in (x, y))
        products = x * y, x * x, y * y
        xy, xx, yy = sums = [total(each) for each in products]
        usable = (sizes >= _FEWEST) & (np.minimum(xx, yy) > CONSTANT**2 * sizes)
        r = np.where(usable, xy / np.sqrt(xx * yy), 0)
        counted = (sizes * usable).reshape(-1, groups)
        weights = slope_weights(counted).ravel()

        stretch = (sizes / (sizes - 1))[cell]
        rest = [whole[cell] - own * stretch for whole, own in zip(sums, products, strict=True)]
        # Without the one subject who differs, a score is constant, which counts as no correlation.
        varies = usable[cell] & (rest[1] > CONSTANT * xx[cell]) & (rest[2] > CONSTANT * yy[cell])
        without_each = np.where(varies, rest[0] / np.sqrt(rest[1] * rest[2]), 0)
        moves = weights[cell] * (without_each - (total(without_each) / sizes)[cell])
        n = counted.sum(axis=1)
        error = np.sqrt((moves**2).sum(axis=1) * (n - 1) / n)
    slope = (weights * r).reshape(-1, groups).sum(axis=1)
    return np.where(usable, r, np.nan).reshape(-1, groups), around(slope, error, n - 1, level)
