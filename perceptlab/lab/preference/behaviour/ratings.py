"""How well each model and measure predicts the user's ratings."""

import math
from typing import Any

import numpy as np
import pandas as pd

from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.lab.preference.behaviour import beyond
from perceptlab.lab.preference.behaviour.trials import Trials, Usable
from perceptlab.models.cost.models import BASELINES, MODELS, in_words, predictors


def _row(usable: Usable | None, level: float) -> dict[str, Any]:
    slope, r, sizes = UNKNOWN, UNKNOWN, (0, 0, 0)
    if usable:
        responses, x, images = usable
        slope, sizes = (
            responses.slope(x, level),
            (len(images), len(x), responses.choosers.max() + 1),
        )
        (seen, counts), own = (
            beyond.appeal(responses, responses.y),
            beyond.appeal(responses, x[:, 0])[0],
        )
        # With the pictures' residuals as they are, r rises with the slope, and is 0 where that is.
        explained = np.multiply(slope, math.sqrt(counts @ own**2))
        rest = math.sqrt(counts @ (seen - slope.value * own) ** 2)
        r = Estimate(*explained / np.maximum(np.hypot(explained, rest), 1e-300))
    return {
        "n": sizes[0],
        **r.columns("r", "r_"),
        **slope.columns("slope", "slope_"),
        "ratings": sizes[1],
        "raters": sizes[2],
        "reason": "too few pictures, or a score that does not vary" * math.isnan(slope.low),
    }


def analyse(
    trials: pd.DataFrame, measures: pd.DataFrame, confidence: float, seed: int, data: str
) -> dict[str, pd.DataFrame]:
    known = predictors(measures)
    given = Trials(trials, known, chosen=False)
    rows = {name: _row(given.usable(name), confidence) for name in known}
    card = Scorecard("cost", data, given.unit)
    for model in (*MODELS, *BASELINES):
        claim = f"Your raters rate higher what is cheaper for {in_words(model)}"
        r = Estimate(*(rows[model][name] for name in ("r", "r_low", "r_high")))
        card.add(f"ratings_{model}", claim, "r over pictures", r, note=given.left_out(model))
    rated = trials[trials["image"].isin(known.index)]
    generosity = rated.groupby("set")["y"].transform("mean") - rated["y"].mean()
    means = rated.groupby("image")["y"].agg(rating="mean", ratings="size")
    compared = rated.groupby("set")["y"].transform("size") > 1
    means["adjusted"] = (rated["y"] - generosity)[compared].groupby(rated["image"]).mean()
    return {
        "pictures": means.join(known[[*MODELS, *BASELINES]]).reset_index(),
        "prediction": pd.DataFrame.from_dict(rows, "index").reset_index(names="model"),
        "beyond": beyond.judge(given, card, confidence, seed),
        "claims": card.table(),
    }
