"""How well each model and measure predicts the user's ratings."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.crossed import Responses
from perceptlab.evidence.crossed_conditions import PlainSlope, plain_slope
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.lab.preference.behaviour import plain
from perceptlab.lab.preference.behaviour.appeal import appeal, trials_per_picture
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import BASELINES, MODELS, in_words, predictors

_SMALLEST_DIVISOR = 1e-300


class Prediction(NamedTuple):
    """How well one predictor does. The defaults are for one that cannot be tested."""

    slope: PlainSlope = PlainSlope()
    r: Estimate = UNKNOWN
    pictures: int = 0
    ratings: int = 0
    raters: int = 0

    def columns(self) -> dict[str, float | str]:
        return {
            "n": self.pictures,
            **self.r.columns("r", "r_"),
            **self.slope.estimate.columns("slope", "slope_"),
            "ratings": self.ratings,
            "raters": self.raters,
            "reason": self.slope.reason,
            **self.slope.within.columns("within", "within_"),
        }


def analyse(
    trials: pd.DataFrame, measures: pd.DataFrame, confidence: float, response: str, data: str
) -> dict[str, pd.DataFrame]:
    """Test every predictor on the ratings, and judge the models."""
    scores = predictors(measures)
    ratings = plain.with_conditions(Trials(trials, scores, are_choices=False), measures)
    predictions = {name: predict(ratings, name, confidence) for name in scores}

    scorecard = Scorecard("cost", data, ratings.unit)
    for model in MODELS:
        prediction = predictions[model]
        scorecard.add(
            f"ratings_{model}",
            f"Your {response} are higher for what is cheaper for {in_words(model)}",
            "r over pictures",
            prediction.r,
            note=plain.note(ratings, model),
            fault=prediction.slope.reason or plain.fault(prediction.slope),
        )

    rows = [{"model": name, **prediction.columns()} for name, prediction in predictions.items()]
    return {
        "pictures": _picture_table(trials, scores),
        "prediction": pd.DataFrame(rows),
        "claims": scorecard.table(),
    }


def predict(ratings: Trials, name: str, confidence: float) -> Prediction:
    """Test one predictor, on ratings that come `with_conditions`."""
    usable = ratings.usable(name, plain.CONDITION)
    if usable is None:
        return Prediction(PlainSlope(reason=plain.NO_SCORES))
    responses = usable.responses
    scores, conditions = usable.predictors.T
    slope = plain_slope(responses, scores, conditions, confidence)
    return Prediction(
        slope=slope,
        r=_correlation(responses, scores, slope.estimate),
        pictures=len(usable.images),
        ratings=len(responses.y),
        raters=responses.choosers.max() + 1,
    )


def _correlation(responses: Responses, scores: NDArray[np.float64], slope: Estimate) -> Estimate:
    """The correlation of ratings and scores over pictures, with the interval of their `slope`.

    With the pictures' residuals as they are, r rises with the slope, and is 0 where that is.
    """
    counts = trials_per_picture(responses)
    centred_ratings = appeal(responses, responses.y)
    centred_scores = appeal(responses, scores)
    residuals = centred_ratings - slope.value * centred_scores

    explained = np.multiply(slope, math.sqrt(counts @ centred_scores**2))
    unexplained = math.sqrt(counts @ residuals**2)
    r, low, high = explained / np.maximum(np.hypot(explained, unexplained), _SMALLEST_DIVISOR)
    return Estimate(r, low, high)


def _picture_table(trials: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """Each picture's mean rating, as given and less its raters' generosity, and its PSNRs."""
    rated = trials[trials["image"].isin(scores.index)]
    by_rater = rated.groupby("set")["y"]
    generosity = by_rater.transform("mean") - rated["y"].mean()
    has_company = by_rater.transform("size") > 1  # A rater's only rating is all generosity.
    adjusted = (rated["y"] - generosity)[has_company]

    means = rated.groupby("image")["y"].agg(rating="mean", ratings="size")
    means["adjusted"] = adjusted.groupby(rated["image"]).mean()
    return means.join(scores[[*MODELS, *BASELINES]]).reset_index()
