"""Experiment 1's tables and claims."""

import pandas as pd

from perceptlab.evidence.claims import UNDETECTED, Scorecard, near
from perceptlab.expertise import groups, published
from perceptlab.expertise.groups import Comparison
from perceptlab.expertise.settings import Scoring


def analyse(
    scores: pd.DataFrame,
    scoring: Scoring,
    edges: list[float],
    confidence: float,
    r2_margin: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    scores = groups.with_scoring(scores, scoring)
    subjects = groups.per_subject(scores, edges)
    scores["group"] = scores["subject"].map(subjects.set_index("subject")["group"])
    categories = {str(name): part for name, part in scores.groupby("category", sort=False)}

    card = Scorecard("expertise", data)
    first, last = published.MODEL_R2
    for column, suffix, how, primary in groups.scorings(scoring):
        pooled = Comparison.of_groups(subjects, edges, confidence, objects=column)
        claim = f"Exp. 1: the face-object correlation rises with experience{how}"
        pooled.judge_trend(
            card, f"moderation_trend{suffix}", claim, f"R² {first} to {last}", primary=primary
        )
        claim = f"Exp. 1: face score and experience interact over all subjects{how}"
        pooled.judge_interaction(
            card, f"moderation_interaction{suffix}", claim, "implied by the rise", primary=primary
        )
        claim = f"Exp. 1: the groups rise in strict order{how}"
        pooled.judge_order(card, f"moderation_order{suffix}", claim, primary)
        for place, which, value in ((0, "least", first), (-1, "most", last)):
            claim = f"Exp. 1: R² in the {which} experienced group is near the published one{how}"
            rule = near(value, r2_margin)
            pooled.judge_r2(card, f"moderation_r2_{which}{suffix}", claim, place, rule, primary)
        for name, part in categories.items():
            claim = f"Exp. 1: no rise shows for {name} alone at this sample size{how}"
            alone = Comparison.of_groups(part, edges, confidence, objects=column)
            alone.judge_trend(
                card, f"moderation_alone_{name}{suffix}", claim, "no rise", UNDETECTED, primary
            )

    def table(part: pd.DataFrame) -> pd.DataFrame:
        found = groups.both_scorings(Comparison.of_groups(part, edges, confidence), scoring)
        return found.assign(data=data)

    by_category = pd.concat(table(part).assign(category=name) for name, part in categories.items())
    return {
        "subjects": subjects,
        "regression": table(subjects),
        "category_scores": scores,
        "category_regression": groups.leading(by_category, "category"),
        "claims": pd.DataFrame(card.rows),
    }
