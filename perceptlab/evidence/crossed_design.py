"""Who met which pictures together, in a table of choices or ratings."""

import numpy as np
from scipy.sparse import csr_array

from perceptlab.evidence.estimates import Array

TINY = 1e-9  # Anything smaller is taken for rounding error.
ABOVE_ZERO = 1e-300  # A floor for divisors and logarithms.


def group_rows(labels: Array) -> tuple[Array, csr_array]:
    """Each row's number among the labels, and a label x row matrix that sums the rows of each."""
    _, numbers = np.unique(labels, return_inverse=True)
    rows = np.arange(len(numbers))
    return numbers, csr_array((np.ones(len(numbers)), (numbers, rows)))


class Design:
    """A row for each option of a choice, or for each rating.

    Rows with the same label in `sets` were chosen among, or rated on one rater's scale. Sets,
    pictures and choosers are numbered from 0 in the order of their labels.
    """

    def __init__(self, sets: Array, pictures: Array, choosers: Array):
        self.sets, self.by_set = group_rows(sets)
        self.pictures, self.by_picture = group_rows(pictures)
        self.choosers, self.by_chooser = group_rows(choosers)

    @property
    def picture_count(self) -> int:
        return int(self.by_picture.shape[0])

    def in_sets(self, values: Array) -> Array:
        """For each row, the sum over its set."""
        return np.asarray(self.by_set @ values)[self.sets]

    def centre_in_sets(self, columns: Array, weights: Array) -> Array:
        """Each column, less its weighted mean in each set."""
        total_weights = np.maximum(self.in_sets(weights), ABOVE_ZERO)[:, None]
        means = self.in_sets(columns * weights[:, None]) / total_weights
        return np.asarray(columns - means)
