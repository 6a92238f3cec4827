"""Each picture's appeal, and how much of it is not noise."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

from perceptlab.evidence.crossed import Responses

_SPLITS = 20
_FEWEST_SHARED_PICTURES = 4  # Two halves need so many for a correlation.


class _Half(NamedTuple):
    y: NDArray[np.float64]  # for every row of the whole
    is_included: NDArray[np.bool_]


def trials_per_picture(responses: Responses) -> NDArray[np.float64]:
    return np.asarray(responses.by_picture @ responses.trials)


def appeal(responses: Responses, values: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far each picture's `values` lie above the means of its sets, per trial.

    `values` has a number for each row of the responses.
    """
    set_means = responses.in_sets(values) / responses.in_sets(np.ones(len(values)))
    return np.asarray(responses.by_picture @ (values - set_means) / trials_per_picture(responses))


def noise_ceiling(responses: Responses, random: Generator) -> float:
    """The share of the variance in pictures' appeal that is not noise.

    It is the mean correlation of random halves, raised to the whole by the Spearman-Brown formula.
    """
    correlations = []
    for _ in range(_SPLITS):
        appeals = [_appeal_in_half(responses, half) for half in _split_in_half(responses, random)]
        matrix = pd.DataFrame(appeals).T.corr(min_periods=_FEWEST_SHARED_PICTURES)
        correlations.append(matrix.iloc[0, 1])
    r = np.maximum(pd.Series(correlations).mean(), 0)
    return float(2 * r / (1 + r))


def _split_in_half(responses: Responses, random: Generator) -> tuple[_Half, _Half]:
    """Split the choosers at random or, if there is just one, that one's ratings or choices."""
    chooser_count = responses.choosers.max() + 1
    if chooser_count == 1 and responses.are_choices:
        first_counts = np.asarray(random.binomial(responses.y.astype(int), 0.5), float)
        second_counts = responses.y - first_counts
        return (
            _Half(first_counts, responses.in_sets(first_counts) > 0),
            _Half(second_counts, responses.in_sets(second_counts) > 0),
        )
    if chooser_count == 1:
        places = random.permutation(len(responses.y))
    else:
        places = random.permutation(chooser_count)[responses.choosers]
    is_first = places % 2 == 1
    return _Half(responses.y, is_first), _Half(responses.y, ~is_first)


def _appeal_in_half(responses: Responses, half: _Half) -> NDArray[np.float64]:
    """Each picture's appeal, or NaN for a picture that this half never met."""
    appeals = np.full(responses.by_picture.shape[0], np.nan)
    if half.is_included.any():
        part = responses.subset(half.is_included, half.y)
        pictures = np.unique(responses.pictures[half.is_included])
        appeals[pictures] = appeal(part, part.y)
    return appeals
