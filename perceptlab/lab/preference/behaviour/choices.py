"""How well each model and measure predicts the user's choices."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.evidence.claims import Scorecard, above
from perceptlab.evidence.crossed import Responses, Slope
from perceptlab.evidence.crossed_conditions import PlainSlope, plain_slope
from perceptlab.lab.preference.behaviour import plain
from perceptlab.lab.preference.behaviour.shares import Share, share_of_choices
from perceptlab.lab.preference.behaviour.sides import side_table
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import BASELINES, MODELS, in_words, predictors


class Prediction(NamedTuple):
    """How well one predictor does. The defaults are for one that cannot be tested."""

    slope: PlainSlope = PlainSlope()
    share: Share = Share()  # of the choices, for the option that the predictor puts highest
    fault: str = ""  # why the share gets no verdict
    sd: float = math.nan  # of the predictor, over pictures
    distinct_sets: int = 0
    choices: int = 0
    pictures: int = 0
    choosers: int = 0

    def columns(self) -> dict[str, float | str]:
        return {
            "pairs": self.distinct_sets,
            "choices": self.choices,
            **self.slope.estimate.columns("slope", "slope_"),
            **self.share.estimate.columns("share", "share_"),
            "reason": self.slope.reason,
            "chance": self.share.chance,
            "pictures": self.pictures,
            "choosers": self.choosers,
            "sd": self.sd,
            **self.slope.within.columns("within", "within_"),
        }


def analyse(
    trials: pd.DataFrame, measures: pd.DataFrame, confidence: float, data: str
) -> dict[str, pd.DataFrame]:
    """Test every predictor on the choices, and judge the models."""
    scores = predictors(measures)
    choices = plain.with_conditions(Trials(trials, scores, are_choices=True), measures)
    predictions = {name: predict(choices, name, confidence) for name in scores}

    scorecard = Scorecard("cost", data, choices.unit)
    for model in MODELS:
        prediction = predictions[model]
        scorecard.add(
            f"choices_{model}",
            f"Your choosers pick the picture that is cheapest for {in_words(model)}",
            "share of choices",
            prediction.share.estimate,
            rule=above(prediction.share.chance),
            note=plain.note(choices, model),
            fault=prediction.fault,
        )

    rows = [{"model": name, **prediction.columns()} for name, prediction in predictions.items()]
    return {
        "pairs": _pair_table(trials, scores),
        "sides": side_table(choices.responses, confidence),
        "prediction": pd.DataFrame(rows),
        "claims": scorecard.table(),
    }


def predict(choices: Trials, name: str, confidence: float) -> Prediction:
    """Test one predictor, on choices that come `with_conditions`."""
    usable = choices.usable(name, plain.CONDITION)
    if usable is None:
        return Prediction(PlainSlope(reason=plain.NO_SCORES), fault=plain.NO_SCORES)
    responses = usable.responses
    scores, conditions = usable.predictors.T
    credit = _credit_for_highest(responses, scores)
    lead = plain_slope(responses, credit, conditions, confidence)
    share = share_of_choices(responses, credit, Slope(lead.estimate, lead.reason), confidence)
    return Prediction(
        slope=plain_slope(responses, scores, conditions, confidence),
        share=share,
        fault=share.reason or plain.fault(lead),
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


def _count_distinct_sets(responses: Responses) -> int:
    """How many different sets of pictures were met, whoever met them."""
    options = pd.DataFrame({"set": responses.sets, "picture": responses.pictures})
    options = options.sort_values("picture")
    options["place"] = options.groupby("set").cumcount()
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
