"""Experiment 1's own cohort: one sample from the population."""

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.models.expertise.settings import Scoring
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.comparison import Comparison, both_scorings


def analyse(
    scores: pd.DataFrame,
    scoring: Scoring,
    edges: list[float],
    confidence: float,
    data: str,
    others: dict[str, dict[str, str | float | None]],
) -> dict[str, pd.DataFrame]:
    """`others` has each participant's further columns."""
    scores = groups.with_scoring(scores, scoring)
    subjects = groups.per_subject(scores, edges)
    scores["group"] = groups.within_categories(scores, edges)
    categories = {str(name): part for name, part in scores.groupby("category", sort=False)}

    card, whole = (
        Scorecard("expertise", data, "subjects, on one draw"),
        Comparison.of_groups(subjects, edges, confidence),
    )
    for name, what, measure, estimate in (
        ("trend", "the rise in r", groups.TREND, whole.trend()),
        ("interaction", "the interaction", groups.INTERACTION, whole.interaction()),
    ):
        claim = f"Exp. 1: {what} in this run's one cohort of {len(subjects)}"
        card.add(f"cohort_{name}", claim, measure, estimate, rule=None, primary=False)

    def table(part: pd.DataFrame) -> pd.DataFrame:
        found = both_scorings(Comparison.of_groups(part, edges, confidence), scoring)
        return found.assign(data=data)

    by_category = pd.concat(table(part).assign(category=name) for name, part in categories.items())
    return {
        "subjects": subjects.join(
            pd.DataFrame.from_dict(others, "index"), on="subject", rsuffix="_given"
        ),
        "regression": table(subjects),
        "category_scores": scores,
        "category_regression": groups.leading(by_category, "category"),
        "cohort_claims": card.table(),
    }
