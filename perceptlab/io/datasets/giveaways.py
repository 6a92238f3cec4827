"""Find the columns of a feature file that would hand the network the answer."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# With fewer rows, a real feature could fit the pattern by chance.
_FEWEST_CONSECUTIVE_ROWS = 4
_FEWEST_ORDERED_ROWS = 8
_FEWEST_ROWS_PER_CLASS = 3
_ROWS_AT_ONCE = 256  # Comparing all of them at once would take several copies.


def _numbers_the_rows(
    column: NDArray[np.floating], classes: NDArray[np.intp], class_count: int
) -> bool:
    """Whether these whole numbers are distinct, and consecutive or in order of row or class."""
    order = np.argsort(column)
    steps = np.diff(column[order])
    if len(column) < _FEWEST_CONSECUTIVE_ROWS or not steps.all():
        return False
    if (steps == 1).all():
        return True
    if len(column) < _FEWEST_ORDERED_ROWS:
        return False
    is_monotonic = abs(np.sign(np.diff(column)).sum()) == len(steps)
    sorts_the_classes = np.count_nonzero(np.diff(classes[order])) == class_count - 1
    return bool(is_monotonic or sorts_the_classes)


def _repeats_the_label(class_values: NDArray[np.floating], is_whole: bool, row_count: int) -> bool:
    """Whether a column that has one value in each class is a code for the label.

    It may have a code for each class or, given enough rows to tell, be a flag for some of them.
    """
    class_count = len(class_values)
    distinct_count = len(np.unique(class_values))
    if row_count <= class_count or distinct_count <= 1:
        return False
    is_flag = is_whole and row_count >= _FEWEST_ROWS_PER_CLASS * class_count
    return distinct_count == class_count or is_flag


def find_giveaways(values: NDArray[np.floating], labels: pd.Series) -> dict[int, str]:
    """The positions of the columns that betray the class, each with the reason.

    `values` has the shape (rows, features). Row numbers count, since tables are often sorted by
    class.
    """
    classes, _ = labels.factorize()
    _, first_rows = np.unique(classes, return_index=True)
    is_whole = np.ones(values.shape[1], bool)
    is_constant_in_classes = np.ones(values.shape[1], bool)
    for start in range(0, len(values), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        is_whole &= (np.trunc(values[rows]) == values[rows]).all(axis=0)
        is_constant_in_classes &= (values[rows] == values[first_rows[classes[rows]]]).all(axis=0)

    reasons = {}
    for column in np.flatnonzero(is_whole).tolist():
        if _numbers_the_rows(values[:, column], classes, len(first_rows)):
            reasons[column] = "it numbers the rows"
    for column in np.flatnonzero(is_constant_in_classes).tolist():
        if _repeats_the_label(values[first_rows, column], is_whole[column], len(values)):
            reasons[column] = "it repeats the label"
    return reasons
