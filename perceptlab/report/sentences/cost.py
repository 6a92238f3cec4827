"""What each experiment of the cost study found, in plain words."""

from functools import partial

import pandas as pd

from perceptlab.models.cost.scores import BASELINES, MODELS
from perceptlab.plots.names import term_label
from perceptlab.report.findings import Findings, Sentence
from perceptlab.report.wording import group_by_verdict, verdict_phrase

_FEWEST_TO_NAME_A_MEASURE = 8  # pictures


def bees(findings: Findings) -> str:
    fit = findings.table("cost/fit.csv").query("experiment == 'all'").set_index("model")
    agreements = (fit["fit"] * fit["contrasts"]).round().astype(int)
    claim = findings.claim("ica_fits_better_all")
    fits = verdict_phrase(
        claim, holds="fits", fails="does not fit", unsettled="is not shown to fit"
    )
    return (
        f"ICA {fits} the bees better than FEBAM. Of {fit['contrasts']['ica']} contrasts, "
        f"ICA agrees with bees on {agreements['ica']} and FEBAM on {agreements['febam']}."
    )


def preference(findings: Findings, *, experiment: str, patterns: str, measure: str) -> str:
    """Whether each model finds the `patterns` of one flower experiment cheaper than the others."""
    claims = {model.upper(): findings.claim(f"{model}_prefers_{experiment}") for model in MODELS}
    are_cheaper = group_by_verdict(
        claims,
        holds="are cheaper",
        fails="are not cheaper by enough to matter",
        unsettled="are not shown to be cheaper",
    )
    leads = ", ".join(f"{model} {claim['measured']:.1f}" for model, claim in claims.items())
    return f"{patterns} {are_cheaper} ({measure}, in dB: {leads})."


def pictures(findings: Findings) -> str:
    ranking = findings.table("cost/images/ranking.csv").query("model == 'ica'")
    cheapest = ranking.iloc[0]
    dearest = ranking.iloc[-1]
    if len(ranking) == 1:
        return f"ICA rebuilds your picture {cheapest['image']} at {cheapest['psnr']:.1f} dB."
    text = (
        f"Of your {len(ranking):,} pictures, ICA finds {cheapest['image']} cheapest "
        f"({cheapest['psnr']:.1f} dB) and {dearest['image']} dearest ({dearest['psnr']:.1f} dB)."
    )
    correlations = _measure_correlations(findings)
    if len(ranking) >= _FEWEST_TO_NAME_A_MEASURE and not correlations.empty:
        nearest = correlations.abs().idxmax()
        r = correlations[nearest]
        text += f" The measure nearest to its ranking is {term_label(nearest)} (r = {r:.2f})."
    return text


def _measure_correlations(findings: Findings) -> pd.Series:
    """ICA's correlation with each measure that comes from neither a model nor a baseline."""
    table = findings.table("cost/images/correlations.csv").set_index("measure")
    correlations = table["ica"].dropna()
    names = correlations.index
    return correlations[~names.str.startswith(MODELS) & ~names.isin(BASELINES)]


# By the experiment's folder in results/.
SENTENCES: dict[str, Sentence] = {
    "cost/images": pictures,
    "cost": bees,
    "cost/nectar_guides": partial(
        preference,
        experiment="nectar_guides",
        patterns="Radial guides",
        measure="smallest lead over rings",
    ),
    "cost/symmetry": partial(
        preference,
        experiment="symmetry",
        patterns="Symmetric patterns",
        measure="smallest step",
    ),
    "cost/foliage": partial(
        preference,
        experiment="foliage",
        patterns="Leafy backgrounds",
        measure="lead over plain ones",
    ),
}
