"""What predicts the user's choices or ratings, and whether a model does so beyond its rivals."""

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.lab.preference.behaviour import beyond
from perceptlab.lab.preference.behaviour.predictors import Predictions, start_errors
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import MODELS, predictors


def analyse(
    trials: pd.DataFrame,
    measures: pd.DataFrame,
    plain_claims: pd.DataFrame,
    behaviour: str,
    response: str,
    confidence: float,
    seed: int,
    data: str,
    ranking: pd.DataFrame | None = None,
    embedding: pd.DataFrame | None = None,
) -> dict[str, pd.DataFrame]:
    """The held-out predictions, and `plain_claims` with each model's claim beyond its rivals.

    `response` is what the claims call the trials. `embedding` has a network's features, if any.
    """
    scores = predictors(measures)
    matched = Trials(trials, scores, are_choices=behaviour == "choices")
    usable = matched.usable()
    assert usable is not None  # Trials has refused a table with nothing to use.
    errors = None if ranking is None else start_errors(ranking)
    predictions = Predictions(usable, measures, embedding, errors, seed)

    scorecard = Scorecard("cost", data, matched.unit)
    rows = []
    for model in MODELS:
        slopes = beyond.fit_slopes(matched, measures, model, confidence)
        beyond.add_claim(scorecard, matched, model, beyond.judge(slopes, model), response)
        r2 = predictions.beside_rivals(model)
        rows.append(
            {
                "model": model,
                "pictures": predictions.picture_count,
                **r2,
                "ceiling": predictions.ceiling,
                "gain": r2["together"] - r2["simple"],
                **beyond.columns(slopes),
                **beyond.like_baseline(scores.loc[usable.images], model),
            }
        )
    return {
        "predictors": predictions.by_family(confidence).assign(response=response),
        "single_measures": predictions.by_measure(confidence),
        "beyond": pd.DataFrame(rows),
        "claims": pd.concat([plain_claims, scorecard.table()], ignore_index=True),
    }
