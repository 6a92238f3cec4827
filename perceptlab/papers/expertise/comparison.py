"""One cohort's face scores against its object scores, at each level of experience."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.evidence import correlation
from perceptlab.evidence.estimates import Estimate
from perceptlab.evidence.regression import interaction, regression
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups

_CORRELATION_COLUMNS = r"^r(2|_|$)"  # r, R² and their bounds


@dataclass(frozen=True)
class Comparison:
    """`by`, `faces` and `objects` name columns of `subjects`. `levels` are the values of `by`."""

    subjects: pd.DataFrame
    levels: Sequence[int]
    confidence: float
    by: str = "group"
    faces: str = "face_accuracy"
    objects: str = "object_accuracy"

    @classmethod
    def of_groups(
        cls, subjects: pd.DataFrame, edges: Sequence[float], confidence: float, **columns: str
    ) -> Self:
        """The comparison whose levels are the groups that `edges` cut, empty ones included."""
        group_count = len(edges) + 1
        return cls(subjects, range(1, group_count + 1), confidence, **columns)

    def table(self) -> pd.DataFrame:
        """The regression of the face score on the object score, with a row for each level."""
        subject_levels = self._column(self.by)
        objects = self._column(self.objects)
        faces = self._column(self.faces)
        rows = []
        for level in self.levels:
            at_level = subject_levels == level
            rows.append(regression(objects[at_level], faces[at_level], self.confidence))
        table = pd.DataFrame(rows)
        table.insert(0, self.by, self.levels)
        return table

    def table_with_other_scoring(self, configured: Scoring) -> pd.DataFrame:
        """`table`, with the other scoring's r and R² in further columns."""
        _, other = groups.scorings(configured)
        other_table = replace(self, objects=other.column).table()
        correlations = other_table.filter(regex=_CORRELATION_COLUMNS)
        return self.table().join(correlations.add_suffix(other.name_suffix))

    def trend(self) -> Estimate:
        """The change in r from one level to the next."""
        # `correlation.trend` takes a row for each of many cohorts.
        objects = self._column(self.objects)[np.newaxis]
        faces = self._column(self.faces)[np.newaxis]
        group = np.searchsorted(self.levels, self._column(self.by)[np.newaxis])
        _, slope = correlation.trend(objects, faces, group, len(self.levels), self.confidence)
        return Estimate(slope.value.item(), slope.low.item(), slope.high.item())

    def interaction(self) -> Estimate:
        """The standardised face x experience term in the regression of the object score."""
        objects = self._column(self.objects)
        faces = self._column(self.faces)
        return interaction(objects, faces, self._column("experience"), self.confidence)

    def _column(self, name: str) -> NDArray[np.float64]:
        return np.asarray(self.subjects[name], float)
