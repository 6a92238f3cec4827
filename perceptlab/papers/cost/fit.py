"""Each model's predicted preferences beside what bees did, and the share that agree."""

from typing import Any

import numpy as np
import pandas as pd

from perceptlab.base.streams import stream
from perceptlab.evidence import estimates
from perceptlab.evidence.estimates import Array, Estimate
from perceptlab.models.cost.models import BASELINES, MODELS
from perceptlab.papers.cost import analysis
from perceptlab.papers.cost.designs import CONTRASTS, Contrast

_TESTED = [(name, c) for name, contrasts in CONTRASTS.items() for c in contrasts if c.bees]
ByModel = dict[str, analysis.Samples]


def _prediction(difference: Estimate, margin: float) -> Any:
    """A model prefers a condition where that preference would hold as a claim."""
    _, low, high = difference
    return np.select(
        [(low > 0) & (high >= margin), (high < 0) & (low <= -margin)],
        ["first", "second"],
        "neither",
    )


def preferences(samples: ByModel, level: float, margin: float) -> pd.DataFrame:
    """The contrasts that make the fit, and then what bees did on foliage, which is not one."""
    contrasts = [
        (
            experiment,
            c.name,
            c.bees,
            {m: analysis.difference(own, c, level) for m, own in samples.items()},
        )
        for experiment, c in _TESTED
    ]
    colours = {model: analysis.interaction(own, "foliage", level) for model, own in samples.items()}
    contrasts.append(
        ("foliage", colours["ica"][0], "first", {m: own[1] for m, own in colours.items()})
    )
    rows = []
    for experiment, name, bees, found in contrasts:
        predicted = {model: str(_prediction(own, margin)) for model, own in found.items()}
        for model, difference in found.items():
            alike = [b for b in BASELINES if model in MODELS and predicted[b] == predicted[model]]
            rows.append(
                {
                    "experiment": experiment,
                    "contrast": name,
                    "model": model,
                    **difference.columns("difference"),
                    "predicted": predicted[model],
                    "bees": bees,
                    "agrees": None if experiment == "foliage" else predicted[model] == bees,
                    "same_as_baseline": " and ".join(alike),
                }
            )
    return pd.DataFrame(rows)


class Agreement:
    """Whether each model agrees with the bees on each contrast, also on redrawn patterns."""

    def __init__(
        self, samples: ByModel, level: float, margin: float, resamples: int, seed: int
    ) -> None:
        self._level = level
        # The first row keeps the patterns as they are.
        picks = {
            name: np.vstack(
                [
                    np.arange(len(own)),
                    stream(seed, "resample", name).integers(len(own), size=(resamples, len(own))),
                ]
            )
            for name, own in samples[MODELS[0]].items()
        }

        def agrees(own: analysis.Samples, contrast: Contrast) -> Array:
            again = {name: own[name][picks[name]] for name in (*contrast.first, *contrast.second)}
            return np.asarray(
                _prediction(analysis.difference(again, contrast, level), margin) == contrast.bees
            )

        self._agrees = {
            m: np.column_stack([agrees(own, c) for _, c in _TESTED]) for m, own in samples.items()
        }

    def _shares(self, model: str, experiment: str) -> Array:
        return np.asarray(self._agrees[model][:, _within(experiment)].mean(axis=1))

    def lead(self, experiment: str) -> Estimate:
        """ICA's fit less FEBAM's."""
        lead = self._shares("ica", experiment) - self._shares("febam", experiment)
        return estimates.percentile(lead[0], lead[1:], self._level)

    def table(self) -> pd.DataFrame:
        rows = []
        for experiment in ("all", *dict.fromkeys(name for name, _ in _TESTED)):
            for model in self._agrees:
                shares = self._shares(model, experiment)
                fit = estimates.percentile(shares[0], shares[1:], self._level).columns("fit")
                rows.append(
                    {
                        "experiment": experiment,
                        "model": model,
                        "contrasts": sum(_within(experiment)),
                        **fit,
                    }
                )
        return pd.DataFrame(rows)


def _within(experiment: str) -> list[bool]:
    return [experiment in ("all", name) for name, _ in _TESTED]
