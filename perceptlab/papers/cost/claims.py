"""The paper's claims, judged under one reading of its method."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pandas as pd

from perceptlab.evidence import estimates
from perceptlab.evidence.claims import POSITIVE, Rule, Scorecard, matters
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.models.cost.scores import BASELINES, MODELS
from perceptlab.papers.cost import contrasts, designs
from perceptlab.papers.cost.contrasts import Samples, SamplesByModel
from perceptlab.papers.cost.designs import ALL_EXPERIMENTS, Contrast
from perceptlab.papers.cost.fit import Agreement

_OUR_COLOURS = "Only green is read, so this tests our choice of colours and not the model."
_AT_CEILING = "PSNR is at the ceiling: most patterns of a condition are rebuilt perfectly."


class _ModelClaim(NamedTuple):
    """A claim that is made of each model in turn."""

    name: str
    experiment: str
    wording: str  # It follows the model's name.
    measure: str
    published: str
    # The interaction of the experiment is measured, unless the weakest of these contrasts is.
    contrasts: Sequence[Contrast] = ()
    has_verdict: bool = True


def _preferred_by_bees(experiment: str) -> list[Contrast]:
    return [contrast for contrast in designs.CONTRASTS[experiment] if contrast.bees == "first"]


_MODEL_CLAIMS = (
    _ModelClaim(
        name="prefers_nectar_guides",
        experiment="nectar_guides",
        wording="predicts the bees' preference for radial guides",
        measure="weakest PSNR difference (dB)",
        published="preferred",
        contrasts=_preferred_by_bees("nectar_guides"),
    ),
    _ModelClaim(
        name="prefers_symmetry",
        experiment="symmetry",
        wording="predicts the bees' preference for symmetry",
        measure="weakest PSNR difference (dB)",
        published="preferred",
        contrasts=_preferred_by_bees("symmetry"),
    ),
    _ModelClaim(
        name="symmetry_interaction",
        experiment="symmetry",
        wording="favours symmetry more at high spatial frequency than at low",
        measure="symmetry x frequency (dB)",
        published="interaction",
    ),
    _ModelClaim(
        name="prefers_foliage",
        experiment="foliage",
        wording="finds a leafy background cheaper than a plain one",
        measure="PSNR difference (dB)",
        published="said of the model in Orbán's thesis; bees never chose between backgrounds",
        contrasts=[designs.LEAFY_LESS_PLAIN],
    ),
    _ModelClaim(
        name="blue_on_foliage",
        experiment="foliage",
        wording="on foliage: blue less red",
        measure="PSNR difference (dB)",
        published="trained bees prefer blue",
        contrasts=[designs.BLUE_LESS_RED_ON_FOLIAGE],
        has_verdict=False,
    ),
    _ModelClaim(
        name="foliage_interaction",
        experiment="foliage",
        wording="blue less red, on foliage less on plain green",
        measure="colour x background (dB)",
        published="trained bees prefer blue more on foliage (Forrest & Thomson 2009)",
        has_verdict=False,
    ),
)


def judge(
    patterns: pd.DataFrame,
    samples: SamplesByModel,
    agreement: Agreement,
    confidence: float,
    margin: float,
    check_ceiling: bool,
    data: str,
) -> Scorecard:
    """Judge every claim. `patterns` has a row for each pattern and model."""

    def fault(experiment: str, models: Sequence[str]) -> str:
        return _AT_CEILING if check_ceiling and _at_ceiling(patterns, experiment, models) else ""

    card = Scorecard("cost", data, "drawn patterns")
    _add_fit_claims(card, agreement, fault)
    for claim in _MODEL_CLAIMS:
        rule = matters(margin, "dB") if claim.has_verdict else None
        measured = {model: _measure(claim, samples[model], confidence) for model in samples}
        for model in MODELS:
            card.add(
                f"{model}_{claim.name}",
                f"{model.upper()} {claim.wording}",
                claim.measure,
                measured[model],
                claim.published,
                rule,
                note=_baseline_note(model, measured, rule) if rule else _OUR_COLOURS,
                fault=fault(claim.experiment, [model]),
            )
    return card


def _add_fit_claims(
    card: Scorecard, agreement: Agreement, fault: Callable[[str, Sequence[str]], str]
) -> None:
    """Add the claims that ICA fits the bees better than FEBAM."""
    wording = "ICA fits the bees better than FEBAM"
    measure = "share of contrasts that agree with bees, ICA less FEBAM"
    published = "ICA fits better"
    titles = {ALL_EXPERIMENTS: "All experiments", "nectar_guides": "Nectar guides"}
    for experiment, title in titles.items():
        card.add(
            f"ica_fits_better_{experiment}",
            f"{title}: {wording}",
            measure,
            agreement.ica_lead(experiment),
            published,
            POSITIVE,
            fault=fault(experiment, MODELS),
        )
    card.add(
        "ica_fits_better_foliage",
        f"Foliage: {wording}",
        measure,
        UNKNOWN,
        published,
        rule=None,
        fault=f"What bees did there is a matter of colour. {_OUR_COLOURS}",
    )


def _measure(claim: _ModelClaim, samples: Samples, confidence: float) -> Estimate:
    if claim.contrasts:
        return estimates.weakest(partial(_differences, samples, claim.contrasts), confidence)
    return contrasts.interaction(samples, claim.experiment, confidence)


def _differences(
    samples: Samples, compared: Sequence[Contrast], confidence: float
) -> list[Estimate]:
    return [contrasts.difference(samples, contrast, confidence) for contrast in compared]


def _baseline_note(model: str, measured: dict[str, Estimate], rule: Rule) -> str:
    """Name the baselines of which a claim holds, if it holds of the model too."""
    holding = [name for name, estimate in measured.items() if rule.verdict(estimate) == "holds"]
    baselines = [baseline for baseline in BASELINES if baseline in holding]
    if model in holding and baselines:
        return f"The {' and '.join(baselines)} baseline predicts this too."
    return ""


def _at_ceiling(patterns: pd.DataFrame, experiment: str, models: Sequence[str]) -> bool:
    """Whether any of the models rebuilds most patterns of any condition perfectly."""
    experiments = list(designs.FACTORS) if experiment == ALL_EXPERIMENTS else [experiment]
    conditions = [condition for name in experiments for condition in designs.conditions(name)]
    relevant = patterns[patterns["model"].isin(models) & patterns["condition"].isin(conditions)]
    capped_shares = relevant.groupby(["model", "condition"])["capped"].mean()
    return bool(capped_shares.max() > 0.5)
