"""Is a model's slope its own, or can a rival account for it?

PSNR is so close to the baselines that, beside them, its slope can take either sign. So a claim
needs a slope above 0 plainly, beside each rival in turn, and beside all at once.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from perceptlab.evidence.claims import POSITIVE, Scorecard
from perceptlab.evidence.crossed_conditions import plain_slope
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.lab.preference.behaviour import families, plain
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import BASELINES, in_words
from perceptlab.plots.names import predictor_in_words

_SAME_RANKING = 0.95  # a rank correlation
_FEWEST_TO_RANK = 8  # pictures


class Slopes(NamedTuple):
    """A model's slope by itself, beside each rival, and beside them all."""

    plain: Estimate
    beside: dict[str, Estimate]
    beside_all: Estimate
    rests_on_conditions: bool = False  # The plain sign is sure only if they are ignored.

    @property
    def removers(self) -> list[str]:
        """The rivals beside which the slope is no longer surely of its plain sign."""
        if self.plain.value < 0:
            return [name for name, slope in self.beside.items() if not slope.high < 0]
        return [name for name, slope in self.beside.items() if not slope.low > 0]

    @property
    def rival(self) -> str:
        """The one that leaves least of the slope. One that repeats the model leaves none."""
        if math.isnan(self.plain.value) or not self.beside:
            return ""
        left = pd.Series({name: self.beside[name].value for name in self.removers or self.beside})
        return str(left.abs().fillna(0).idxmin())


class Judgement(NamedTuple):
    """The slope that decides a claim, what it was fitted beside, and why it settles nothing."""

    slope: Estimate
    beside: str
    reason: str = ""

    @property
    def verdict(self) -> str:
        return "inconclusive" if self.reason else POSITIVE.verdict(self.slope)


def fit_slopes(trials: Trials, measures: pd.DataFrame, model: str, confidence: float) -> Slopes:
    rivals = families.rivals(measures, model)
    shown = plain.with_conditions(trials, measures).usable(model, plain.CONDITION)
    if shown is None:
        return Slopes(UNKNOWN, {}, UNKNOWN)
    scores, conditions = shown.predictors.T
    alone = plain_slope(shown.responses, scores, conditions, confidence)

    rivals = {name: x for name, x in rivals.items() if _is_mostly_known(x.loc[shown.images])}
    for table in rivals.values():
        for column in table:
            trials = trials.with_predictor(column, table[column])

    def slope_beside(*names: str) -> Estimate:
        columns = [column for name in names for column in rivals[name]]
        usable = trials.usable(*columns, model)
        return usable.responses.slope(usable.predictors, confidence) if usable else UNKNOWN

    beside = {name: slope_beside(name) for name in rivals}
    return Slopes(alone.estimate, beside, slope_beside(*rivals), alone.rests_on_conditions)


def judge(slopes: Slopes, model: str) -> Judgement:
    name = in_words(model)
    confounded = f"For {name}, cost cannot be told from condition."
    if slopes.rests_on_conditions:
        return Judgement(slopes.plain, "by itself", confounded)
    if POSITIVE.verdict(slopes.plain) != "holds":
        return Judgement(slopes.plain, "by itself")
    if slopes.removers == [plain.CONDITION]:
        return Judgement(slopes.beside[plain.CONDITION], "within conditions", confounded)
    if slopes.removers:
        rival = predictor_in_words(slopes.rival)
        reason = f"{name}'s slope does not survive {rival}."
        return Judgement(slopes.beside[slopes.rival], f"beside {rival}", reason)
    if slopes.beside_all.low > 0:
        return Judgement(slopes.beside_all, "beside all its rivals")
    reason = f"No one rival explains {name}'s slope, but several might."
    if math.isnan(slopes.beside_all.low):
        reason += " There are too few pictures to fit them all."
    return Judgement(slopes.beside_all, "beside all its rivals", reason)


def add_claim(
    scorecard: Scorecard, trials: Trials, model: str, judgement: Judgement, response: str
) -> None:
    outcome = "log odds" if trials.are_choices else "rating"
    scorecard.add(
        f"{trials.kind}_{model}_beyond",
        f"Your {response} follow what is cheap for {in_words(model)}, beyond every rival",
        f"{outcome} per dB, {judgement.beside}",
        judgement.slope,
        note=plain.note(trials, model),
        fault=judgement.reason,
    )


def columns(slopes: Slopes) -> Mapping[str, float | str]:
    """The slopes as cells of beyond.csv."""
    return {
        **slopes.beside_all.columns("slope", "slope_"),
        "rival": slopes.rival,
        **slopes.beside.get(slopes.rival, UNKNOWN).columns("beside_rival", "beside_rival_"),
        **slopes.plain.columns("plain", "plain_"),
    }


def like_baseline(scores: pd.DataFrame, model: str) -> Mapping[str, float | str]:
    """The baseline, if any, that ranks the pictures as the model does, and how near one comes."""
    correlations = scores[[model, *BASELINES]].corr("spearman", min_periods=_FEWEST_TO_RANK)
    nearest = correlations[model].drop(model).sort_values(ascending=False)
    r = nearest.iloc[0]
    return {"ranks_like": nearest.index[0] if r >= _SAME_RANKING else "", "baseline_r": r}


def _is_mostly_known(rival: pd.DataFrame) -> bool:
    """On the few pictures of a mostly empty column, no slope would survive, whatever it holds."""
    return bool(rival.notna().mean(axis=None) > 0.5)
