"""How well each model and measure predicts the user's choices."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import betaincinv

from perceptlab.evidence.claims import Scorecard, above
from perceptlab.evidence.crossed import Responses
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.lab.preference.behaviour.trials import Trials, UsableTrials
from perceptlab.models.cost.scores import BASELINES, MODELS, in_words, predictors

_FEWEST_PICTURES = 3
_ROUNDING = 1e-9  # A count under this is zero.


class _Prediction(NamedTuple):
    """How well one predictor does. The defaults are for one that cannot be tested."""

    slope: Estimate = UNKNOWN
    share: Estimate = UNKNOWN  # of the choices, for the option that the predictor puts highest
    chance: float = math.nan
    sd: float = math.nan  # of the predictor, over pictures
    distinct_sets: int = 0
    choices: int = 0
    pictures: int = 0
    choosers: int = 0

    def columns(self) -> dict[str, float | str]:
        has_interval = not math.isnan(self.slope.low)
        return {
            "pairs": self.distinct_sets,
            "choices": self.choices,
            **self.slope.columns("slope", "slope_"),
            **self.share.columns("share", "share_"),
            "reason": "" if has_interval else "too few pictures, or choices that all go one way",
            "chance": self.chance,
            "pictures": self.pictures,
            "choosers": self.choosers,
            "sd": self.sd,
        }


def analyse(
    trials: pd.DataFrame, measures: pd.DataFrame, confidence: float, data: str
) -> dict[str, pd.DataFrame]:
    """Test every predictor on the choices, and judge the models and the baselines."""
    scores = predictors(measures)
    choices = Trials(trials, scores, are_choices=True)
    predictions = {name: _predict(choices.usable(name), confidence) for name in scores}

    scorecard = Scorecard("cost", data, choices.unit)
    for model in (*MODELS, *BASELINES):
        prediction = predictions[model]
        has_enough = prediction.pictures >= _FEWEST_PICTURES
        scorecard.add(
            f"choices_{model}",
            f"Your choosers pick the picture that is cheapest for {in_words(model)}",
            "share of choices",
            prediction.share,
            rule=above(prediction.chance),
            note=choices.left_out_note(model),
            fault="" if has_enough else "Two pictures differ in many ways, so it takes more.",
        )

    rows = [{"model": name, **prediction.columns()} for name, prediction in predictions.items()]
    return {
        "pairs": _pair_table(trials, scores),
        "prediction": pd.DataFrame(rows),
        "claims": scorecard.table(),
    }


def _predict(usable: UsableTrials | None, confidence: float) -> _Prediction:
    if usable is None:
        return _Prediction()
    responses = usable.responses
    scores = usable.predictors[:, 0]
    credit = _credit_for_highest(responses, scores)
    return _Prediction(
        slope=responses.slope(usable.predictors, confidence),
        share=_share_of_choices(responses, credit, confidence),
        chance=_expected_share(responses, credit, slope=0),
        sd=pd.Series(scores).groupby(responses.pictures).first().std(),
        distinct_sets=_count_distinct_sets(responses),
        choices=int(responses.y.sum()),
        pictures=len(usable.images),
        choosers=responses.choosers.max() + 1,
    )


def _credit_for_highest(responses: Responses, scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each row, 1 if it has the highest score in its set, and else 0. Ties share the 1."""
    options = pd.DataFrame({"set": responses.sets, "picture": responses.pictures, "score": scores})
    is_highest = (options["score"] == options.groupby("set")["score"].transform("max")).to_numpy()
    is_repeat = options.duplicated().to_numpy()  # A picture does not tie with itself.
    tied_pictures = responses.in_sets((is_highest & ~is_repeat).astype(float))
    return np.asarray(is_highest / tied_pictures)


def _expected_share(responses: Responses, credit: NDArray[np.float64], slope: float) -> float:
    """The share of choices for the credited options, if credit adds `slope` to the log odds."""
    return float(responses.expected(slope * credit) @ credit / responses.y.sum())


def _share_of_choices(
    responses: Responses, credit: NDArray[np.float64], confidence: float
) -> Estimate:
    """The share of choices for the credited options, with an interval no narrower than exact."""
    total = responses.y.sum()
    share = responses.y @ credit / total
    slope = responses.slope(credit[:, None], confidence)
    if math.isnan(slope.value):  # Choices that all go one way have just so many units behind them.
        return _clopper_pearson(share, _count_units(responses), confidence)
    if math.isnan(slope.low):  # Two pictures differ in much besides this.
        return Estimate(share, math.nan, math.nan)
    exact = _clopper_pearson(share, total, confidence)
    low = min(exact.low, _expected_share(responses, credit, slope.low))
    high = max(exact.high, _expected_share(responses, credit, slope.high))
    return Estimate(share, low, high)


def _clopper_pearson(share: float, count: float, confidence: float) -> Estimate:
    """A share of `count` trials, with its exact binomial interval."""
    won = share * count
    lost = (1 - share) * count
    tail = (1 - confidence) / 2
    low = betaincinv(won, lost + 1, tail) if won > _ROUNDING else 0
    high = betaincinv(won + 1, lost, 1 - tail) if lost > _ROUNDING else 1
    return Estimate(share, low, high)


def _count_units(responses: Responses) -> int:
    """The fewest of the sets, the contrasts among pictures and, if there are several, choosers."""
    sets = responses.sets.max() + 1
    contrasts = responses.pictures.max()  # one fewer than the pictures
    choosers = responses.choosers.max() + 1
    if choosers > 1:
        return int(min(sets, contrasts, choosers))
    return int(min(sets, contrasts))


def _count_distinct_sets(responses: Responses) -> int:
    """How many different sets of pictures were met, whoever met them."""
    places = pd.Series(responses.pictures).groupby(responses.sets).cumcount()
    options = pd.DataFrame({"set": responses.sets, "place": places, "picture": responses.pictures})
    return len(options.pivot(index="set", columns="place").drop_duplicates())


def _pair_table(trials: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """Each two pictures that were shown together, and how often each was chosen then."""
    options = trials[trials["image"].isin(scores.index)]
    options = options.groupby(["set", "image"], as_index=False)["y"].sum()
    options = options.rename(columns={"y": "chose"}).astype({"chose": int})
    meetings = options.merge(options, on="set", suffixes=("_a", "_b")).query("image_a < image_b")
    pairs = meetings.groupby(["image_a", "image_b"], as_index=False)[["chose_a", "chose_b"]].sum()
    for model in (*MODELS, *BASELINES):
        psnr = scores[model]
        pairs[f"{model}_difference"] = pairs["image_a"].map(psnr) - pairs["image_b"].map(psnr)
    return pairs
