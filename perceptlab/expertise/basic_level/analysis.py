"""Experiment 1's analysis for each arm of the control."""

import pandas as pd

from perceptlab.evidence.claims import POSITIVE, UNDETECTED, Scorecard
from perceptlab.expertise import groups
from perceptlab.expertise.settings import Scoring


def analyse(
    subordinate: pd.DataFrame,
    basic: pd.DataFrame,
    scoring: Scoring,
    edges: list[float],
    confidence: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    card, people, tables = Scorecard("expertise", data), [], []
    for arm, scores, claim, published, rule in (
        (
            "subordinate",
            subordinate,
            "Subordinate level: the correlation rises with experience",
            "rises",
            POSITIVE,
        ),
        ("basic", basic, "Basic level: no rise shows at this sample size", "no rise", UNDETECTED),
    ):
        subjects = groups.per_subject(groups.with_scoring(scores, scoring), edges)
        comparison = groups.Comparison.of_groups(subjects, edges, confidence)
        comparison.judge_trend(card, f"{arm}_trend", claim, published, rule)
        shows = "an" if rule is POSITIVE else "no"
        claim = f"{arm.capitalize()} level: {shows} interaction of face score and experience shows"
        comparison.judge_interaction(card, f"{arm}_interaction", claim, published, rule)
        table = comparison.table()
        people.append(subjects.assign(arm=arm))
        tables.append(
            table.assign(arm=arm, object_variance=table["object_sd"] ** 2, data=card.data)
        )
    return {
        "subjects": groups.leading(pd.concat(people), "arm"),
        "regression": groups.leading(pd.concat(tables), "arm"),
        "claims": pd.DataFrame(card.rows),
    }
