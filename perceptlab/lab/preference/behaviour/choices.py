"""How well each model and measure predicts the user's choices."""

import math
from typing import Any

import pandas as pd
from scipy.special import betaincinv

from perceptlab.evidence.claims import Scorecard, above
from perceptlab.evidence.crossed import Responses
from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate
from perceptlab.lab.preference.behaviour import beyond
from perceptlab.lab.preference.behaviour.trials import Trials, Usable
from perceptlab.models.cost.models import BASELINES, MODELS, in_words, predictors


def _exact(share: float, count: float, level: float) -> tuple[float, float]:
    """Clopper and Pearson's interval."""
    won, lost, tail = share * count, (1 - share) * count, (1 - level) / 2
    return (
        betaincinv(won, lost + 1, tail) if won > 1e-9 else 0,
        betaincinv(won + 1, lost, 1 - tail) if lost > 1e-9 else 1,
    )


def share_for_highest(responses: Responses, x: Array, level: float) -> tuple[Estimate, float]:
    """The share of choices for the option with the highest x, and what chance would give."""
    options = pd.DataFrame({"set": responses.sets, "picture": responses.pictures, "x": x})
    top = (options["x"] == options.groupby("set")["x"].transform("max")).to_numpy()
    credit = top / responses.in_sets(top * 1.0 * ~options.duplicated().to_numpy())  # Ties share it.
    total = responses.y.sum()

    def share_at(slope: float) -> float:
        return float(responses.expected(slope * credit) @ credit / total)

    share, slope = responses.y @ credit / total, responses.slope(credit[:, None], level)
    if math.isnan(slope.value):  # Choices that all go one way have just so many units behind them.
        units = responses.choosers.max() + 1, responses.sets.max() + 1, responses.pictures.max()
        low, high = _exact(share, min(units if units[0] > 1 else units[1:]), level)
    elif math.isnan(slope.low):  # Two pictures differ in much besides this.
        low = high = math.nan
    else:
        low, high = _exact(share, total, level)
        low, high = min(low, share_at(slope.low)), max(high, share_at(slope.high))
    return Estimate(share, low, high), share_at(0)


def _row(usable: Usable | None, level: float) -> dict[str, Any]:
    slope, share, chance, sizes, sd = UNKNOWN, UNKNOWN, math.nan, (0, 0, 0, 0), math.nan
    if usable:
        responses, x, images = usable
        slope, sd = (
            responses.slope(x, level),
            pd.Series(x[:, 0]).groupby(responses.pictures).first().std(),
        )
        share, chance = share_for_highest(responses, x[:, 0], level)
        sets = pd.Series(responses.pictures).groupby(responses.sets)
        options = pd.DataFrame(
            {"set": responses.sets, "place": sets.cumcount(), "n": responses.pictures}
        )
        met = options.pivot(index="set", columns="place").drop_duplicates()
        sizes = len(met), int(responses.y.sum()), len(images), responses.choosers.max() + 1
    return {
        **dict(zip(("pairs", "choices"), sizes, strict=False)),
        **slope.columns("slope", "slope_"),
        **share.columns("share", "share_"),
        "reason": "too few pictures, or choices that all go one way" * math.isnan(slope.low),
        "chance": chance,
        **dict(zip(("pictures", "choosers"), sizes[2:], strict=True)),
        "sd": sd,
    }


def _pairs(trials: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """Each two pictures that were shown together, and how often each was chosen then."""
    options = trials[trials["image"].isin(known.index)]
    options = options.groupby(["set", "image"], as_index=False)["y"].sum()
    options = options.rename(columns={"y": "chose"}).astype({"chose": int})
    both = options.merge(options, on="set", suffixes=("_a", "_b")).query("image_a < image_b")
    pairs = both.groupby(["image_a", "image_b"], as_index=False)[["chose_a", "chose_b"]].sum()
    for model in (*MODELS, *BASELINES):
        a, b = (pairs[side].map(known[model]) for side in ("image_a", "image_b"))
        pairs[f"{model}_difference"] = a - b
    return pairs


def analyse(
    trials: pd.DataFrame, measures: pd.DataFrame, confidence: float, seed: int, data: str
) -> dict[str, pd.DataFrame]:
    known = predictors(measures)
    given = Trials(trials, known, chosen=True)
    rows = {name: _row(given.usable(name), confidence) for name in known}
    card = Scorecard("cost", data, given.unit)
    for model in (*MODELS, *BASELINES):
        row = rows[model]
        card.add(
            f"choices_{model}",
            f"Your choosers pick the picture that is cheapest for {in_words(model)}",
            "share of choices",
            Estimate(row["share"], row["share_low"], row["share_high"]),
            rule=above(row["chance"]),
            note=given.left_out(model),
            fault="Two pictures differ in many ways, so it takes more." * (row["pictures"] < 3),
        )
    return {
        "pairs": _pairs(trials, known),
        "prediction": pd.DataFrame.from_dict(rows, "index").reset_index(names="model"),
        "beyond": beyond.judge(given, card, confidence, seed),
        "claims": card.table(),
    }
