"""One cohort's face scores against its object scores, at each level of experience."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from perceptlab.evidence import correlation
from perceptlab.evidence.estimates import Array, Estimate
from perceptlab.evidence.regression import interaction, regression
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise.groups import leading, scorings


@dataclass(frozen=True)
class Comparison:
    subjects: pd.DataFrame
    levels: Sequence[int]
    confidence: float
    by: str = "group"
    faces: str = "face_accuracy"
    objects: str = "object_accuracy"

    @classmethod
    def of_groups(
        cls, subjects: pd.DataFrame, edges: Sequence[float], confidence: float, **columns: str
    ) -> "Comparison":
        levels = range(1, len(edges) + 2)
        return cls(subjects, levels, confidence, **columns)

    def _column(self, name: str) -> Array:
        return np.asarray(self.subjects[name], float)

    def table(self) -> pd.DataFrame:
        level, x, y = map(self._column, (self.by, self.objects, self.faces))
        rows = [regression(x[level == k], y[level == k], self.confidence) for k in self.levels]
        return leading(pd.DataFrame(rows).assign(**{self.by: self.levels}), self.by)

    def trend(self) -> Estimate:
        level, x, y = (self._column(name)[None] for name in (self.by, self.objects, self.faces))
        group = np.searchsorted(self.levels, level)
        found = correlation.trend(x, y, group, len(self.levels), self.confidence)[1]
        return Estimate(*(part.item() for part in found))

    def interaction(self) -> Estimate:
        objects, faces, experience = map(self._column, (self.objects, self.faces, "experience"))
        return interaction(objects, faces, experience, self.confidence)


def both_scorings(comparison: Comparison, chosen: Scoring) -> pd.DataFrame:
    """The regression table, with the other way of scoring in further columns."""
    _, (column, suffix, _, _) = scorings(chosen)
    other = replace(comparison, objects=column).table()
    return comparison.table().join(other.filter(regex=r"^r(2|_|$)").add_suffix(suffix))
