"""Experiment 2's tables and claims."""

from dataclasses import replace

import pandas as pd

from perceptlab.evidence.claims import Scorecard, near
from perceptlab.expertise import groups, published
from perceptlab.expertise.settings import Scoring


def analyse(
    scores: pd.DataFrame,
    epochs: list[int],
    scoring: Scoring,
    confidence: float,
    r2_margin: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    scores = groups.with_scoring(scores, scoring)
    card, tables = Scorecard("expertise", data), []
    for name, part in scores.groupby("category", sort=False):
        levels = groups.Comparison(part, epochs, confidence, by="epochs")
        tables.append(groups.both_scorings(levels, scoring).assign(category=str(name)))
        for column, suffix, how, primary in groups.scorings(scoring):
            scored, tag = replace(levels, objects=column), f"{name}{suffix}"
            claim = f"Exp. 2: the correlation rises with experience for {name}{how}"
            scored.judge_trend(card, f"single_trend_{tag}", claim, "rises", primary=primary)
            claim = f"Exp. 2: the levels rise in strict order for {name}{how}"
            scored.judge_order(card, f"single_order_{tag}", claim, primary)
            if value := published.single_category_r2(str(name)):
                claim = f"Exp. 2: R² at the most epochs on {name} is near the published one{how}"
                scored.judge_r2(
                    card, f"single_r2_{tag}", claim, -1, near(value, r2_margin), primary
                )
    return {
        "subjects": groups.leading(scores, "category", "subject"),
        "regression": groups.leading(pd.concat(tables), "category").assign(data=data),
        "claims": pd.DataFrame(card.rows),
    }
