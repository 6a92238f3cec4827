"""How well the networks predict participants' object scores, beside what went into the networks."""

import math
from typing import NamedTuple

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.correlation import CONSTANT, correlation, why_no_correlation
from perceptlab.evidence.estimates import Estimate, Floats
from perceptlab.evidence.regression import held_out, partial_correlation
from perceptlab.lab.recognition.fit.pairing import BASELINE, pair
from perceptlab.papers.expertise import groups
from perceptlab.plots.names import UserNames, display_name

_PREDICTION_COLUMNS = ["subject", "category", "experience", "cfmt", "vet", "network", "regression"]
_WHAT_THE_MODEL_ADDS = {
    "holds": "adds something",
    "fails": "adds nothing",
    "inconclusive": "adds nothing that these people can show",
}


class _Baseline(NamedTuple):
    """The regression that the model has to add to."""

    terms: list[str]
    scores_in_words: str
    terms_in_words: str

    @classmethod
    def of(cls, scores: pd.DataFrame) -> "_Baseline":
        if scores["experience"].max() - scores["experience"].min() < CONSTANT:
            return cls(["cfmt", "cfmt_squared"], "CFMT", "CFMT and its square")
        in_words = "CFMT, experience, their product and their squares"
        return cls(BASELINE, "CFMT and experience", in_words)


class _Correlations(NamedTuple):
    """Each predictor's r with the participants' object scores, under its name in the table."""

    model: Estimate
    cfmt: Estimate
    regression: Estimate
    model_beyond_regression: Estimate


def analyse(
    participants: pd.DataFrame,
    category_scores: pd.DataFrame,
    confidence: float,
    data: str,
    user_names: UserNames = None,
) -> dict[str, pd.DataFrame]:
    """Each predictor's fit and predictions in each category, and whether the model adds any.

    `participants` has a row for each participant and category, as `category_scores` has for their
    networks.
    """
    card = Scorecard("expertise", data, "participants")
    rows = []
    predictions = []
    for category, scores in pair(participants, category_scores).groupby("category", sort=False):
        baseline = _Baseline.of(scores)
        covariates = scores[baseline.terms].to_numpy(float)
        scores = scores.assign(regression=held_out(scores["vet"].to_numpy(), covariates))
        correlations = _correlate(scores, covariates, confidence)
        predictions.append(scores[_PREDICTION_COLUMNS])
        rows += _fit_rows(category, scores, correlations)
        _add_claim(card, category, display_name(category, user_names), correlations, baseline)
    return {
        "fit": pd.DataFrame(rows),
        "predictions": pd.concat(predictions),
        "claims": card.table(),
    }


def _correlate(scores: pd.DataFrame, covariates: Floats, confidence: float) -> _Correlations:
    vet = scores["vet"].to_numpy()
    network = scores["network"].to_numpy()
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


def _add_claim(
    card: Scorecard, category: str, shown_as: str, correlations: _Correlations, baseline: _Baseline
) -> None:
    partial = correlations.model_beyond_regression
    card.add(
        f"fit_{category}",
        f"Networks predict people's scores on {shown_as} beyond {baseline.scores_in_words}",
        "partial r",
        partial,
        primary=category == groups.ALL,
    )
    if not math.isnan(partial.value):
        # The note puts the verdict into words, so it can be written only now.
        claim = card.rows[-1]
        claim["note"] = _note(correlations, baseline, claim["verdict"])


def _note(correlations: _Correlations, baseline: _Baseline, verdict: str) -> str:
    model, cfmt, regression, partial = correlations
    return (
        f"People's object scores correlate {model.value:.2f} with their networks', "
        f"{cfmt.value:.2f} with CFMT alone, and {regression.value:.2f} with a regression on "
        f"{baseline.terms_in_words}. To that regression the model "
        f"{_WHAT_THE_MODEL_ADDS[verdict]}: its partial r is {partial.value:.2f} "
        f"({partial.low:.2f} to {partial.high:.2f})."
    )
