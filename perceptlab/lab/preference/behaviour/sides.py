"""How far the choosers favour a side, whatever is shown there."""

import numpy as np
import pandas as pd

from perceptlab.evidence.crossed import REPEATS_OTHERS, Responses, Slope, indicators
from perceptlab.lab.preference.behaviour.shares import Share, share_of_choices

# So few pictures are no sample, so each one's appeal is fitted.
_MOST_FITTED_PICTURES = 6
_COLUMNS = ["side", "share", "low", "high", "chance", "choices", "reason"]


def side_table(responses: Responses, confidence: float) -> pd.DataFrame:
    """A row for each side, or none if the sides are not known."""
    rows = []
    sides = np.unique(responses.sides)
    if len(sides) == 1:
        return pd.DataFrame(columns=_COLUMNS)
    for side in sides:
        offered = responses.subset(responses.in_sets(1.0 * (responses.sides == side)) > 0)
        share = _share_for_side(offered, side, confidence)
        rows.append([side, *share.estimate, share.chance, int(offered.y.sum()), share.reason])
    return pd.DataFrame(rows, columns=_COLUMNS)


def _share_for_side(responses: Responses, side: str, confidence: float) -> Share:
    credit = 1.0 * (responses.sides == side)
    x = credit[:, None]
    if responses.picture_count <= _MOST_FITTED_PICTURES:
        x = np.c_[indicators(responses.pictures), credit]
    labels = responses.sets, responses.pictures, responses.choosers
    without_sides = Responses(*labels, responses.y, are_choices=True)
    slope = without_sides.slope_with_reason(x, confidence)
    if slope.reason == REPEATS_OTHERS:
        slope = Slope(reason="The pictures never changed sides.")
    return share_of_choices(responses, credit, slope, confidence)
