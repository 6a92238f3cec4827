"""Whether the trials that people find hard are hard for the networks, or for their inputs.

Trials are compared within each condition and right answer, since a bias for `same` moves all of
those trials at once.
"""

import math

import numpy as np
import pandas as pd

from perceptlab.evidence.correlation import CONSTANT, correlation
from perceptlab.evidence.estimates import UNKNOWN, Estimate

_MODELS = "networks", "front_end"
# Trials that differ in these have evidence on different scales, so each kind is centred.
_KIND = ["task", "dataset", "chance"]
_FEWEST_TRIALS = 4
_COLUMNS = ["predictor", "condition", "answer", "n", "r", "r_low", "r_high", "ceiling"]


def agreement(items: pd.DataFrame, people: pd.DataFrame | None, confidence: float) -> pd.DataFrame:
    """The correlation of each model's evidence with people's accuracy, over the trials.

    `items` has a row for each trial, and `people` one for each subject and trial.
    """
    if people is None:
        return pd.DataFrame(columns=_COLUMNS)
    answered = items.dropna(subset=["people", *_MODELS]).set_index("trial")
    rows = []
    for (condition, answer), alike in answered.groupby(["condition", "answer"], sort=False):
        kinds = alike.groupby(_KIND, dropna=False).ngroup()
        their_answers = people[people["trial"].isin(alike.index)]
        ceiling = math.sqrt(reliability(their_answers, kinds))
        for model in _MODELS:
            r = _within_kinds(alike[f"{model}_evidence"], alike["people"], kinds, confidence)
            rows.append([model, condition, answer, len(alike), *r, ceiling])
    return pd.DataFrame(rows, columns=_COLUMNS)


def reliability(answers: pd.DataFrame, kinds: pd.Series) -> float:
    """The share of the variance between trials that other people would repeat.

    If everyone took every trial, it is Cronbach's alpha with the people as its items. `kinds` has
    a number for each trial, and differences between the kinds do not count.
    """
    by_trial = answers.groupby("trial")["correct"]
    spread = (_centre(by_trial.mean(), kinds) ** 2).sum()
    counts = by_trial.transform("size")
    if spread < CONSTANT or counts.max() < 2:
        return math.nan

    # Each answer's pull on its trial's mean. A person's pull on all trials alike is no noise.
    residuals = answers["correct"] - by_trial.transform("mean")
    pulls = residuals / np.sqrt(counts * (counts - 1)).where(counts > 1)
    sums = pulls.groupby([answers["trial"].map(kinds).rename("kind"), answers["subject"]]).sum()
    shared = (sums**2).groupby("kind").sum() / kinds.value_counts()
    noise = (pulls**2).sum() - shared.sum()
    # A trial with one answer shows no noise of its own, so it gets the others'.
    noise += (counts == 1).sum() * by_trial.var().mean()
    return float(np.clip(1 - noise / spread, 0, 1))


def _centre(values: pd.Series, kinds: pd.Series) -> pd.Series:
    return values - values.groupby(kinds).transform("mean")


def _within_kinds(x: pd.Series, y: pd.Series, kinds: pd.Series, confidence: float) -> Estimate:
    controls = kinds.nunique() - 1
    if len(x) - controls < _FEWEST_TRIALS:
        return UNKNOWN
    centred_x = _centre(x, kinds).to_numpy()
    centred_y = _centre(y, kinds).to_numpy()
    return correlation(centred_x, centred_y, confidence, controls)
