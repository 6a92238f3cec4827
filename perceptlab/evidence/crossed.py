"""Slopes for choices and ratings, in which choosers and pictures are crossed samples."""

import math
from typing import NamedTuple

import numpy as np

from perceptlab.evidence.crossed_design import ABOVE_ZERO, TINY, Design
from perceptlab.evidence.crossed_interval import crossed_interval
from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate

_MOST_NEWTON_STEPS = 25
_STEP_TOLERANCE = 1e-7  # in SDs of the responses
_LOSS_TOLERANCE = 1e-6
_LARGEST_UTILITY = 300  # Beyond this, the odds might overflow.
# It keeps a side or a condition that was never chosen from having an endless slope.
_RIDGE_FOR_OTHERS = 1e-3

# Why a slope has no interval.
RATINGS_ALIKE = "No rater's ratings differ from each other."
SCORES_ALIKE = "The score does not differ among the pictures that were compared."
FOLLOWS_SIDE = (
    "This cannot be told from a taste for one side, since the same column always has it. If the "
    "sides were swapped, let the columns say where each picture was."
)
REPEATS_OTHERS = "The score only repeats what it is set beside."
ALL_ONE_WAY = "The choices all go one way."
TOO_FEW_PICTURES = "It rests on too few pictures or pairs, and any two differ in many ways."


class Fit(NamedTuple):
    slopes: Array  # for each predictor
    weights: Array  # each row's part in the information
    expected: Array  # each row's fitted choices or rating
    converged: bool  # whether the slopes converged to finite values


class Slope(NamedTuple):
    estimate: Estimate = UNKNOWN
    reason: str = ""  # why it has no interval


def indicators(labels: Array) -> Array:
    """Row x label: 1 where the row has that label, and else 0."""
    return np.asarray(labels[:, None] == np.unique(labels), float)


class Responses(Design):
    """A row for each option of a choice, with how often it was chosen, or for each rating.

    `y` holds counts of choices if `are_choices`, and otherwise ratings. `sides` says where each
    option was shown, if that is known. Predictors, `x`, come as row x predictor.
    """

    def __init__(
        self,
        sets: Array,
        pictures: Array,
        choosers: Array,
        y: Array,
        are_choices: bool,
        sides: Array | None = None,
    ):
        super().__init__(sets, pictures, choosers)
        self.y = np.asarray(y, float)
        self.are_choices = are_choices
        self.sides = np.zeros(len(y), int) if sides is None else sides
        self.trials = self.in_sets(self.y) if are_choices else np.ones(len(y))

    def subset(self, rows: Array, y: Array | None = None) -> "Responses":
        """Just these rows, numbered afresh. A `y` for all the rows replaces the responses."""
        if y is None:
            y = self.y
        labels = self.sets[rows], self.pictures[rows], self.choosers[rows]
        return Responses(*labels, y[rows], self.are_choices, self.sides[rows])

    def expected(self, utility: Array) -> Array:
        """Each row's choices or rating, when the pictures have this utility."""
        ones = np.ones(len(utility))
        utility = self.centre_in_sets(utility[:, None], ones)[:, 0]
        if not self.are_choices:
            mean_ratings = self.in_sets(self.y) / self.in_sets(ones)
            return np.asarray(utility + mean_ratings)
        odds = np.exp(utility.clip(-_LARGEST_UTILITY, _LARGEST_UTILITY))
        return np.asarray(self.trials * odds / self.in_sets(odds))

    def fit(self, x: Array, ridge: float | Array = 0) -> Fit:
        """A conditional logit, or least squares with a mean for each rater, by Newton's method."""
        slopes = np.zeros(x.shape[1])
        penalty = ridge * np.eye(len(slopes))
        tolerance = _STEP_TOLERANCE * max(self.y.std(), TINY)
        for _ in range(_MOST_NEWTON_STEPS):
            expected = self.expected(x @ slopes)
            weights = expected if self.are_choices else self.trials
            centred = self.centre_in_sets(x, weights)
            information = centred.T @ (centred * weights[:, None]) + penalty
            gradient = centred.T @ (self.y - expected) - ridge * slopes
            step = np.linalg.pinv(information) @ gradient
            converged = bool(np.abs(centred @ step).max() < tolerance)
            if converged:
                break
            if self.are_choices:  # Least squares needs just the one whole step.
                step = self._shorten_step(x, slopes, step, ridge)
            slopes = slopes + step

        # Choices that all go one way have no finite slope.
        if self.are_choices and np.linalg.eigvalsh(information)[0] < TINY * (x**2).mean():
            converged = False
        return Fit(slopes, weights, expected, converged)

    def _choice_loss(self, x: Array, slopes: Array, ridge: float | Array) -> float:
        """The negative log likelihood, but for a constant, plus the ridge's penalty."""
        expected = np.maximum(self.expected(x @ slopes), ABOVE_ZERO)
        return float(-self.y @ np.log(expected) + (ridge * slopes) @ slopes / 2)

    def _shorten_step(self, x: Array, slopes: Array, step: Array, ridge: float | Array) -> Array:
        """Halve a step until the loss does not rise: with many options, it can overshoot."""
        highest_loss = self._choice_loss(x, slopes, ridge) + _LOSS_TOLERANCE
        while self._choice_loss(x, slopes + step, ridge) > highest_loss:
            step = step / 2
        return step

    def _ratings_vary(self) -> bool:
        """Whether any rater's ratings differ from each other."""
        mean_ratings = self.expected(np.zeros(len(self.y)))
        return bool(np.abs(self.y - mean_ratings).max() > TINY)

    def slope(self, x: Array, confidence: float) -> Estimate:
        """The slope of x's last column, given the others and the sides.

        It is unknown if the data cannot say.
        """
        return self.slope_with_reason(x, confidence).estimate

    def slope_with_reason(self, x: Array, confidence: float) -> Slope:
        """The same as `slope`, with the reason if there is no interval."""
        if not self.are_choices and not self._ratings_vary():
            return Slope(reason=RATINGS_ALIKE)
        tested, sds = self._standardise(x[:, -1:])
        if not sds.size:
            return Slope(reason=SCORES_ALIKE)
        sides, _ = self._standardise(indicators(self.sides))
        if _is_redundant(np.c_[_orthonormal_basis(sides), tested]):
            return Slope(reason=FOLLOWS_SIDE)
        others, _ = self._standardise(x[:, :-1])
        columns = np.c_[_orthonormal_basis(np.c_[sides, others]), tested]
        if _is_redundant(columns):
            return Slope(reason=REPEATS_OTHERS)

        ridge = np.zeros(columns.shape[1])
        if self.are_choices:
            ridge[:-1] = _RIDGE_FOR_OTHERS
        fit = self.fit(columns, ridge)
        if not fit.converged:
            return Slope(reason=ALL_ONE_WAY)

        residuals = self.y - fit.expected
        per_sd = crossed_interval(
            self, columns, fit.weights, residuals, fit.slopes[-1], confidence, self.are_choices
        )
        estimate = Estimate(*np.divide(per_sd, sds[0]))
        return Slope(estimate, TOO_FEW_PICTURES if math.isnan(estimate.low) else "")

    def _standardise(self, x: Array) -> tuple[Array, Array]:
        """The columns that vary within sets, centred there and of unit variance, and their SDs."""
        centred = self.centre_in_sets(x, np.ones(len(x)))
        sds = np.sqrt((centred**2).mean(axis=0))
        varies = sds > TINY * np.abs(x).max(axis=0)
        return centred[:, varies] / sds[varies], sds[varies]


def _is_redundant(columns: Array) -> bool:
    """Whether one of these standardised columns follows from the others."""
    return bool(np.linalg.eigvalsh(columns.T @ columns / len(columns))[0] < TINY)


def _orthonormal_basis(columns: Array) -> Array:
    """Uncorrelated columns of unit variance with the same span, so that none is redundant."""
    variances, axes = np.linalg.eigh(columns.T @ columns / len(columns))
    kept = variances > TINY
    return np.asarray(columns @ (axes[:, kept] / np.sqrt(variances[kept])))
