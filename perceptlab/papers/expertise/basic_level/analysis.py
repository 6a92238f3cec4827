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
    """`subordinate` and `basic` are the same subjects' scores in the two arms."""
    subject_tables = []
    regressions = []
    for arm, scores in (("subordinate", subordinate), ("basic", basic)):
        subjects = groups.per_subject(groups.with_scoring(scores, scoring), edges)
        subject_tables.append(subjects.assign(arm=arm))
        regression = Comparison.of_groups(subjects, edges, confidence).table()
        object_variance = regression["object_sd"] ** 2
        regressions.append(regression.assign(arm=arm, object_variance=object_variance, data=data))
    return {
        "subjects": groups.move_to_front(pd.concat(subject_tables), "arm"),
        "regression": groups.move_to_front(pd.concat(regressions), "arm"),
    }
