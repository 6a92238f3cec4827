"""The trials that some predictors can speak to."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from perceptlab.base.errors import InputError
from perceptlab.evidence.crossed import Responses
from perceptlab.evidence.estimates import Array
from perceptlab.models.cost.models import originals


class Usable(NamedTuple):
    responses: Responses
    x: Array  # row x predictor
    images: pd.Index  # in the order of the responses' picture numbers


class Trials:
    """`rows` has set, chooser, image and y. `known` has each picture's predictors."""

    def __init__(self, rows: pd.DataFrame, known: pd.DataFrame, chosen: bool) -> None:
        self.known, self.chosen = known.sort_index(), chosen
        self._sets, self._y = rows["set"].to_numpy(), rows["y"].to_numpy(float)
        self._pictures = self.known.index.get_indexer(rows["image"])
        # Copies of one picture under several names are one unit.
        self._originals = originals(self.known).to_numpy()
        self._choosers = rows["chooser"].factorize(sort=True)[0]
        self.who = "choosers" if chosen else "raters"
        self.unit = f"pictures and {self.who}" if self._choosers.any() else "pictures"
        if not self.usable():
            raise InputError(
                f"In cost.{'choices' if chosen else 'ratings'}, no two pictures with something to "
                f"encode were {'chosen between' if chosen else 'rated by one rater'}. Add some."
            )

    def left_out(self, model: str) -> str:
        count = self.known[model].isna().iloc[np.unique(self._pictures[self._pictures >= 0])].sum()
        return f"Pictures left out for a perfect rebuild: {count}." * bool(count)

    def usable(self, *names: str) -> Usable | None:
        """Without the pictures that were set aside, or that lack one of these predictors."""
        values = self.known[list(names)].to_numpy()
        kept = (self._pictures >= 0) & np.isfinite(values).all(axis=1)[self._pictures]
        options, answers = (
            np.bincount(self._sets, kept * own)[self._sets]
            for own in (1, self._y if self.chosen else 1)
        )
        if not (kept := kept & (options > 1) & (answers > 0)).any():
            return None
        pictures = self._pictures[kept]
        responses = Responses(
            self._sets[kept],
            units := self._originals[pictures],
            self._choosers[kept],
            self._y[kept],
            self.chosen,
        )
        return Usable(responses, values[pictures], self.known.index[np.unique(units)])
