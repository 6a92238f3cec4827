"""Each experiment's answer in plain words, by its folder in results/."""

from functools import partial

import pandas as pd

from perceptlab.models.cost.models import BASELINES, MODELS
from perceptlab.plots.names import label
from perceptlab.report.findings import Answer, Claim, Findings, by_verdict, interval, worded


def _of_models(found: Findings, name: str) -> dict[str, Claim]:
    return {model.upper(): found.claim(name.format(model)) for model in MODELS}


def bees(found: Findings) -> str:
    fit = found.table("cost/fit.csv").query("experiment == 'all'").set_index("model")
    agreed = (fit["fit"] * fit["contrasts"]).round().astype(int)
    how = worded(found.claim("ica_fits_better_all"), "fits", "does not fit", "is not shown to fit")
    return (
        f"ICA {how} the bees better than FEBAM. Of {fit['contrasts']['ica']} contrasts, ICA agrees "
        f"with bees on {agreed['ica']} and FEBAM on {agreed['febam']}."
    )


def _preference(experiment: str, what: str, lead: str, found: Findings) -> str:
    claims = _of_models(found, f"{{}}_prefers_{experiment}")
    how = by_verdict(
        claims, "are cheaper", "are not cheaper by enough to matter", "are not shown to be cheaper"
    )
    sizes = ", ".join(f"{name} {row['measured']:.1f}" for name, row in claims.items())
    return f"{what} {how} ({lead}, in dB: {sizes})."


def pictures(found: Findings) -> str:
    ranking = found.table("cost/images/ranking.csv").query("model == 'ica'")
    first, last = ranking.iloc[0], ranking.iloc[-1]
    if len(ranking) == 1:
        return f"ICA rebuilds your picture {first['image']} at {first['psnr']:.1f} dB."
    text = (
        f"Of your {len(ranking):,} pictures, ICA finds {first['image']} cheapest "
        f"({first['psnr']:.1f} dB) and {last['image']} dearest ({last['psnr']:.1f} dB)."
    )
    r = found.table("cost/images/correlations.csv").set_index("measure")["ica"].dropna()
    r = r[~r.index.str.startswith(MODELS) & ~r.index.isin(BASELINES)]
    if len(r) and len(ranking) >= 8:
        closest = r.abs().idxmax()
        text += f" The measure nearest to its ranking is {label(closest)} (r = {r[closest]:.2f})."
    return text


def _taste(kind: str, found: Findings) -> str:
    plain, beyond = (
        by_verdict(
            _of_models(found, f"{kind}_{{}}{end}"), "is shown", "is ruled out", "is not shown"
        )
        for end in ("", "_beyond")
    )
    return (
        f"A taste for cheap pictures {plain}. Once contrast, edge density and the baselines are "
        f"allowed for, such a taste {beyond}."
    )


def choices(found: Findings) -> str:
    ica, febam = _of_models(found, "choices_{}").values()
    chance = f" Chance gives {ica['reference']:.0%}." * bool(pd.notna(ica["reference"]))
    return (
        f"The share of choices for the cheapest picture is {interval(ica, '.0%')} by ICA's measure "
        f"and {interval(febam, '.0%')} by FEBAM's.{chance} {_taste('choices', found)}"
    )


def ratings(found: Findings) -> str:
    ica, febam = _of_models(found, "ratings_{}").values()
    return (
        f"The correlation of the ratings with cheapness is {interval(ica)} by ICA's measure and "
        f"{interval(febam)} by FEBAM's. {_taste('ratings', found)}"
    )


ANSWERS: dict[str, Answer] = {
    "cost/choices": choices,
    "cost/ratings": ratings,
    "cost/images": pictures,
    "cost": bees,
    "cost/nectar_guides": partial(
        _preference, "nectar_guides", "Radial guides", "smallest lead over rings"
    ),
    "cost/symmetry": partial(_preference, "symmetry", "Symmetric patterns", "smallest step"),
    "cost/foliage": partial(_preference, "foliage", "Leafy backgrounds", "lead over plain ones"),
}
