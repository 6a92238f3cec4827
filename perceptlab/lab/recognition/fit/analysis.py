"""How well the networks predict participants' object scores, beside what went into the networks."""

import math
from typing import NamedTuple

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.correlation import correlation, why_no_correlation
from perceptlab.evidence.estimates import Estimate
from perceptlab.evidence.regression import held_out, partial_correlation
from perceptlab.papers.expertise import groups
from perceptlab.plots.names import UserNames, display_name

_COVARIATES = ["cfmt", "experience"]  # All that a participant's network is made from.
_WHAT_THE_MODEL_ADDS = {
    "holds": "adds something",
    "fails": "adds nothing",
    "inconclusive": "adds nothing that these people can show",
}


class _Correlations(NamedTuple):
    """Each predictor's r with the participants' VET scores, under its name in the table."""

    model: Estimate
    cfmt: Estimate
    regression: Estimate
    model_beyond_regression: Estimate


def analyse(
    participants: pd.DataFrame,
    subjects: pd.DataFrame,
    category_scores: pd.DataFrame,
    confidence: float,
    data: str,
    user_names: UserNames = None,
) -> dict[str, pd.DataFrame]:
    """Each predictor's fit and predictions in each category, and whether the model adds any.

    `people` has a row for each participant and category. Their networks' scores are in `subjects`
    over all categories, and in `category_scores` for each.
    """
    networks = pd.concat([subjects.assign(category=groups.ALL), category_scores])
    networks = networks[["subject", "category", "object_accuracy"]]
    joined = participants.merge(networks.rename(columns={"object_accuracy": "network"}))

    card = Scorecard("expertise", data, "participants")
    rows = []
    predictions = []
    for category, scores in joined.groupby("category", sort=False):
        scores = _with_regression(scores)
        correlations = _correlate(scores, confidence)
        predictions.append(scores.drop(columns="group"))
        rows += _fit_rows(category, scores, correlations)
        _add_claim(card, category, display_name(category, user_names), correlations)
    return {
        "fit": pd.DataFrame(rows),
        "predictions": pd.concat(predictions),
        "claims": card.table(),
    }


def _with_regression(scores: pd.DataFrame) -> pd.DataFrame:
    """Add each participant's VET score as a regression on all the others predicts it."""
    covariates = scores[_COVARIATES].to_numpy(float)
    return scores.assign(regression=held_out(scores["vet"].to_numpy(), covariates))


def _correlate(scores: pd.DataFrame, confidence: float) -> _Correlations:
    vet = scores["vet"].to_numpy()
    network = scores["network"].to_numpy()
    covariates = scores[_COVARIATES].to_numpy(float)
    return _Correlations(
        model=correlation(network, vet, confidence),
        cfmt=correlation(scores["cfmt"].to_numpy(), vet, confidence),
        regression=correlation(scores["regression"].to_numpy(), vet, confidence),
        model_beyond_regression=partial_correlation(network, vet, covariates, confidence),
    )


def _fit_rows(
    category: str, scores: pd.DataFrame, correlations: _Correlations
) -> list[dict[str, object]]:
    reason = why_no_correlation(scores["network"].to_numpy(), scores["vet"].to_numpy())
    reason = reason or "too few people, or a constant score"
    return [
        {
            "predictor": predictor,
            "category": category,
            "n": len(scores),
            **r.columns("r", "r_"),
            "reason": reason if math.isnan(r.value) else "",
        }
        for predictor, r in correlations._asdict().items()
    ]


def _add_claim(card: Scorecard, category: str, shown_as: str, correlations: _Correlations) -> None:
    partial = correlations.model_beyond_regression
    card.add(
        f"fit_{category}",
        f"Networks predict people's scores on {shown_as} beyond CFMT and experience",
        "partial r",
        partial,
        primary=category == groups.ALL,
    )
    if not math.isnan(partial.value):
        # The note puts the verdict into words, so it can be written only now.
        claim = card.rows[-1]
        claim["note"] = _note(correlations, claim["verdict"])


def _note(correlations: _Correlations, verdict: str) -> str:
    model, cfmt, regression, partial = correlations
    return (
        f"People's object scores correlate {model.value:.2f} with their networks', "
        f"{cfmt.value:.2f} with CFMT alone, and {regression.value:.2f} with a regression on CFMT "
        f"and experience. To that regression the model {_WHAT_THE_MODEL_ADDS[verdict]}: its "
        f"partial r is {partial.value:.2f} ({partial.low:.2f} to {partial.high:.2f})."
    )
