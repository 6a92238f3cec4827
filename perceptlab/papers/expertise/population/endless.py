"""What an endless cohort would show on one draw's networks, worked out from their moments."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptlab.evidence.correlation import CONSTANT, slope_weights
from perceptlab.papers.expertise.population import quantiles
from perceptlab.papers.expertise.population.settings import Experience

# The regression's predictors, as powers of the face score and of the rating.
_PREDICTORS = [(0, 0), (1, 0), (0, 1), (1, 1)]
_INTERACTION = _PREDICTORS.index((1, 1))


class Effects(NamedTuple):
    """How r depends on experience. Each array has the draws along its first axis."""

    r: NDArray[np.float64]  # draw x group
    steps: NDArray[np.float64]  # from each group that has subjects to the next
    trend: NDArray[np.float64]
    interaction: NDArray[np.float64]


class Moments(NamedTuple):
    """Products of the face and the object score, or their means. Stacked, they are the terms."""

    one: NDArray[np.float64]
    faces: NDArray[np.float64]
    faces_squared: NDArray[np.float64]
    objects: NDArray[np.float64]
    objects_by_faces: NDArray[np.float64]
    objects_squared: NDArray[np.float64]

    @property
    def face_variance(self) -> NDArray[np.float64]:
        return self.faces_squared - self.faces**2

    @property
    def object_variance(self) -> NDArray[np.float64]:
        return self.objects_squared - self.objects**2

    @property
    def is_constant(self) -> NDArray[np.bool_]:
        """Where either score does not vary."""
        return np.asarray(np.minimum(self.face_variance, self.object_variance) < CONSTANT)

    def correlation(self) -> NDArray[np.float64]:
        """Pearson's r. A score that does not vary counts as no correlation."""
        covariance = self.objects_by_faces - self.objects * self.faces
        variances = np.where(self.is_constant, 1, self.face_variance * self.object_variance)
        return np.where(self.is_constant, 0, covariance / np.sqrt(variances))


def network_moments(
    objects: NDArray[np.float64], faces: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The `Moments` of scores that are network x level, as term x network x level."""
    moments = Moments(
        one=np.ones_like(faces),
        faces=faces,
        faces_squared=faces**2,
        objects=objects,
        objects_by_faces=objects * faces,
        objects_squared=objects**2,
    )
    return np.array(moments)


class Endless:
    """How an endless cohort's subjects fall on the `levels`, the epochs that were tested.

    `group_shares` and `level_shares` each sum to 1. `filled` says which groups have subjects.
    """

    def __init__(
        self, experience: Experience, levels: NDArray[np.int64], reliability: float = 1
    ) -> None:
        cohort = quantiles.endless_cohort(experience, reliability)
        size = len(cohort.epochs)
        subject_levels = quantiles.nearest_level(levels, cohort.epochs)

        self._cell_shares = np.zeros((quantiles.group_count(experience), len(levels)))
        np.add.at(self._cell_shares, (cohort.group, subject_levels), 1 / size)
        self.group_shares: NDArray[np.float64] = self._cell_shares.sum(axis=1)
        self.level_shares: NDArray[np.float64] = self._cell_shares.sum(axis=0)
        self.filled = self.group_shares > 0

        # Each level's part in the means of 1, the standardised rating and its square.
        rating = (cohort.rating - cohort.rating.mean()) / max(cohort.rating.std(), CONSTANT)
        sums = [np.bincount(subject_levels, rating**power, len(levels)) for power in range(3)]
        self._rating_moments = np.array(sums) / size

    def effects(self, means: NDArray[np.float64]) -> Effects:
        """The effects, from moments that are averaged over networks, as term x draw x level."""
        with np.errstate(invalid="ignore"):  # An empty group has no r.
            group_means = means @ self._cell_shares.T / self.group_shares
            r = Moments(*group_means).correlation()
        return Effects(
            r=r,
            steps=np.diff(r[:, self.filled]),
            trend=np.nan_to_num(r) @ slope_weights(self.group_shares),
            interaction=self._interaction(means),
        )

    def _interaction(self, means: NDArray[np.float64]) -> NDArray[np.float64]:
        """The least-squares term for face x rating, with all three variables standardised."""
        joint = means @ self._rating_moments.T  # term x draw x power of the rating
        coefficient = _solve_normal_equations(joint)[:, _INTERACTION]

        # The rating is standardised already.
        overall = Moments(*joint[:, :, 0])
        ratio = np.abs(overall.face_variance) / np.maximum(overall.object_variance, CONSTANT)
        return np.where(overall.is_constant, 0, coefficient * np.sqrt(ratio))


def _solve_normal_equations(joint: NDArray[np.float64]) -> NDArray[np.float64]:
    """Regress the object score on the predictors. Returns coefficients, as draw x predictor.

    `joint` has the mean of each moment times each power of the rating, as term x draw x power.
    """
    moments = Moments(*joint)
    face_powers = [moments.one, moments.faces, moments.faces_squared]
    objects_by_face_powers = [moments.objects, moments.objects_by_faces]

    gram_rows = []
    cross_products = []
    for face, rating in _PREDICTORS:
        gram_rows.append([face_powers[face + i][:, rating + j] for i, j in _PREDICTORS])
        cross_products.append(objects_by_face_powers[face][:, rating])
    gram = np.array(gram_rows).transpose(2, 0, 1)  # draw x predictor x predictor
    right_side = np.array(cross_products).T[..., np.newaxis]
    coefficients = np.linalg.pinv(gram, rtol=1e-12) @ right_side
    return np.asarray(coefficients[:, :, 0])
