"""Set each model's predicted preferences beside what bees did, and judge the paper's claims."""

from typing import Any

import numpy as np
import pandas as pd

from perceptlab.cost.models import BASELINES, MODELS
from perceptlab.cost.patterns import analysis
from perceptlab.cost.patterns.designs import CONTRASTS, Contrast
from perceptlab.evidence import estimates
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import Array, Estimate
from perceptlab.streams import stream

_TESTED = [(name, c) for name, contrasts in CONTRASTS.items() for c in contrasts if c.bees]
_PREFERENCES = {
    "nectar_guides": "radial guides",
    "foliage": "a leafy background",
    "symmetry": "symmetry",
}
_Samples = dict[str, analysis.Samples]  # by model


def _prediction(difference: Estimate) -> Any:
    return np.select([difference.low > 0, difference.high < 0], ["first", "second"], "neither")


def preferences(samples: _Samples, level: float) -> pd.DataFrame:
    rows = []
    for experiment, contrast in _TESTED:
        found = {model: analysis.difference(own, contrast, level) for model, own in samples.items()}
        for model, difference in found.items():
            predicted = str(_prediction(difference))
            alike = [b for b in BASELINES if model in MODELS and _prediction(found[b]) == predicted]
            rows.append(
                {
                    "experiment": experiment,
                    "contrast": contrast.name,
                    "model": model,
                    **difference.columns("difference"),
                    "predicted": predicted,
                    "bees": contrast.bees,
                    "agrees": predicted == contrast.bees,
                    "same_as_baseline": " and ".join(alike),
                }
            )
    return pd.DataFrame(rows)


def _resampled_agreement(
    samples: _Samples, level: float, resamples: int, seed: int
) -> dict[str, Array]:
    """For each model, resample x contrast: whether it agrees with the bees on redrawn patterns."""
    picks = {
        name: stream(seed, "resample", name).integers(len(own), size=(resamples, len(own)))
        for name, own in samples[MODELS[0]].items()
    }

    def agrees(own: analysis.Samples, contrast: Contrast) -> Array:
        names = (*contrast.first, *contrast.second)
        again = analysis.difference(
            {name: own[name][picks[name]] for name in names}, contrast, level
        )
        return np.asarray(_prediction(again) == contrast.bees)

    return {m: np.column_stack([agrees(own, c) for _, c in _TESTED]) for m, own in samples.items()}


def _judge_fits(
    card: Scorecard, table: pd.DataFrame, resampled: dict[str, Array], level: float
) -> pd.DataFrame:
    rows = []
    observed = {str(model): part["agrees"].to_numpy() for model, part in table.groupby("model")}
    for experiment in ("all", *CONTRASTS):
        within = np.array([experiment in ("all", name) for name, _ in _TESTED])
        shares = {
            m: (observed[m][within].mean(), resampled[m][:, within].mean(axis=1)) for m in resampled
        }
        for model, share in shares.items():
            fit = estimates.percentile(*share, level).columns("fit")
            rows.append(
                {"experiment": experiment, "model": model, "contrasts": within.sum(), **fit}
            )
        if experiment != "symmetry":
            where = "all experiments" if experiment == "all" else experiment.replace("_", " ")
            (ica, ica_again), (febam, febam_again) = shares["ica"], shares["febam"]
            card.add(
                f"ica_fits_better_{experiment}",
                f"{where.capitalize()}: ICA fits the bees better than FEBAM",
                "share of contrasts that agree with bees, ICA less FEBAM",
                estimates.percentile(ica - febam, ica_again - febam_again, level),
                "ICA fits better",
            )
    return pd.DataFrame(rows)


def _judge_models(card: Scorecard, samples: _Samples, level: float) -> None:
    def judge(
        name: str,
        claim: str,
        measure: str,
        published: str,
        found: dict[str, Estimate],
        note: str = "",
    ) -> None:
        alike = [baseline for baseline in BASELINES if found[baseline].low > 0]
        for model in MODELS:
            also = (
                f"The {' and '.join(alike)} baseline predicts this too. "
                if alike and found[model].low > 0
                else ""
            )
            card.add(
                f"{model}_{name}",
                claim.format(model.upper()),
                measure,
                found[model],
                published,
                note=(also + note).strip(),
            )

    for experiment, liked in _PREFERENCES.items():
        contrasts = [c for c in CONTRASTS[experiment] if c.bees == "first"]
        each = estimates.simultaneous(level, len(contrasts))
        found = {
            m: estimates.weakest(analysis.difference(own, c, each) for c in contrasts)
            for m, own in samples.items()
        }
        claim = f"{{}} predicts the bees' preference for {liked}"
        judge(f"prefers_{experiment}", claim, "weakest PSNR difference (dB)", "preferred", found)

    found = {m: analysis.interaction(own, "symmetry", level)[1] for m, own in samples.items()}
    claim = "{} favours symmetry more at high spatial frequency than at low"
    judge("symmetry_interaction", claim, "symmetry x frequency (dB)", "interaction", found)

    blue = Contrast("blue", ("blue_leafy",), ("red_leafy",))
    found = {m: analysis.difference(own, blue, level) for m, own in samples.items()}
    note = "Only green is read, so this tests our choice of colours and not the model."
    judge(
        "blue_on_foliage",
        "{} prefers blue to red on foliage",
        "PSNR difference (dB)",
        "bees mostly do",
        found,
        note,
    )


def analyse(
    patterns: pd.DataFrame, confidence: float, resamples: int, seed: int, data: str
) -> dict[str, pd.DataFrame]:
    samples = {model: analysis.samples_of(patterns, model) for model in (*MODELS, *BASELINES)}
    card = Scorecard("cost", data)
    table = preferences(samples, confidence)
    fit = _judge_fits(
        card, table, _resampled_agreement(samples, confidence, resamples, seed), confidence
    )
    _judge_models(card, samples, confidence)
    return {"preferences": table, "fit": fit, "claims": pd.DataFrame(card.rows)}
