"""Experiment 1's own cohort: one sample from the population."""

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.comparison import Comparison


def _cohort_claims(comparison: Comparison, data: str) -> pd.DataFrame:
    """The cohort's estimates. They have no verdict, because claims are judged on the population."""
    card = Scorecard("expertise", data, "subjects, on one draw")
    if comparison.subjects["experience"].nunique() == 1:  # As when a table of people has none.
        return card.table()
    in_cohort = f"in this run's one cohort of {len(comparison.subjects)}"
    card.add(
        "cohort_trend",
        f"Exp. 1: the rise in r {in_cohort}",
        groups.TREND,
        comparison.trend(),
        rule=None,
        primary=False,
    )
    card.add(
        "cohort_interaction",
        f"Exp. 1: the interaction {in_cohort}",
        groups.INTERACTION,
        comparison.interaction(),
        rule=None,
        primary=False,
    )
    return card.table()


def analyse(
    scores: pd.DataFrame,
    scoring: Scoring,
    edges: list[float],
    confidence: float,
    data: str,
    participant_columns: dict[str, dict[str, str | float | None]],
) -> dict[str, pd.DataFrame]:
    """The regressions over all categories and in each.

    `scores` has a row for each subject and category. `others` has each participant's further
    columns.
    """
    scores = groups.with_scoring(scores, scoring)
    subjects = groups.per_subject(scores, edges)
    overall = Comparison.of_groups(subjects, edges, confidence)

    scores["group"] = groups.groups_within_categories(scores, edges)
    category_tables = []
    for category, category_scores in scores.groupby("category", sort=False):
        comparison = Comparison.of_groups(category_scores, edges, confidence)
        table = comparison.table_with_other_scoring(scoring)
        category_tables.append(table.assign(data=data, category=str(category)))

    further_columns = pd.DataFrame.from_dict(participant_columns, orient="index")
    return {
        "subjects": subjects.join(further_columns, on="subject", rsuffix="_given"),
        "regression": overall.table_with_other_scoring(scoring).assign(data=data),
        "category_scores": scores,
        "category_regression": groups.move_to_front(pd.concat(category_tables), "category"),
        "cohort_claims": _cohort_claims(overall, data),
    }
