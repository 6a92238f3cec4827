"""One experiment's statistics. The pattern is the unit, never the random start."""

from collections.abc import Iterable
from itertools import product

import pandas as pd

from perceptlab.evidence import estimates
from perceptlab.evidence.estimates import Array, Estimate
from perceptlab.models.cost.models import BASELINES, MODELS, per_image
from perceptlab.models.cost.settings import CONFIGURED
from perceptlab.papers.cost import designs
from perceptlab.papers.cost.designs import Contrast

Samples = dict[str, Array]  # each condition's PSNR by pattern, under one model


def samples_of(patterns: pd.DataFrame, model: str) -> Samples:
    own = patterns[patterns["model"] == model].sort_values("image")
    return {str(name): part["psnr"].to_numpy() for name, part in own.groupby("condition")}


def _weights(first: Iterable[str], second: Iterable[str], sign: int = 1) -> dict[str, float]:
    sides = (list(first), sign), (list(second), -sign)
    return {condition: side / len(names) for names, side in sides for condition in names}


def _estimate(samples: Samples, weights: dict[str, float], level: float) -> Estimate:
    return estimates.contrast([samples[name] for name in weights], list(weights.values()), level)


def difference(samples: Samples, contrast: Contrast, level: float) -> Estimate:
    return _estimate(samples, _weights(contrast.first, contrast.second), level)


def interaction(samples: Samples, experiment: str, level: float) -> tuple[str, Estimate]:
    """The two-way interaction as a difference of differences, and its wording."""
    sides, levels = designs.INTERACTIONS[experiment]
    weights: dict[str, float] = {}
    for second, sign in zip(levels, (1, -1), strict=True):
        first_side, second_side = ([f"{first}_{second}" for first in side] for side in sides)
        weights |= _weights(first_side, second_side, sign)
    effect = " - ".join(" and ".join(side) for side in sides)
    return f"interaction: ({effect}) at {levels[0]}, less at {levels[1]}", _estimate(
        samples, weights, level
    )


def with_conditions(scores: pd.DataFrame) -> pd.DataFrame:
    names = scores["image"].str.rsplit("_", n=1).str[0].str.removeprefix("generated_")
    return scores.assign(condition=names).sort_values("image", kind="stable")


def analyse(scores: pd.DataFrame, experiment: str, confidence: float) -> dict[str, pd.DataFrame]:
    scores = with_conditions(scores[scores.pop("reading") == CONFIGURED])
    patterns = per_image(scores, "condition")
    conditions, contrasts = [], []
    for model in (*MODELS, *BASELINES):
        samples = samples_of(patterns, model)
        for first, second in product(*designs.FACTORS[experiment]):
            name = f"{first}_{second}"
            where = {"model": model, "condition": name, "factor_1": first, "factor_2": second}
            mean = estimates.mean(samples[name], confidence)
            conditions.append({**where, "patterns": len(samples[name]), **mean.columns("psnr")})
        found = [
            (c.name, difference(samples, c, confidence)) for c in designs.CONTRASTS[experiment]
        ]
        for name, estimate in (*found, interaction(samples, experiment, confidence)):
            contrasts.append({"model": model, "contrast": name, **estimate.columns("difference")})
    return {
        "scores": scores,
        "patterns": patterns.assign(experiment=experiment),
        "conditions": pd.DataFrame(conditions),
        "contrasts": pd.DataFrame(contrasts),
    }
