"""Compare the models with bees under each reading of the method, and let the readings vote."""

import pandas as pd

from perceptlab.evidence import estimates
from perceptlab.evidence.claims import outcomes, vote
from perceptlab.evidence.estimates import Estimate
from perceptlab.models.cost.scores import in_words, per_image
from perceptlab.models.cost.settings import CONFIGURED, NO_VOTE
from perceptlab.papers.cost import contrasts, designs
from perceptlab.papers.cost.claims import judge
from perceptlab.papers.cost.contrasts import SamplesByModel
from perceptlab.papers.cost.fit import Agreement, preferences
from perceptlab.plots.names import term


def analyse(
    scores: pd.DataFrame,
    confidence: float,
    margin: float,
    resamples: int,
    check_ceiling: bool,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    """The claims under each reading and after the vote, and the configured reading's fit.

    `margin` is the smallest difference in PSNR that matters. With `check`, a claim is
    inconclusive where PSNR is at its ceiling.
    """
    tables = {}
    claim_rows = []
    for reading, reading_scores in scores.groupby("reading", sort=False):
        patterns = per_image(contrasts.with_conditions(reading_scores), "condition")
        samples = contrasts.samples_by_model(patterns)
        agreement = Agreement(samples, confidence, margin, resamples, seed)
        card = judge(patterns, samples, agreement, confidence, margin, check_ceiling, data)
        for row in card.rows:
            claim_rows.append({"reading": reading, "votes": reading not in NO_VOTE, **row})
        if reading == CONFIGURED:
            tables["preferences"] = preferences(samples, confidence, margin)
            tables["fit"] = agreement.table()
            tables["outcomes"] = outcomes(_mean_psnrs(samples, confidence))

    tables["readings"] = pd.DataFrame(claim_rows)
    tables["claims"] = _claims_after_vote(tables["readings"])
    return tables


def _mean_psnrs(samples: SamplesByModel, confidence: float) -> dict[str, Estimate]:
    """Each model's mean PSNR over the conditions of each experiment."""
    means = {}
    for model, model_samples in samples.items():
        for experiment in designs.FACTORS:
            psnrs = [model_samples[condition] for condition in designs.conditions(experiment)]
            equal_weights = [1 / len(psnrs)] * len(psnrs)
            name = f"{experiment.replace('_', ' ')}: PSNR of {in_words(model)}"
            means[name] = estimates.contrast(psnrs, equal_weights, confidence)
    return means


def _claims_after_vote(by_reading: pd.DataFrame) -> pd.DataFrame:
    """The configured reading's rows, with the verdict of all readings that have a vote."""
    claims = by_reading[by_reading["reading"] == CONFIGURED].set_index("name", drop=False)
    judged = by_reading[by_reading["verdict"] != ""]
    for name, readings in judged.groupby("name"):
        if len(readings) == 1:
            continue
        voters = readings[readings["votes"]]
        verdict = vote(voters["verdict"])
        reasons = [reason for reason in voters["reason"] if reason]
        reason = reasons[0] if reasons and verdict == "inconclusive" else ""
        claims.loc[name, "verdict"] = verdict
        claims.loc[name, "reason"] = reason
        claims.loc[name, "note"] = _vote_note(readings, reason)
    return claims.drop(columns=["reading", "votes"])


def _vote_note(readings: pd.DataFrame, reason: str) -> str:
    """The vote's reason, each reading's result, and the rest of the configured reading's note."""
    results = []
    for row in readings.itertuples():
        verdict = row.verdict if row.votes else "no vote"
        results.append(f"{term(row.reading)} {row.measured:.2f}, {verdict}")
    configured = readings.iloc[0]
    remark = configured["note"].removeprefix(configured["reason"])
    note = f"{reason} By reading: {'; '.join(results)}. {remark}"
    return " ".join(note.split())
