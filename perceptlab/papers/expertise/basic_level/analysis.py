"""Experiment 1's own cohort in each arm of the control."""

import pandas as pd

from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.comparison import Comparison


def analyse(
    subordinate: pd.DataFrame,
    basic: pd.DataFrame,
    scoring: Scoring,
    edges: list[float],
    confidence: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    people, tables = [], []
    for arm, scores in (("subordinate", subordinate), ("basic", basic)):
        subjects = groups.per_subject(groups.with_scoring(scores, scoring), edges)
        table = Comparison.of_groups(subjects, edges, confidence).table()
        people.append(subjects.assign(arm=arm))
        tables.append(table.assign(arm=arm, object_variance=table["object_sd"] ** 2, data=data))
    return {
        "subjects": groups.leading(pd.concat(people), "arm"),
        "regression": groups.leading(pd.concat(tables), "arm"),
    }
