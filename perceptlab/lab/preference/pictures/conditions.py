"""The means of the user's conditions, and their contrasts. The picture is the unit."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.evidence.estimates import contrast, mean
from perceptlab.evidence.pairs import pairs_to_contrast
from perceptlab.models.cost.scores import originals, predictors

_MEAN_COLUMNS = ["model", "condition", "pictures", "mean", "low", "high"]
_CONTRAST_COLUMNS = ["model", "first", "second", "difference", "low", "high"]


def analyse(measures: pd.DataFrame, confidence: float) -> dict[str, pd.DataFrame]:
    pictures = _distinct_pictures(measures)
    means = []
    contrasts = []
    for model, scores in predictors(pictures).items():
        samples = _samples_by_condition(scores, pictures["condition"])
        for condition, sample in samples.items():
            means.append([model, condition, len(sample), *mean(sample, confidence)])
        for first, second in pairs_to_contrast(list(samples)):
            difference = contrast([samples[first], samples[second]], [1, -1], confidence)
            contrasts.append([model, first, second, *difference])
    return {
        "conditions": pd.DataFrame(means, columns=_MEAN_COLUMNS),
        "contrasts": pd.DataFrame(contrasts, columns=_CONTRAST_COLUMNS),
    }


def _distinct_pictures(measures: pd.DataFrame) -> pd.DataFrame:
    """The pictures that have a condition. Copies within a condition count once."""
    pictures = measures[measures["condition"] != ""]
    is_copy = pictures.assign(original=originals(pictures)).duplicated(["condition", "original"])
    return pictures[~is_copy]


def _samples_by_condition(
    scores: pd.Series, conditions: pd.Series
) -> dict[str, NDArray[np.float64]]:
    """The scores that are not missing, for each condition that has any."""
    samples = {}
    for condition, sample in scores.groupby(conditions.to_numpy(), sort=False):
        if sample.notna().any():
            samples[condition] = sample.dropna().to_numpy()
    return samples
