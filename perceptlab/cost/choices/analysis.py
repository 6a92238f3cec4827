"""How well PSNR differences predict the choices of the user's own animals."""

import math

import numpy as np
import pandas as pd
from scipy.special import betaincinv, expit

from perceptlab.cost.models import BASELINES, MODELS
from perceptlab.evidence.claims import Scorecard, above
from perceptlab.evidence.estimates import Array, Estimate, around, jackknife


def log_odds_per_db(gap: Array, chose_a: Array, chose_b: Array) -> float:
    """The slope of a logistic regression with no intercept, since a and b are just labels."""
    cheaper, dearer = np.where(gap > 0, chose_a, chose_b), np.where(gap > 0, chose_b, chose_a)
    if not (cheaper[gap != 0].any() and dearer[gap != 0].any()):
        return math.nan  # Choices that all go one way have no finite slope.
    slope, trials = 0.0, chose_a + chose_b
    for _ in range(100):
        p = expit(slope * gap)
        step = gap @ (chose_a - trials * p) / (gap**2 @ (trials * p * (1 - p)))
        slope += step
        if abs(step) < 1e-10 * max(abs(slope), 1):
            break
    return float(slope)


def share_for_cheaper(gap: Array, chose_a: Array, chose_b: Array) -> float:
    a_is_cheaper = (np.sign(gap) + 1) / 2
    return float(
        (a_is_cheaper * chose_a + (1 - a_is_cheaper) * chose_b).sum() / (chose_a + chose_b).sum()
    )


def _no_narrower_than_binomial(
    slope: Estimate, share: Estimate, columns: Array, level: float
) -> tuple[Estimate, Estimate]:
    """A few pairs can agree by luck, which a jackknife would take for certainty."""
    gap, trials, tail = columns[0], columns[1] + columns[2], (1 - level) / 2
    p = expit(slope.value * gap)
    wald = around(slope.value, (gap**2 @ (trials * p * (1 - p))) ** -0.5, math.inf, level)
    won, lost = share.value * trials.sum(), (1 - share.value) * trials.sum()
    # Clopper and Pearson's interval.
    low, high = (
        betaincinv(won, lost + 1, tail) if won else 0,
        betaincinv(won + 1, lost, 1 - tail) if lost else 1,
    )
    return (
        slope._replace(low=np.minimum(slope.low, wald.low), high=np.maximum(slope.high, wald.high)),
        share._replace(low=np.clip(share.low, 0, low), high=np.clip(share.high, high, 1)),
    )


def analyse(
    counts: list[dict[str, str | int]], ranking: pd.DataFrame, confidence: float
) -> dict[str, pd.DataFrame]:
    trials = pd.DataFrame(counts)
    # One row for each pair of pictures, whichever side each was on.
    swapped = trials.rename(
        columns={
            "image_a": "image_b",
            "image_b": "image_a",
            "chose_a": "chose_b",
            "chose_b": "chose_a",
        }
    )
    ordered = pd.concat([part[part["image_a"] < part["image_b"]] for part in (trials, swapped)])
    pairs = ordered.groupby(["image_a", "image_b"], as_index=False).sum()
    psnr = ranking.pivot(index="image", columns="model", values="psnr")
    for model in (*MODELS, *BASELINES):
        pairs[f"{model}_difference"] = pairs["image_a"].map(psnr[model]) - pairs["image_b"].map(
            psnr[model]
        )

    # Pairs that share a picture are not independent, so the jackknife leaves out pictures.
    sides = pairs[["image_a", "image_b"]].to_numpy(str)
    kept = {tuple(np.flatnonzero((sides == name).any(axis=1))) for name in np.unique(sides)}
    left_out = sorted(list(rows) for rows in kept if len(rows) < len(pairs))

    card, rows = Scorecard("cost", "the user's pictures and choices", "pictures"), []
    for model in (*MODELS, *BASELINES):
        columns = pairs[[f"{model}_difference", "chose_a", "chose_b"]].to_numpy(float).T
        slope, share = (
            jackknife(
                statistic(*columns),
                np.array([statistic(*np.delete(columns, gone, axis=1)) for gone in left_out]),
                confidence,
            )
            for statistic in (log_odds_per_db, share_for_cheaper)
        )
        slope, share = _no_narrower_than_binomial(slope, share, columns, confidence)
        reason = "too few pairs, or choices that all go one way" if math.isnan(slope.low) else ""
        sizes = {"model": model, "pairs": len(pairs), "choices": int(columns[1:].sum())}
        rows.append(
            {
                **sizes,
                **slope.columns("slope", "slope_"),
                **share.columns("share", "share_"),
                "reason": reason,
            }
        )
        name = model.upper() if model in MODELS else f"the {model} baseline"
        claim = f"Your animals choose the picture that is cheaper for {name}"
        card.add(f"choices_{model}", claim, "share of choices", share, rule=above(0.5))
    return {"pairs": pairs, "prediction": pd.DataFrame(rows), "claims": card.table()}
