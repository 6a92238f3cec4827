"""The moderation analysis on memory-test scores, with each test's split-half reliability."""

import math

import pandas as pd

from perceptlab.evidence.correlation import correlation, obstacle
from perceptlab.evidence.estimates import Estimate
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.comparison import Comparison


def reliability(scores: pd.DataFrame, column: str, level: float) -> dict[str, object]:
    """The correlation of the two halves, stepped up to the whole test (Spearman-Brown)."""
    first, second = (scores[f"{column}_half_{half}"].to_numpy(float) for half in (1, 2))
    r = correlation(first, second, level)
    whole = Estimate(*(2 * value / (1 + value) if value > -1 else math.nan for value in r))
    summary = {"n": len(scores), "mean": scores[column].mean(), "sd": scores[column].std()}
    return {
        **summary,
        "half_r": r.value,
        **whole.columns("reliability"),
        "reason": obstacle(first, second),
    }


def analyse(
    scores: pd.DataFrame,
    trials: pd.DataFrame,
    faces: str,
    edges: list[float],
    confidence: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    level, subjects = confidence, groups.per_subject(scores, edges)
    comparison = Comparison.of_groups(
        subjects, edges, confidence, faces="face_memory", objects="object_memory"
    )
    tests = []
    for side, test, category in (
        ("face", "CFMT-like", faces),
        ("object", "VET-like", "all objects"),
    ):
        tests.append(
            {"test": test, "category": category, **reliability(subjects, f"{side}_memory", level)}
        )
    for name, part in scores.groupby("category", sort=False):
        tests.append(
            {"test": "VET-like", "category": str(name), **reliability(part, "object_memory", level)}
        )
    return {
        "subjects": subjects,
        "regression": comparison.table().assign(data=data),
        "reliability": pd.DataFrame(tests),
        "trials": trials,
    }
