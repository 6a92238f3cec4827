"""Judge the paper's claims under each reading of its method, and let the readings vote."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import pandas as pd

from perceptlab.evidence import estimates
from perceptlab.evidence.claims import POSITIVE, Rule, Scorecard, matters, outcomes, vote
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.models.cost.models import BASELINES, MODELS, in_words, per_image
from perceptlab.models.cost.settings import CONFIGURED, NO_VOTE
from perceptlab.papers.cost import analysis, designs
from perceptlab.papers.cost.designs import CONTRASTS, Contrast
from perceptlab.papers.cost.fit import Agreement, ByModel, preferences

_OUR_COLOURS = "Only green is read, so this tests our choice of colours and not the model."
_WEAKEST = "weakest PSNR difference (dB)"


def _weakest(contrasts: list[Contrast], samples: analysis.Samples, level: float) -> Estimate:
    return estimates.weakest(
        lambda at: (analysis.difference(samples, c, at) for c in contrasts), level
    )


def _interaction(experiment: str, samples: analysis.Samples, level: float) -> Estimate:
    return analysis.interaction(samples, experiment, level)[1]


def _claims(
    rule: Rule,
) -> Iterator[tuple[str, str, str, str, str, Callable[..., Estimate], Rule | None]]:
    """Each model's claims: name, experiment, wording, measure, source, estimate and rule."""
    for experiment, liked in (("nectar_guides", "radial guides"), ("symmetry", "symmetry")):
        find = partial(_weakest, [c for c in CONTRASTS[experiment] if c.bees == "first"])
        yield (
            f"prefers_{experiment}",
            experiment,
            f"predicts the bees' preference for {liked}",
            _WEAKEST,
            "preferred",
            find,
            rule,
        )
    yield (
        "symmetry_interaction",
        "symmetry",
        "favours symmetry more at high spatial frequency than at low",
        "symmetry x frequency (dB)",
        "interaction",
        partial(_interaction, "symmetry"),
        rule,
    )
    leafy, blue = (partial(_weakest, [contrast]) for contrast in CONTRASTS["foliage"][:2])
    yield (
        "prefers_foliage",
        "foliage",
        "finds a leafy background cheaper than a plain one",
        "PSNR difference (dB)",
        "said of the model in Orbán's thesis; bees never chose between backgrounds",
        leafy,
        rule,
    )
    yield (
        "blue_on_foliage",
        "foliage",
        "on foliage: blue less red",
        "PSNR difference (dB)",
        "trained bees prefer blue",
        blue,
        None,
    )
    yield (
        "foliage_interaction",
        "foliage",
        "blue less red, on foliage less on plain green",
        "colour x background (dB)",
        "trained bees prefer blue more on foliage (Forrest & Thomson 2009)",
        partial(_interaction, "foliage"),
        None,
    )


def _capped(patterns: pd.DataFrame, experiment: str, *models: str) -> str:
    names = designs.FACTORS if experiment == "all" else [experiment]
    conditions = [condition for name in names for condition in designs.conditions(name)]
    own = patterns[patterns["model"].isin(models) & patterns["condition"].isin(conditions)]
    at_cap = own.groupby(["model", "condition"])["capped"].mean().max() > 0.5
    return (
        "PSNR is at the ceiling: most patterns of a condition are rebuilt perfectly."
        if at_cap
        else ""
    )


def _judge(
    card: Scorecard,
    samples: ByModel,
    agreement: Agreement,
    fault: Callable[..., str],
    level: float,
    margin: float,
) -> None:
    for experiment, where in (("all", "All experiments"), ("nectar_guides", "Nectar guides")):
        claim, measure = (
            f"{where}: ICA fits the bees better than FEBAM",
            "share of contrasts that agree with bees, ICA less FEBAM",
        )
        lead = agreement.lead(experiment)
        card.add(
            f"ica_fits_better_{experiment}",
            claim,
            measure,
            lead,
            "ICA fits better",
            POSITIVE,
            fault=fault(experiment, *MODELS),
        )
    claim = "Foliage: ICA fits the bees better than FEBAM"
    card.add(
        "ica_fits_better_foliage",
        claim,
        measure,
        UNKNOWN,
        "ICA fits better",
        None,
        fault=f"What bees did there is a matter of colour. {_OUR_COLOURS}",
    )
    for name, experiment, claim, measure, source, find, rule in _claims(matters(margin, "dB")):
        found = {model: find(own, level) for model, own in samples.items()}
        alike = " and ".join(b for b in BASELINES if rule and rule.verdict(found[b]) == "holds")
        for model in MODELS:
            shared = alike and rule and rule.verdict(found[model]) == "holds"
            note = (
                f"The {alike} baseline predicts this too."
                if shared
                else ""
                if rule
                else _OUR_COLOURS
            )
            card.add(
                f"{model}_{name}",
                f"{model.upper()} {claim}",
                measure,
                found[model],
                source,
                rule,
                note=note,
                fault=fault(experiment, model),
            )


def _mean_psnr(samples: ByModel, level: float) -> Iterator[tuple[str, Estimate]]:
    for (model, own), experiment in product(samples.items(), designs.FACTORS):
        each = [own[condition] for condition in designs.conditions(experiment)]
        name = f"{experiment.replace('_', ' ')}: PSNR of {in_words(model)}"
        yield name, estimates.contrast(each, [1 / len(each)] * len(each), level)


def _voted(by_reading: pd.DataFrame) -> pd.DataFrame:
    """The configured reading's rows, with the verdict of all that have a vote."""
    claims = by_reading[by_reading["reading"] == CONFIGURED].set_index("name", drop=False)
    for name, own in by_reading[by_reading["verdict"] != ""].groupby("name"):
        if len(own) > 1:
            each = "; ".join(
                f"{row.reading} {row.measured:.2f}, {row.verdict if row.votes else 'no vote'}"
                for row in own.itertuples()
            )
            voters = own[own["votes"]]
            reason = next(filter(None, voters["reason"]), "")
            claims.loc[name, "verdict"] = verdict = vote(voters["verdict"])
            claims.loc[name, "reason"] = reason = reason if verdict == "inconclusive" else ""
            rest = own.iloc[0]["note"].removeprefix(own.iloc[0]["reason"])
            claims.loc[name, "note"] = " ".join(f"{reason} By reading: {each}. {rest}".split())
    return claims.drop(columns=["reading", "votes"])


def analyse(
    scores: pd.DataFrame,
    confidence: float,
    margin: float,
    resamples: int,
    check: bool,
    seed: int,
    data: str,
) -> dict[str, pd.DataFrame]:
    judged, tables = [], {}
    for reading, own in scores.groupby("reading", sort=False):
        patterns = per_image(analysis.with_conditions(own), "condition")
        samples = {model: analysis.samples_of(patterns, model) for model in (*MODELS, *BASELINES)}
        agreement, card = (
            Agreement(samples, confidence, margin, resamples, seed),
            Scorecard("cost", data, "drawn patterns"),
        )
        _judge(
            card,
            samples,
            agreement,
            partial(_capped, patterns) if check else lambda *_: "",
            confidence,
            margin,
        )
        judged += [
            {"reading": reading, "votes": reading not in NO_VOTE, **row} for row in card.rows
        ]
        if reading == CONFIGURED:
            tables = {
                "preferences": preferences(samples, confidence, margin),
                "fit": agreement.table(),
                "outcomes": outcomes(dict(_mean_psnr(samples, confidence))),
            }
    by_reading = pd.DataFrame(judged)
    return tables | {"readings": by_reading, "claims": _voted(by_reading)}
