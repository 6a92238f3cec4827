"""The user's choices or ratings in each of their conditions, and the differences between those."""

import math
from typing import Protocol

import numpy as np
import pandas as pd

from perceptlab.evidence.crossed import Responses
from perceptlab.evidence.crossed_means import rating_contrast
from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate
from perceptlab.evidence.pairs import pairs_to_contrast
from perceptlab.lab.preference.behaviour import plain
from perceptlab.lab.preference.behaviour.shares import Share, share_of_choices
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import predictors

_MEAN_COLUMNS = ["condition", "mean", "low", "high", "chance", "pictures", "unit", "reason"]
_CONTRAST_COLUMNS = ["first", "second", "difference", "low", "high", "reason"]


class _Summary(Protocol):
    """Each argument marks the rows of one condition. A reason says why there is no interval."""

    def mean(self, rows: Array) -> tuple[Estimate, float, str]:
        """The mean, what chance would give, and any reason."""

    def difference(self, first: Array, second: Array) -> tuple[Estimate, str]:
        """The first's lead over the second, and any reason."""


class _Ratings:
    def __init__(self, responses: Responses, confidence: float) -> None:
        columns = {"chooser": responses.choosers, "picture": responses.pictures, "y": responses.y}
        self._table = pd.DataFrame(columns)
        self._confidence = confidence

    def mean(self, rows: Array) -> tuple[Estimate, float, str]:
        estimate = rating_contrast([self._table[rows]], [1], self._confidence)
        return estimate, math.nan, self._reason(estimate)

    def difference(self, first: Array, second: Array) -> tuple[Estimate, str]:
        groups = [self._table[first], self._table[second]]
        estimate = rating_contrast(groups, [1, -1], self._confidence)
        return estimate, self._reason(estimate)

    def _reason(self, estimate: Estimate) -> str:
        return "A condition has just one picture or one rater." if math.isnan(estimate.low) else ""


class _Choices:
    def __init__(self, responses: Responses, confidence: float) -> None:
        self._responses = responses
        self._confidence = confidence

    def mean(self, rows: Array) -> tuple[Estimate, float, str]:
        """The share of choices that a condition wins when a picture from outside it is shown."""
        return self._share(rows, ~rows, "It was never shown beside another condition.")

    def difference(self, first: Array, second: Array) -> tuple[Estimate, str]:
        """The first's share less the second's where the two meet, beyond what chance gives."""
        share = self._share(first, second, "The two were never shown together.")
        if math.isnan(share.chance):
            return UNKNOWN, share.reason
        return Estimate(*(2 * (end - share.chance) for end in share.estimate)), share.reason

    def _share(self, first: Array, second: Array, if_apart: str) -> Share:
        """The first's share of the choices between the two, in the sets that have both."""
        in_sets = self._responses.in_sets
        is_either = first | second
        do_meet = (in_sets(1.0 * first) > 0) & (in_sets(1.0 * second) > 0)
        is_kept = is_either & do_meet & (in_sets(self._responses.y * is_either) > 0)
        if not is_kept.any():
            return Share(reason=if_apart)
        meetings = self._responses.subset(is_kept)
        credit = 1.0 * first[is_kept]
        slope = meetings.slope_with_reason(credit[:, None], self._confidence)
        return share_of_choices(meetings, credit, slope, self._confidence)


def analyse(
    trials: pd.DataFrame, measures: pd.DataFrame, behaviour: str, confidence: float
) -> dict[str, pd.DataFrame]:
    """A table of the conditions' means, and one of their differences."""
    matched = Trials(trials, predictors(measures), are_choices=behaviour == "choices")
    usable = plain.with_conditions(matched, measures).usable(plain.CONDITION)
    assert usable is not None  # Every picture has a number for its condition.
    responses = usable.responses
    numbers = usable.predictors[:, 0].astype(int)
    names = measures["condition"].fillna("").unique()
    number_of = {names[number]: number for number in np.unique(numbers) if names[number]}
    summary: _Summary = (_Choices if matched.are_choices else _Ratings)(responses, confidence)

    means = []
    for name, number in number_of.items():
        rows = numbers == number
        estimate, chance, reason = summary.mean(rows)
        pictures = len(np.unique(responses.pictures[rows]))
        means.append([name, *estimate, chance, pictures, matched.unit, reason])
    contrasts = []
    for first, second in pairs_to_contrast(list(number_of)):
        is_first = numbers == number_of[first]
        is_second = numbers == number_of[second]
        estimate, reason = summary.difference(is_first, is_second)
        contrasts.append([first, second, *estimate, reason])
    return {
        "by_condition": pd.DataFrame(means, columns=_MEAN_COLUMNS),
        "contrasts": pd.DataFrame(contrasts, columns=_CONTRAST_COLUMNS),
    }
