"""How a network chooses among pictures, from the distances between its codes for them.

A code is a picture's activations in a hidden layer, or its inputs. Nothing is learnt in a test.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.floating]  # The last axis is the unit.
Values = NDArray[np.float64]

_FARTHEST_NEAREST = 100.0  # exp(-distance) is still far from underflow here.
_LEAST_SIMILARITY = np.finfo(float).tiny


class Choices(NamedTuple):
    """A value of each for every trial."""

    correct: Values  # from 0 to 1, since a tie shares the credit
    evidence: Values  # for the right answer, in units of distance: below 0 favours a wrong one


def _distances(first: Codes, second: Codes) -> Values:
    differences = first.astype(np.float64) - second
    return np.asarray(np.sqrt(np.einsum("...i,...i", differences, differences)))


def _summed_similarity(distances: Values) -> Values:
    """From trial x option x picture, to trial x option. Only ratios within a trial count."""
    nearest = distances.min(axis=(1, 2), keepdims=True)
    excess = np.maximum(nearest - _FARTHEST_NEAREST, 0)
    return np.asarray(np.exp(excess - distances).sum(axis=2))


def _log(similarity: Values) -> Values:
    return np.log(np.maximum(similarity, _LEAST_SIMILARITY))


def _credit_for_first(strengths: Values) -> Values:
    is_picked = strengths == strengths.max(axis=1, keepdims=True)
    return np.asarray(is_picked[:, 0] / is_picked.sum(axis=1))


def _lead_of_first(strengths: Values) -> Values:
    return np.asarray(strengths[:, 0] - strengths[:, 1:].max(axis=1))


def remember(studied: Codes, options: Codes) -> Choices:
    """Pick the option with the most summed similarity, exp(-distance), to the studied pictures.

    `options` is trial x option x unit, with the right one first. `studied` is picture x unit, or
    trial x picture x unit if each trial has its own.
    """
    distances = _distances(options[:, :, np.newaxis], studied[..., np.newaxis, :, :])
    familiarity = _summed_similarity(distances)
    return Choices(_credit_for_first(familiarity), _lead_of_first(_log(familiarity)))


def pick_odd_one(options: Codes) -> Choices:
    """Pick the option with the least summed similarity to the others. The right one is first."""
    distances = _distances(options[:, :, np.newaxis], options[:, np.newaxis])
    each = np.arange(options.shape[1])
    distances[:, each, each] = np.inf
    # Summed in order of size, so that rounding cannot break a tie.
    likeness = _summed_similarity(np.sort(distances, axis=2))
    return Choices(_credit_for_first(-likeness), _lead_of_first(-_log(likeness)))


def match(pairs: Codes, is_same: NDArray[np.bool_]) -> Choices:
    """Say `same` below a criterion that gives that answer as often as it is right.

    `pairs` is trial x 2 x unit, and must have both answers. Pairs that lie just at the criterion
    share what is left of the answer `same`.
    """
    distances = _distances(pairs[:, 0], pairs[:, 1])
    same_count = int(is_same.sum())
    ordered = np.sort(distances)
    last_same = ordered[same_count - 1]
    criterion = (last_same + ordered[same_count]) / 2

    says_same = (distances < last_same).astype(float)
    is_at_edge = distances == last_same
    says_same[is_at_edge] = (same_count - says_same.sum()) / is_at_edge.sum()
    return Choices(
        correct=np.where(is_same, says_same, 1 - says_same),
        evidence=np.where(is_same, criterion - distances, distances - criterion),
    )
