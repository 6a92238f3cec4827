"""Each experiment's answer in plain words, by its folder in results/."""

from functools import partial

from perceptlab.cost.models import BASELINES, MODELS
from perceptlab.report.findings import Answer, Claim, Findings, by_verdict, interval, worded
from perceptlab.report.names import label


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


def _preference(experiment: str, what: str, found: Findings) -> str:
    claims = _of_models(found, f"{{}}_prefers_{experiment}")
    return f"The claim that {what} cheaper {by_verdict(claims)}."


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


def _behaviour(kind: str, what: str, found: Findings) -> str:
    plain, beyond = (_of_models(found, f"{kind}_{{}}{end}") for end in ("", "_beyond"))
    sizes = " and ".join(f"{interval(row)} for {name}" for name, row in plain.items())
    return (
        f"The claim that your {what} what is cheap {by_verdict(plain)}: the "
        f"{plain['ICA']['measure']} is {sizes}. The claim to predict more than simple measures "
        f"{by_verdict(beyond)}."
    )


ANSWERS: dict[str, Answer] = {
    "cost/choices": partial(_behaviour, "choices", "choosers pick"),
    "cost/ratings": partial(_behaviour, "ratings", "raters like"),
    "cost/images": pictures,
    "cost": bees,
    "cost/nectar_guides": partial(_preference, "nectar_guides", "radial guides are"),
    "cost/symmetry": partial(_preference, "symmetry", "symmetric patterns are"),
    "cost/foliage": partial(_preference, "foliage", "a leafy background is"),
}
