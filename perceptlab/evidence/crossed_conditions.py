"""A slope over pictures that come in conditions.

The pictures of a condition share whatever makes it liked, so they are not independent. If the
conditions differ in the predictor too, a slope over all pictures may be just their difference.
"""

from typing import NamedTuple

import numpy as np

from perceptlab.evidence.crossed import ALL_ONE_WAY, Responses, Slope, indicators
from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate

_FEWEST_FOR_A_SAMPLE = 10  # conditions

FOLLOWS_CONDITION = "The score cannot be told from the conditions."


class PlainSlope(NamedTuple):
    estimate: Estimate = UNKNOWN  # over all pictures, with an interval that allows for conditions
    reason: str = ""  # why it has no interval
    pooled: Estimate = UNKNOWN  # the same, with an interval that ignores the conditions
    within: Estimate = UNKNOWN  # among pictures of one condition, if the conditions are few

    @property
    def rests_on_conditions(self) -> bool:
        """Whether the slope's sign is sure only as long as the conditions are ignored."""
        seems_sure = self.pooled.low > 0 or self.pooled.high < 0
        return bool(seems_sure and self.estimate.low <= 0 <= self.estimate.high)


def plain_slope(
    responses: Responses, scores: Array, conditions: Array, confidence: float
) -> PlainSlope:
    """The slope on `scores` alone. They and the `conditions` have a value for each row.

    Many conditions are a sample, and the interval is over them as well. A few cannot say how much
    conditions vary, so the interval is stretched to cover that of the slope within them.
    """
    pooled = responses.slope_with_reason(scores[:, None], confidence)
    count = len(np.unique(conditions))
    are_clusters = 1 < count < responses.picture_count
    if not are_clusters or pooled.reason not in ("", ALL_ONE_WAY):
        return PlainSlope(*pooled, pooled=pooled.estimate)
    if pooled.reason:
        # Choices with no exception may be for a condition as well as for the score.
        return PlainSlope(reason=FOLLOWS_CONDITION)

    within = UNKNOWN
    if count < _FEWEST_FOR_A_SAMPLE:
        allowing = responses.slope_with_reason(np.c_[indicators(conditions), scores], confidence)
        within = allowing.estimate
    else:
        allowing = _slope_over_conditions(responses, scores, conditions, confidence)
    low = np.minimum(pooled.estimate.low, allowing.estimate.low)
    high = np.maximum(pooled.estimate.high, allowing.estimate.high)
    reason = FOLLOWS_CONDITION if allowing.reason else ""
    return PlainSlope(Estimate(pooled.estimate.value, low, high), reason, pooled.estimate, within)


def _slope_over_conditions(
    responses: Responses, scores: Array, conditions: Array, confidence: float
) -> Slope:
    """The slope, with the conditions as the units in place of the pictures."""
    labels = responses.sets, conditions, responses.choosers
    grouped = Responses(*labels, responses.y, responses.are_choices, responses.sides)
    return grouped.slope_with_reason(scores[:, None], confidence)
