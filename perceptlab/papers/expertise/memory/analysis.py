"""The moderation analysis on memory-test scores, with each test's split-half reliability."""

import math

import pandas as pd

from perceptlab.evidence.correlation import correlation, why_no_correlation
from perceptlab.evidence.estimates import Estimate
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.comparison import Comparison


def _spearman_brown(half_r: float) -> float:
    """A whole test's reliability, from the correlation of its two halves."""
    return 2 * half_r / (1 + half_r) if half_r > -1 else math.nan


def reliability(scores: pd.DataFrame, column: str, confidence: float) -> dict[str, object]:
    """A table row for the test in `column`, with its split-half reliability."""
    first_half = scores[f"{column}_half_1"].to_numpy(float)
    second_half = scores[f"{column}_half_2"].to_numpy(float)
    half_r = correlation(first_half, second_half, confidence)
    whole_test = Estimate(
        _spearman_brown(half_r.value), _spearman_brown(half_r.low), _spearman_brown(half_r.high)
    )
    return {
        "n": len(scores),
        "mean": scores[column].mean(),
        "sd": scores[column].std(),
        "half_r": half_r.value,
        **whole_test.columns("reliability"),
        "reason": why_no_correlation(first_half, second_half),
    }


def _reliability_table(
    subjects: pd.DataFrame, scores: pd.DataFrame, faces: str, confidence: float
) -> pd.DataFrame:
    """A row for the face test, one for the mean of the object tests, and one for each of those."""

    def row(test: str, category: str, table: pd.DataFrame, column: str) -> dict[str, object]:
        return {"test": test, "category": category, **reliability(table, column, confidence)}

    rows = [
        row("CFMT-like", faces, subjects, "face_memory"),
        row("VET-like", "all objects", subjects, "object_memory"),
    ]
    for category, category_scores in scores.groupby("category", sort=False):
        rows.append(row("VET-like", str(category), category_scores, "object_memory"))
    return pd.DataFrame(rows)


def analyse(
    scores: pd.DataFrame,
    trials: pd.DataFrame,
    faces: str,
    edges: list[float],
    confidence: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    """`faces` names the set of faces. `trials` describes each test, and is passed on as it is."""
    subjects = groups.per_subject(scores, edges)
    comparison = Comparison.of_groups(
        subjects, edges, confidence, faces="face_memory", objects="object_memory"
    )
    return {
        "subjects": subjects,
        "regression": comparison.table().assign(data=data),
        "reliability": _reliability_table(subjects, scores, faces, confidence),
        "trials": trials,
    }
