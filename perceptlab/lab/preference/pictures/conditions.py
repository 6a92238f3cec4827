"""The means of the user's conditions, and their contrasts. The picture is the unit."""

from itertools import combinations

import pandas as pd

from perceptlab.evidence.estimates import contrast, mean
from perceptlab.models.cost.models import originals, predictors

_MOST_PAIRED = 20  # More conditions than this are only set against the first.


def analyse(measures: pd.DataFrame, confidence: float) -> dict[str, pd.DataFrame]:
    named, means, contrasts = measures[measures["condition"] != ""], [], []
    named = named[~named.assign(unit=originals(named)).duplicated(["condition", "unit"])]
    for model, values in predictors(named).items():
        grouped = values.groupby(named["condition"].to_numpy(), sort=False)
        samples = {name: own.dropna().to_numpy() for name, own in grouped if own.notna().any()}
        for name, own in samples.items():
            found = mean(own, confidence).columns("mean")
            means.append({"model": model, "condition": name, "pictures": len(own), **found})
        names = list(samples)
        for first, second in (
            combinations(names, 2)
            if len(names) <= _MOST_PAIRED
            else ((names[0], n) for n in names[1:])
        ):
            gap = contrast([samples[first], samples[second]], [1, -1], confidence)
            contrasts.append([model, first, second, *gap])
    return {
        "conditions": pd.DataFrame(
            means, columns=["model", "condition", "pictures", "mean", "low", "high"]
        ),
        "contrasts": pd.DataFrame(
            contrasts, columns=["model", "first", "second", "difference", "low", "high"]
        ),
    }
