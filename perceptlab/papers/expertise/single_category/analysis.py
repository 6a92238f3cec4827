"""Experiment 2's own cohorts: one sample from the population for each category."""

import pandas as pd

from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.comparison import Comparison


def analyse(
    scores: pd.DataFrame, epochs: list[int], scoring: Scoring, confidence: float, data: str
) -> dict[str, pd.DataFrame]:
    """Each category's regression at each number of `epochs`."""
    scores = groups.with_scoring(scores, scoring)
    tables = []
    for category, cohort in scores.groupby("category", sort=False):
        comparison = Comparison(cohort, epochs, confidence, by="epochs")
        table = comparison.table_with_other_scoring(scoring)
        tables.append(table.assign(category=str(category)))
    return {
        "subjects": groups.move_to_front(scores, "category", "subject"),
        "regression": groups.move_to_front(pd.concat(tables), "category").assign(data=data),
    }
