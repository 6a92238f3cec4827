"""Experiment 2's own cohorts: one sample from the population for each category."""

import pandas as pd

from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.comparison import Comparison, both_scorings


def analyse(
    scores: pd.DataFrame, epochs: list[int], scoring: Scoring, confidence: float, data: str
) -> dict[str, pd.DataFrame]:
    scores = groups.with_scoring(scores, scoring)
    tables = (
        both_scorings(Comparison(part, epochs, confidence, by="epochs"), scoring).assign(
            category=str(name)
        )
        for name, part in scores.groupby("category", sort=False)
    )
    return {
        "subjects": groups.leading(scores, "category", "subject"),
        "regression": groups.leading(pd.concat(tables), "category").assign(data=data),
    }
