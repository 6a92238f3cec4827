"""R² on held-out pictures: what gets the credit, and that nothing does by luck or by a leak."""

import numpy as np
import pandas as pd
import pytest
from simulated_raters import made_up_measures, rate

from perceptlab.lab.preference.behaviour.predictors import Predictions, start_errors
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import predictors


def predict(trials, measures, embedding=None, errors=None, are_choices=False):
    usable = Trials(trials, predictors(measures), are_choices).usable()
    return Predictions(usable, measures, embedding, errors, seed=0)


def by_family(*arguments, **keywords):
    return predict(*arguments, **keywords).by_family(0.95).set_index("predictors")


def noise_embedding(measures, width):
    values = np.random.default_rng(1).normal(size=(len(measures), width))
    return pd.DataFrame(values).assign(image=measures["image"])


def errors_over(starts, measures):
    rows = measures[["image"]].merge(pd.DataFrame({"model": ["ica", "febam"]}), how="cross")
    return start_errors(rows.assign(sd=3.0, starts=starts))


def test_r2_is_the_planted_one_and_a_wide_family_does_not_swamp_it():
    measures = made_up_measures(0, 120)
    ratings = rate(measures, measures["symmetry"], 0.8, np.random.default_rng(1))
    means = ratings.groupby("image")["y"].mean()
    planted = np.corrcoef(means, measures["symmetry"])[0, 1] ** 2
    table = by_family(ratings, measures, noise_embedding(measures, 512))
    assert planted - 0.1 < table.loc["all", "alone"] < planted + 0.02
    assert list(table.index[table["gain_low"] > 0]) == ["all", "measures"]
    assert table.loc["embedding", "alone"] < 0.05


def test_an_inverted_u_is_found_and_named():
    measures = made_up_measures(0).assign(petals=np.arange(60))
    ratings = rate(measures, -((measures["petals"] - 30) ** 2), 0.9, np.random.default_rng(1))
    predictions = predict(ratings, measures)
    best = predictions.by_measure(0.95).iloc[0]
    assert list(best[["measure", "predictors", "shape"]]) == ["petals", "manifest", "peaks"]
    assert predictions.by_family(0.95).set_index("predictors").loc["manifest", "gain_low"] > 0.3


def test_shuffled_responses_give_no_gain():
    measures = made_up_measures(0, 40)
    gains = []
    for seed in range(15):
        random = np.random.default_rng(seed)
        ratings = rate(measures, random.permutation(measures["ica"]), 0.9, random)
        gains.append(by_family(ratings, measures)["gain_low"] > 0)
    assert pd.concat(gains, axis=1).sum(axis=1).max() <= 1


def test_copies_do_not_predict_each_other():
    measures = made_up_measures(0, 40)
    random = np.random.default_rng(1)
    ratings = rate(measures, random.normal(size=40), 0.9, random)
    embedding = noise_embedding(measures, 64)

    def twice(table):
        return pd.concat([table, table.assign(image=table["image"] + " again")], ignore_index=True)

    table = by_family(twice(ratings), twice(measures), twice(embedding))
    assert table.loc["all", "pictures"] == 40
    assert table.loc["embedding", "alone"] < 0.1


def test_a_fixed_pair_is_held_out_whole():
    """Its two pictures' leads are one number, which many features could learn by heart."""
    measures = made_up_measures(0, 80)
    wins = np.random.default_rng(1).integers(0, 21, 40)
    trials = measures[["image"]].assign(set=np.arange(80) // 2, chooser="")
    trials["y"] = np.c_[wins, 20 - wins].ravel()
    table = by_family(trials, measures, noise_embedding(measures, 128), are_choices=True)
    assert table.loc["embedding", "alone"] < 0.1


def test_few_starts_widen_the_interval_and_one_has_none():
    measures = made_up_measures(0)
    ratings = rate(measures, measures["ica"], 0.9, np.random.default_rng(1))
    many, few, one = (
        by_family(ratings, measures, errors=errors_over(starts, measures)).loc["ica"]
        for starts in (10_000, 2, 1)
    )
    assert many["gain"] == few["gain"] == one["gain"]
    assert few["gain_low"] < many["gain_low"] - 0.002
    assert np.isnan(one["gain_low"])
    assert "cost.starts" in one["reason"]


@pytest.mark.parametrize("pictures", [2, 9])
def test_too_few_pictures_get_a_reason(pictures):
    measures = made_up_measures(0, pictures)
    ratings = rate(measures, measures["ica"], 0.9, np.random.default_rng(1))
    table = by_family(ratings, measures)
    assert table["alone"].isna().all()
    assert table["reason"].str.contains("10 or more").all()
