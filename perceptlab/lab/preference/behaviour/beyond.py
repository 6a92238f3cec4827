"""Does a model predict anything that simpler measures do not?"""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from perceptlab.base.streams import stream
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.lab.preference.behaviour.appeal import held_out_r2, noise_ceiling
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import BASELINES, MODELS

# PSNR follows the log of contrast, and must not win just by having that shape.
_SIMPLE_MEASURES = ["contrast", "log contrast", "edge_density", *BASELINES]
_SMALLEST_CONTRAST = 1e-6
_FOLDS = 10


class _Comparison(NamedTuple):
    """A model beside the simple measures. The defaults are for a model that cannot be tested."""

    pictures: float = math.nan
    r2_alone: float = math.nan
    r2_simple: float = math.nan
    r2_together: float = math.nan
    ceiling: float = math.nan
    slope: Estimate = UNKNOWN  # the model's, given the simple measures

    @property
    def gain(self) -> float:
        return self.r2_together - self.r2_simple

    def columns(self) -> dict[str, float]:
        return {
            "pictures": self.pictures,
            "alone": self.r2_alone,
            "simple": self.r2_simple,
            "together": self.r2_together,
            "ceiling": self.ceiling,
            "gain": self.gain,
            **self.slope.columns("slope", "slope_"),
        }


def judge(trials: Trials, scorecard: Scorecard, confidence: float, seed: int) -> pd.DataFrame:
    """Add each model's claim to `scorecard`, and return the table behind the claims."""
    log_contrast = np.log(trials.predictors["contrast"].clip(_SMALLEST_CONTRAST))
    trials = trials.with_predictor("log contrast", log_contrast)
    rows = []
    for model in MODELS:
        comparison = _compare(trials, model, confidence, seed)
        _add_claim(scorecard, trials, model, comparison)
        rows.append({"model": model, **comparison.columns()})
    return pd.DataFrame(rows)


def _compare(trials: Trials, model: str, confidence: float, seed: int) -> _Comparison:
    usable = trials.usable(*_SIMPLE_MEASURES, model)
    if usable is None:
        return _Comparison()
    responses, predictors, images = usable  # The model is the last of the predictors.
    folds = stream(seed, "folds").permutation(len(images)) % _FOLDS
    return _Comparison(
        pictures=len(images),
        r2_alone=held_out_r2(responses, predictors[:, -1:], folds),
        r2_simple=held_out_r2(responses, predictors[:, :-1], folds),
        r2_together=held_out_r2(responses, predictors, folds),
        ceiling=noise_ceiling(responses, stream(seed, "halves")),
        slope=responses.slope(predictors, confidence),
    )


def _add_claim(scorecard: Scorecard, trials: Trials, model: str, comparison: _Comparison) -> None:
    outcome = "log odds" if trials.are_choices else "rating"
    has_interval = not math.isnan(comparison.slope.low)
    scorecard.add(
        f"{trials.kind}_{model}_beyond",
        f"{model.upper()} predicts your {trials.kind} beyond contrast, edge density and the "
        "baselines",
        f"{outcome} per dB, given those",
        comparison.slope,
        note=_held_out_note(comparison),
        fault="" if has_interval else "Too few pictures, or the model only repeats those.",
        doubt="" if comparison.gain > 0 else "It does not help with held-out pictures.",
    )


def _held_out_note(comparison: _Comparison) -> str:
    if math.isnan(comparison.gain):
        return ""
    note = (
        f"On held-out pictures, R² is {comparison.r2_simple:.2f} without it and "
        f"{comparison.r2_together:.2f} with it."
    )
    if not math.isnan(comparison.ceiling):
        note += f" The ceiling is {comparison.ceiling:.2f}."
    return note
