"""How closely two scores go together, and whether that depends on a third."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from perceptlab.evidence.estimates import (
    UNKNOWN,
    Array,
    Estimate,
    around,
    jackknife,
    simultaneous,
    weakest,
)

Pair = tuple[Array, Array]
_FEWEST = 4
CONSTANT = 1e-9


def obstacle(x: Array, y: Array) -> str:
    """Why these scores have no correlation to report, or an empty string."""
    if len(x) < _FEWEST:
        return f"fewer than {_FEWEST} subjects"
    return "a score is constant" if min(np.ptp(x), np.ptp(y)) < CONSTANT else ""


def correlation(x: Array, y: Array, level: float) -> Estimate:
    """Pearson's r, with Fisher's interval."""
    if obstacle(x, y):
        return UNKNOWN
    x, y = x - x.mean(), y - y.mean()
    r = float(np.clip((x * y).sum() / math.sqrt((x * x).sum() * (y * y).sum()), -1, 1))
    z = math.atanh(r) if abs(r) < 1 else r * math.inf
    _, low, high = around(z, 1 / math.sqrt(len(x) - 3), math.inf, level)
    return Estimate(r, math.tanh(low), math.tanh(high))


def squared(r: Estimate) -> Estimate:
    """R², whose interval starts at 0 where r's spans 0."""
    low, high = sorted([r.low**2, r.high**2])
    return Estimate(r.value**2, 0.0 if r.low < 0 < r.high else low, high)


def trend(groups: Sequence[Pair], level: float) -> Estimate:
    """The change in r from one group to the next, weighted by group size.

    The interval is a jackknife over subjects, because scores near a ceiling are far from normal.
    """
    places = np.array([place for place, pair in enumerate(groups) if not obstacle(*pair)])
    if len(places) < 2:
        return UNKNOWN
    sizes = np.array([len(groups[place][0]) for place in places])
    offsets = places - np.average(places, weights=sizes)
    weights = sizes * offsets / (sizes * offsets**2).sum()
    slope, moves = 0.0, []
    for weight, place in zip(weights, places, strict=True):
        r, without_each = _leave_one_out(*groups[place])
        slope += weight * r
        moves.append(weight * (without_each - without_each.mean()))
    return jackknife(slope, np.concatenate(moves), level)


def _leave_one_out(x: Array, y: Array) -> tuple[float, Array]:
    x, y = (x - x.mean()) / x.std(), (y - y.mean()) / y.std()
    xy, xx, yy = (p.sum() - p * len(x) / (len(x) - 1) for p in (x * y, x * x, y * y))
    # Without the one subject who differs, a score is constant, which counts as no correlation.
    varies = np.minimum(xx, yy) > CONSTANT
    return (x * y).mean(), np.where(varies, xy / np.sqrt(np.where(varies, xx * yy, 1)), 0)


def smallest_step(groups: Sequence[Pair], level: float) -> Estimate:
    """The smallest rise in r between neighbouring groups. Above 0, they are in strict order."""
    usable = [pair for pair in groups if not obstacle(*pair)]
    each = simultaneous(level, len(usable) - 1)
    steps = []
    for a, b in pairwise(correlation(*pair, each) for pair in usable):
        # Zou's (2007) interval for the difference of two independent correlations.
        step = b.value - a.value
        below = math.hypot(b.value - b.low, a.high - a.value)
        above = math.hypot(b.high - b.value, a.value - a.low)
        steps.append(Estimate(step, step - below, step + above))
    return weakest(steps)
