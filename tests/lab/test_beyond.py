"""The rule for a model's claim beyond its rivals."""

import numpy as np
import pytest
from simulated_raters import false_rate, holds, made_up_measures, power, rate

from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.lab.preference.behaviour import beyond, families
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import predictors

ABOVE = Estimate(1, 0.5, 1.5)
AROUND = Estimate(0.1, -0.4, 0.6)
BELOW = Estimate(-1, -1.5, -0.5)


@pytest.mark.parametrize(
    ("plain", "symmetry", "condition", "beside_all", "verdict", "words"),
    [
        (ABOVE, ABOVE, ABOVE, ABOVE, "holds", ""),
        (ABOVE, ABOVE, ABOVE, BELOW, "inconclusive", "several might"),
        (ABOVE, ABOVE, ABOVE, UNKNOWN, "inconclusive", "too few pictures"),
        (ABOVE, BELOW, ABOVE, ABOVE, "inconclusive", "does not survive symmetry"),
        (ABOVE, UNKNOWN, AROUND, ABOVE, "inconclusive", "does not survive symmetry"),
        (ABOVE, ABOVE, AROUND, ABOVE, "inconclusive", "cannot be told from condition"),
        (AROUND, ABOVE, ABOVE, ABOVE, "inconclusive", ""),
        (BELOW, ABOVE, ABOVE, ABOVE, "fails", ""),
    ],
)
def test_the_rule(plain, symmetry, condition, beside_all, verdict, words):
    slopes = beyond.Slopes(plain, {"symmetry": symmetry, "condition": condition}, beside_all)
    judgement = beyond.judge(slopes, "ica")
    assert judgement.verdict == verdict
    assert words in judgement.reason


def test_it_holds_for_a_taste_for_ica_and_for_no_other():
    measures = made_up_measures(0)
    assert power(measures, 5) == 1
    assert false_rate(measures, 1, 10) + false_rate(measures, 2, 10) <= 0.1


@pytest.mark.parametrize("rival", ["symmetry", "age", "condition"])
def test_the_rival_that_is_liked_is_named(rival):
    measures = made_up_measures(0)
    random = np.random.default_rng(1)
    liked = (measures["ica"] + random.normal(0, 3, 60) > measures["ica"].median()).astype(float)
    measures[rival] = liked.astype(str) if rival == "condition" else liked
    trials = Trials(rate(measures, liked, 0.95, random), predictors(measures), are_choices=False)
    slopes = beyond.fit_slopes(trials, measures, "ica", 0.95)
    assert slopes.plain.low > 0 or slopes.rests_on_conditions
    assert slopes.rival == rival
    assert beyond.judge(slopes, "ica").verdict == "inconclusive"


def test_a_network_and_the_model_itself_are_no_rivals():
    measures = made_up_measures(0)
    for name in ("sparsity_01", "ica_variance_rebuilt", "colour_chroma", "sparsity_of_petals"):
        measures[name] = range(60)
    left_out = set(predictors(measures)) - set(families.rivals(measures, "ica"))
    assert left_out == {"ica", "ica_variance_rebuilt", "sparsity_01"}


def test_a_model_that_ranks_as_a_baseline_does_is_named():
    scores = predictors(made_up_measures(0))
    scores["febam"] = scores["mean"] ** 2
    assert beyond.like_baseline(scores, "febam")["ranks_like"] == "mean"
    assert beyond.like_baseline(scores, "ica")["ranks_like"] == ""


def test_a_column_that_most_pictures_lack_is_no_rival():
    measures = made_up_measures(0).assign(diameter=np.nan)
    measures.loc[:1, "diameter"] = [3, 4]
    ratings = rate(measures, measures["ica"], 0.95, np.random.default_rng(1))
    assert holds(ratings, measures, "ica")
