"""The share of the choices that went to some of the options, with its interval.

A row's `credit` is 1 if its option is one of those, and else 0. Options that tie share the 1.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.special import betaincinv

from perceptlab.evidence.crossed import ALL_ONE_WAY, Responses, Slope
from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate

_ROUNDING = 1e-9  # A count under this is zero.


class Share(NamedTuple):
    estimate: Estimate = UNKNOWN
    chance: float = math.nan
    reason: str = ""  # why it has no interval


def share_of_choices(responses: Responses, credit: Array, slope: Slope, confidence: float) -> Share:
    """The observed share. Its interval covers the exact one, and that of the credit's `slope`."""
    total = responses.y.sum()
    share = responses.y @ credit / total
    chance = _expected_share(responses, credit, slope=0)
    if slope.reason == ALL_ONE_WAY:  # Such choices have just so many units behind them.
        return Share(_clopper_pearson(share, _count_units(responses, credit), confidence), chance)
    if slope.reason:
        return Share(Estimate(share, math.nan, math.nan), chance, slope.reason)
    exact = _clopper_pearson(share, total, confidence)
    low = min(exact.low, _expected_share(responses, credit, slope.estimate.low))
    high = max(exact.high, _expected_share(responses, credit, slope.estimate.high))
    return Share(Estimate(share, low, high), chance)


def _expected_share(responses: Responses, credit: Array, slope: float) -> float:
    """The share of choices for the credited options, if credit adds `slope` to the log odds."""
    return float(responses.expected(slope * credit) @ credit / responses.y.sum())


def _clopper_pearson(share: float, count: float, confidence: float) -> Estimate:
    """A share of `count` trials, with its exact binomial interval."""
    won = share * count
    lost = (1 - share) * count
    tail = (1 - confidence) / 2
    low = betaincinv(won, lost + 1, tail) if won > _ROUNDING else 0
    high = betaincinv(won + 1, lost, 1 - tail) if lost > _ROUNDING else 1
    return Estimate(share, low, high)


def _count_units(responses: Responses, credit: Array) -> int:
    """The fewest of the sets, the contrasts among pictures and, if there are several, choosers."""
    meetings = responses.by_picture @ responses.by_set.T
    separate_groups, _ = connected_components(meetings @ meetings.T)
    counts = [
        responses.sets.max() + 1,
        responses.picture_count - separate_groups,
        # One picture that beats many, or loses to many, is still just one.
        len(np.unique(responses.pictures[credit > 0])),
        len(np.unique(responses.pictures[credit == 0])),
    ]
    if responses.choosers.any():
        counts.append(responses.choosers.max() + 1)
    return int(min(counts))
