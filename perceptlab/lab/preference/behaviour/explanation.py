"""What predicts the user's choices or ratings."""

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.lab.preference.behaviour import beyond
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import predictors


def analyse(
    trials: pd.DataFrame,
    measures: pd.DataFrame,
    plain_claims: pd.DataFrame,
    behaviour: str,
    confidence: float,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    matched = Trials(trials, predictors(measures), are_choices=behaviour == "choices")
    scorecard = Scorecard("cost", data, matched.unit)
    return {
        "beyond": beyond.judge(matched, scorecard, confidence, seed),
        "claims": pd.concat([plain_claims, scorecard.table()], ignore_index=True),
    }
