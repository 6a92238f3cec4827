"""How well the networks predict people's object scores, beside what went into the networks."""

import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.correlation import correlation, obstacle
from perceptlab.evidence.regression import held_out, partial_correlation
from perceptlab.papers.expertise import groups

_VERDICTS = {
    "holds": "adds something",
    "fails": "adds nothing",
    "inconclusive": "adds nothing that these people can show",
}
_NOTE = (
    "People's object scores correlate {model.value:.2f} with their networks', {cfmt.value:.2f} "
    "with CFMT alone, and {regression.value:.2f} with a regression on CFMT and experience. To "
    "that regression the model {verdict}: its partial r is {0:.2f} ({1:.2f} to {2:.2f})."
)


def analyse(
    people: pd.DataFrame,
    subjects: pd.DataFrame,
    category_scores: pd.DataFrame,
    confidence: float,
    data: str,
) -> dict[str, pd.DataFrame]:
    networks = pd.concat([subjects.assign(category=groups.ALL), category_scores])
    networks = networks[["subject", "category", "object_accuracy"]]
    joined = people.merge(networks.rename(columns={"object_accuracy": "model"}))
    card, rows, predictions = Scorecard("expertise", data, "participants"), [], []
    for category, own in joined.groupby("category", sort=False):
        vet, given = own["vet"].to_numpy(), own[["cfmt", "experience"]].to_numpy(float)
        predictions.append(own := own.assign(regression=held_out(vet, given)))
        found = {}
        for name in ("model", "cfmt", "regression"):
            found[name] = correlation(own[name].to_numpy(), vet, confidence)
        added = found["model_beyond_regression"] = partial_correlation(
            own["model"].to_numpy(), vet, given, confidence
        )
        reason = obstacle(own["model"].to_numpy(), vet) or "too few people, or a constant score"
        rows += [
            {"predictor": name, "category": category, "n": len(own), **r.columns("r", "r_")}
            | {"reason": reason * pd.isna(r.value)}
            for name, r in found.items()
        ]
        card.add(
            f"fit_{category}",
            f"Networks predict people's scores on {category} beyond CFMT and experience",
            "partial r",
            added,
            primary=category == groups.ALL,
        )
        if not pd.isna(added.value):
            verdict = _VERDICTS[card.rows[-1]["verdict"]]
            card.rows[-1]["note"] = _NOTE.format(*added, verdict=verdict, **found)
    return {
        "fit": pd.DataFrame(rows),
        "predictions": pd.concat(predictions)
        .drop(columns="group")
        .rename(columns={"model": "network"}),
        "claims": card.table(),
    }
