"""Experiment 2: with many subjects, does the rise show within one category?"""

from dataclasses import replace

import pandas as pd

from perceptlab.common import Settings
from perceptlab.evidence.claims import Scorecard, near
from perceptlab.expertise import groups, published


def analyse(scores: pd.DataFrame, settings: Settings) -> dict[str, pd.DataFrame]:
    scores = groups.with_scoring(scores, settings["scoring"])
    card, tables = Scorecard("expertise", settings["data"]), []
    for name, part in scores.groupby("category", sort=False):
        levels = groups.Comparison(part, settings["epochs"], settings["confidence"], by="epochs")
        tables.append(groups.both_scorings(levels, settings["scoring"]).assign(category=str(name)))
        for column, suffix, how, primary in groups.scorings(settings["scoring"]):
            scored, tag = replace(levels, objects=column), f"{name}{suffix}"
            claim = f"Exp. 2: the correlation rises with experience for {name}{how}"
            scored.judge_trend(card, f"single_trend_{tag}", claim, "rises", primary=primary)
            claim = f"Exp. 2: the levels rise in strict order for {name}{how}"
            scored.judge_order(card, f"single_order_{tag}", claim, primary)
            if value := published.single_category_r2(str(name)):
                claim = f"Exp. 2: R² at the most epochs on {name} is near the published one{how}"
                scored.judge_r2(
                    card, f"single_r2_{tag}", claim, -1, near(value, settings["r2_margin"]), primary
                )
    return {
        "subjects": groups.leading(scores, "category", "subject"),
        "regression": groups.leading(pd.concat(tables), "category").assign(data=settings["data"]),
        "claims": pd.DataFrame(card.rows),
    }
