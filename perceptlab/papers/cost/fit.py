"""Each model's predicted preferences beside what bees did, and the share that agree."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base.streams import stream
from perceptlab.evidence import estimates
from perceptlab.evidence.estimates import Estimate
from perceptlab.models.cost.scores import BASELINES, MODELS
from perceptlab.papers.cost import contrasts
from perceptlab.papers.cost.contrasts import Samples, SamplesByModel
from perceptlab.papers.cost.designs import ALL_EXPERIMENTS, CONTRASTS, Contrast


class _BeeTest(NamedTuple):
    """A contrast that counts towards a model's fit."""

    experiment: str
    contrast: Contrast


_BEE_TESTS = [
    _BeeTest(experiment, contrast)
    for experiment in CONTRASTS
    for contrast in CONTRASTS[experiment]
    if contrast.bees
]


def preferences(samples: SamplesByModel, confidence: float, margin: float) -> pd.DataFrame:
    """The contrasts that make the fit, and then what bees did on foliage, which is not one."""
    rows = []
    for experiment, contrast in _BEE_TESTS:
        differences = {
            model: contrasts.difference(model_samples, contrast, confidence)
            for model, model_samples in samples.items()
        }
        rows += _preference_rows(experiment, contrast.name, contrast.bees, differences, margin)

    interactions = {
        model: contrasts.interaction(model_samples, "foliage", confidence)
        for model, model_samples in samples.items()
    }
    name = contrasts.interaction_name("foliage")
    rows += _preference_rows("foliage", name, "first", interactions, margin)
    return pd.DataFrame(rows)


class Agreement:
    """Whether each model agrees with the bees on each contrast, also on resampled patterns."""

    def __init__(
        self, samples: SamplesByModel, confidence: float, margin: float, resamples: int, seed: int
    ) -> None:
        self._confidence = confidence
        # All models get the same resamples, so that their fits are paired.
        indices = _resampling_indices(samples[MODELS[0]], resamples, seed)
        self._agrees = {
            model: _agreement(model_samples, indices, confidence, margin)
            for model, model_samples in samples.items()
        }

    def ica_lead(self, experiment: str) -> Estimate:
        """ICA's fit less FEBAM's."""
        return self._estimate(self._fits("ica", experiment) - self._fits("febam", experiment))

    def table(self) -> pd.DataFrame:
        """Each model's fit over all experiments, and in each."""
        experiments = dict.fromkeys(test.experiment for test in _BEE_TESTS)
        rows = []
        for experiment in (ALL_EXPERIMENTS, *experiments):
            for model in self._agrees:
                fit = self._estimate(self._fits(model, experiment))
                rows.append(
                    {
                        "experiment": experiment,
                        "model": model,
                        "contrasts": sum(_tests_within(experiment)),
                        **fit.columns("fit"),
                    }
                )
        return pd.DataFrame(rows)

    def _fits(self, model: str, experiment: str) -> NDArray[np.float64]:
        """The share of contrasts that agree: as observed, and then in each resample."""
        agrees = self._agrees[model][:, _tests_within(experiment)]
        return np.asarray(agrees.mean(axis=1))

    def _estimate(self, values: NDArray[np.float64]) -> Estimate:
        observed = values[0]
        resampled = values[1:]
        return estimates.percentile(observed, resampled, self._confidence)


def _predict(difference: Estimate, margin: float) -> NDArray[np.str_]:
    """Which side of a contrast is preferred: one whose preference would hold as a claim."""
    prefers_first = (difference.low > 0) & (difference.high >= margin)
    prefers_second = (difference.high < 0) & (difference.low <= -margin)
    return np.select([prefers_first, prefers_second], ["first", "second"], "neither")


def _preference_rows(
    experiment: str, contrast: str, bees: str, differences: dict[str, Estimate], margin: float
) -> list[dict[str, object]]:
    """One contrast's row for each model and baseline."""
    predictions = {
        model: str(_predict(difference, margin)) for model, difference in differences.items()
    }
    rows: list[dict[str, object]] = []
    for model, difference in differences.items():
        predicted = predictions[model]
        like_baselines = []
        if model in MODELS:
            like_baselines = [name for name in BASELINES if predictions[name] == predicted]
        rows.append(
            {
                "experiment": experiment,
                "contrast": contrast,
                "model": model,
                **difference.columns("difference"),
                "predicted": predicted,
                "bees": bees,
                "agrees": None if experiment == "foliage" else predicted == bees,
                "same_as_baseline": " and ".join(like_baselines),
            }
        )
    return rows


def _resampling_indices(
    samples: Samples, resamples: int, seed: int
) -> dict[str, NDArray[np.int64]]:
    """Each condition's patterns: a first row with them as they are, then one for each resample."""
    indices = {}
    for condition, psnr in samples.items():
        count = len(psnr)
        resampled = stream(seed, "resample", condition).integers(count, size=(resamples, count))
        indices[condition] = np.vstack([np.arange(count), resampled])
    return indices


def _agreement(
    samples: Samples, indices: dict[str, NDArray[np.int64]], confidence: float, margin: float
) -> NDArray[np.bool_]:
    """Whether one model predicts what the bees did (row of `indices` x contrast)."""
    columns = []
    for _, contrast in _BEE_TESTS:
        resampled = {
            condition: samples[condition][indices[condition]]
            for condition in (*contrast.first, *contrast.second)
        }
        difference = contrasts.difference(resampled, contrast, confidence)
        columns.append(_predict(difference, margin) == contrast.bees)
    return np.column_stack(columns)


def _tests_within(experiment: str) -> list[bool]:
    """Whether each of the bees' tests belongs to the experiment."""
    return [experiment in (ALL_EXPERIMENTS, test.experiment) for test in _BEE_TESTS]
