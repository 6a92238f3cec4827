"""Differences in PSNR between conditions. The pattern is the unit, never the random start."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.evidence import estimates
from perceptlab.evidence.estimates import Estimate
from perceptlab.models.cost.scores import BASELINES, MODELS
from perceptlab.papers.cost.designs import INTERACTIONS, PATTERN_PREFIX, Contrast

# Each condition's PSNR under one model. The patterns run along the last axis.
Samples = dict[str, NDArray[np.float64]]
SamplesByModel = dict[str, Samples]


def with_conditions(scores: pd.DataFrame) -> pd.DataFrame:
    """The scores sorted by pattern, with the condition that each pattern's name holds."""
    without_number = scores["image"].str.rsplit("_", n=1).str[0]
    conditions = without_number.str.removeprefix(PATTERN_PREFIX)
    return scores.assign(condition=conditions).sort_values("image", kind="stable")


def samples_by_model(patterns: pd.DataFrame) -> SamplesByModel:
    """The samples of the models and the baselines, from a row for each pattern and model."""
    samples = {}
    for model in (*MODELS, *BASELINES):
        model_rows = patterns[patterns["model"] == model].sort_values("image")
        samples[model] = {
            str(condition): rows["psnr"].to_numpy()
            for condition, rows in model_rows.groupby("condition")
        }
    return samples


def difference(samples: Samples, contrast: Contrast, confidence: float) -> Estimate:
    return _weighted_sum(samples, _weights(contrast.first, contrast.second), confidence)


def interaction(samples: Samples, experiment: str, confidence: float) -> Estimate:
    """The experiment's two-way interaction, as a difference of differences."""
    design = INTERACTIONS[experiment]
    weights: dict[str, float] = {}
    for level, sign in ((design.at, 1), (design.less_at, -1)):
        plus = [f"{first}_{level}" for first in design.plus]
        minus = [f"{first}_{level}" for first in design.minus]
        weights |= _weights(plus, minus, sign)
    return _weighted_sum(samples, weights, confidence)


def interaction_name(experiment: str) -> str:
    design = INTERACTIONS[experiment]
    plus = " and ".join(design.plus)
    minus = " and ".join(design.minus)
    return f"interaction: ({plus} - {minus}) at {design.at}, less at {design.less_at}"


def _weights(plus: Sequence[str], minus: Sequence[str], sign: int = 1) -> dict[str, float]:
    """Each condition's weight in the mean of `plus` minus the mean of `minus`, times `sign`."""
    return dict.fromkeys(plus, sign / len(plus)) | dict.fromkeys(minus, -sign / len(minus))


def _weighted_sum(samples: Samples, weights: dict[str, float], confidence: float) -> Estimate:
    weighted_samples = [samples[condition] for condition in weights]
    return estimates.contrast(weighted_samples, list(weights.values()), confidence)
