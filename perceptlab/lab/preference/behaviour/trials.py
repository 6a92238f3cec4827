"""The user's choices or ratings, matched with the predictors of the pictures that they name."""

import copy
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base.errors import InputError
from perceptlab.evidence.crossed import Responses
from perceptlab.models.cost.scores import originals


class UsableTrials(NamedTuple):
    """The trials on which some predictors can be tested."""

    responses: Responses
    predictors: NDArray[np.float64]  # row x predictor
    images: pd.Index  # in the order of the responses' picture numbers


class Trials:
    """A table of choices or of ratings, and each picture's predictors.

    `rows` has the columns set, chooser, image and y, and choices may have a side. `predictors` is
    indexed by image, and lacks the pictures that were set aside. `unit` says what an interval over
    these trials counts, and `unit_note` warns if that leaves out those who responded.
    """

    def __init__(self, rows: pd.DataFrame, predictors: pd.DataFrame, are_choices: bool) -> None:
        self.predictors = predictors.sort_index()
        self.are_choices = are_choices
        self.kind = "choices" if are_choices else "ratings"
        self._sets = rows["set"].to_numpy()
        self._y = rows["y"].to_numpy(float)
        self._choosers = rows["chooser"].factorize(sort=True)[0]
        self._sides = np.asarray(rows.get("side", [""] * len(rows)), str)
        # A picture that was set aside gets -1.
        self._pictures = self.predictors.index.get_indexer(rows["image"])
        # Copies of one picture under several names are one unit.
        self._originals = originals(self.predictors).to_numpy()

        responders = "choosers" if are_choices else "raters"
        self.unit = f"pictures and {responders}"
        self.unit_note = ""
        if not self._choosers.any():
            self.unit = "pictures"
            self.unit_note = (
                f"The interval leaves out the {responders}, since the table tells none apart."
            )
        usable = self.usable()
        if usable is None:
            compared = "chosen between" if are_choices else "rated by one rater"
            raise InputError(
                f"In cost.{self.kind}, no two pictures with something to encode were {compared}. "
                "Add some."
            )
        self.responses = usable.responses

    def with_predictor(self, name: str, values: pd.Series) -> Self:
        """The same trials with one more predictor, whose `values` are indexed by image."""
        extended = copy.copy(self)
        extended.predictors = self.predictors.assign(**{name: values})
        return extended

    def left_out_note(self, model: str) -> str:
        """A note on the pictures of these trials that have no score from `model`, if any."""
        shown = np.unique(self._pictures[self._pictures >= 0])
        count = self.predictors[model].isna().iloc[shown].sum()
        return f"Pictures left out for a perfect rebuild: {count}." if count else ""

    def usable(self, *names: str) -> UsableTrials | None:
        """The trials without the pictures that were set aside or lack one of these predictors.

        A set must be left with two options and, for choices, with a choice. If none is, the result
        is None.
        """
        values = self.predictors[list(names)].to_numpy()
        is_complete = np.isfinite(values).all(axis=1)
        is_kept = (self._pictures >= 0) & is_complete[self._pictures]
        is_comparable = self._sum_in_sets(is_kept) > 1
        if self.are_choices:
            is_comparable &= self._sum_in_sets(is_kept * self._y) > 0
        is_kept &= is_comparable
        if not is_kept.any():
            return None

        pictures = self._pictures[is_kept]
        units = self._originals[pictures]
        labels = self._sets[is_kept], units, self._choosers[is_kept]
        responses = Responses(*labels, self._y[is_kept], self.are_choices, self._sides[is_kept])
        return UsableTrials(responses, values[pictures], self.predictors.index[np.unique(units)])

    def _sum_in_sets(self, values: NDArray[np.float64 | np.bool_]) -> NDArray[np.float64]:
        """For each row, the sum over its set."""
        sums = np.bincount(self._sets, weights=values)
        return np.asarray(sums[self._sets])
