"""What the plain claims on choices and on ratings share: the conditions, and the caveats."""

import pandas as pd

from perceptlab.evidence.crossed_conditions import PlainSlope
from perceptlab.lab.preference.behaviour.trials import Trials

CONDITION = "condition"  # the name of the predictor that `with_conditions` adds
NO_SCORES = "No two pictures with a score were compared."


def with_conditions(trials: Trials, measures: pd.DataFrame) -> Trials:
    """The trials with a number for each picture's condition. Having none is one more condition."""
    numbers, _ = measures["condition"].fillna("").factorize()
    return trials.with_predictor(CONDITION, pd.Series(numbers, index=measures["image"]))


def fault(slope: PlainSlope) -> str:
    """The reason for no verdict, if only the conditions stand in the way of one."""
    if slope.rests_on_conditions:
        return "Cost cannot be told from condition: the effect shows only if they are ignored."
    return ""


def note(trials: Trials, model: str) -> str:
    return f"{trials.unit_note} {trials.left_out_note(model)}".strip()
