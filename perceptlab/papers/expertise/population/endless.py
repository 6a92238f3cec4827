"""What an endless cohort would show on one draw's networks, worked out from their moments."""

from typing import NamedTuple

import numpy as np

from perceptlab.evidence.correlation import CONSTANT, slope_weights
from perceptlab.evidence.estimates import Array
from perceptlab.papers.expertise.population import quantiles
from perceptlab.papers.expertise.population.settings import Experience


class Effects(NamedTuple):
    """Each has draws or cohorts along its first axis."""

    r: Array  # ... x group
    steps: Array  # from each group that has people to the next
    trend: Array
    interaction: Array


def moments(objects: Array, faces: Array) -> Array:
    """Each network's 1, f, f², o, of and o², as term x network x level."""
    return np.array([np.ones_like(faces), faces, faces**2, objects, objects * faces, objects**2])


def correlation(means: Array) -> Array:
    """From mean moments. A score that does not vary counts as no correlation."""
    _, f, ff, o, of, oo = means
    variances = ff - f**2, oo - o**2
    flat = np.minimum(*variances) < CONSTANT
    return np.where(flat, 0, (of - o * f) / np.sqrt(np.where(flat, 1, np.multiply(*variances))))


class Endless:
    """How an endless cohort's people fall on the levels that were tested."""

    def __init__(self, experience: Experience, levels: Array, reliability: float = 1) -> None:
        epochs, rating, group = quantiles.endless(experience, reliability)
        level = quantiles.nearest(levels, epochs)
        self._cells = np.zeros((quantiles.group_count(experience), len(levels)))
        np.add.at(self._cells, (group, level), 1 / len(level))
        self.shares, self.level_shares = self._cells.sum(axis=1), self._cells.sum(axis=0)
        self.filled = self.shares > 0
        standard = (rating - rating.mean()) / max(rating.std(), CONSTANT)
        # Each level's part in the means of 1, the rating and its square.
        self._rating = np.array(
            [np.bincount(level, standard**k, len(levels)) for k in range(3)]
        ) / len(level)

    def effects(self, means: Array) -> Effects:
        """From moments that are averaged over networks, as term x draw x level."""
        with np.errstate(invalid="ignore"):  # An empty group has no r.
            r = correlation(means @ self._cells.T / self.shares)
        trend = np.nan_to_num(r) @ slope_weights(self.shares)
        return Effects(r, np.diff(r[:, self.filled]), trend, self._interaction(means))

    def _interaction(self, means: Array) -> Array:
        """The least-squares term for face x rating, with all three standardised."""
        joint = means @ self._rating.T  # term x draw x power of the rating
        powers = [(0, 0), (1, 0), (0, 1), (1, 1)]  # of the face score and the rating
        gram = np.array([[joint[a + c, :, b + d] for c, d in powers] for a, b in powers])
        cross = np.array([joint[3 + a, :, b] for a, b in powers])
        _, f, ff, o, _, oo = joint[:, :, 0]
        term = (np.linalg.pinv(gram.transpose(2, 0, 1), rtol=1e-12) @ cross.T[..., None])[:, 3, 0]
        flat = np.minimum(ff - f**2, oo - o**2) < CONSTANT
        return np.where(
            flat, 0, term * np.sqrt(np.abs(ff - f**2) / np.maximum(oo - o**2, CONSTANT))
        )
