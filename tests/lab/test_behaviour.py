"""The analyses of choices and ratings: their verdicts, and what gets the credit."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from simulated_choosers import RATINGS, experiment

from perceptlab.lab.preference.behaviour import choices, explanation, ratings

CHOOSERS = 12
TRIALS_EACH = 80


def simulate_study(seed, options, planted, pictures=40):
    """Trials and measures. ICA goes closely with contrast, and `planted` alone moves choosers."""
    random = np.random.default_rng(seed)
    measures = pd.DataFrame({"image": [f"p{n:02}" for n in range(pictures)], "condition": ""})
    measures[["contrast", "edge_density"]] = random.uniform(0.05, 0.3, (pictures, 2))
    for model in ("ica", "febam", "pca", "mean"):
        measures[model] = -20 * np.log10(measures["contrast"]) + random.normal(0, 1.5, pictures)

    direction = -1 if planted == "contrast" else 1
    appeal = direction * stats.zscore(measures[planted]) + random.normal(0, 0.15, pictures)
    design = experiment(seed, options, CHOOSERS, pictures, trials=TRIALS_EACH).responses
    utility = appeal[design.pictures] + random.gumbel(size=len(design.pictures))
    if options == RATINGS:
        y = utility
    else:
        by_set = utility.reshape(-1, options)
        y = (by_set == by_set.max(axis=1, keepdims=True)).ravel().astype(int)
    trials = pd.DataFrame({"set": design.sets, "chooser": design.choosers.astype(str), "y": y})
    trials["image"] = measures["image"].to_numpy()[design.pictures]
    return trials, measures


def analyse(analysis, trials, measures):
    kind = "choices" if analysis is choices else "ratings"
    words = {} if analysis is choices else {"response": kind}
    tables = analysis.analyse(trials, measures, confidence=0.95, data="", **words)
    return tables | explanation.analyse(trials, measures, tables["claims"], kind, kind, 0.95, 0, "")


def verdicts(tables):
    return tables["claims"].set_index("name")["verdict"]


CHOICES_AND_RATINGS = pytest.mark.parametrize(
    ("kind", "analysis", "options"), [("choices", choices, 3), ("ratings", ratings, RATINGS)]
)


@CHOICES_AND_RATINGS
def test_an_effect_of_contrast_is_not_credited_to_ica(kind, analysis, options):
    plain_verdicts = []
    beyond_verdicts = []
    for seed in range(8):
        trials, measures = simulate_study(seed, options, "contrast")
        by_name = verdicts(analyse(analysis, trials, measures))
        plain_verdicts.append(by_name[f"{kind}_ica"])
        beyond_verdicts.append(by_name[f"{kind}_ica_beyond"])
    assert set(plain_verdicts) == {"holds"}
    assert beyond_verdicts.count("holds") <= 1


@CHOICES_AND_RATINGS
def test_an_effect_of_ica_is_credited_to_it(kind, analysis, options):
    trials, measures = simulate_study(0, options, "ica")
    tables = analyse(analysis, trials, measures)
    assert verdicts(tables)[f"{kind}_ica_beyond"] == "holds"
    ica = tables["beyond"].iloc[0]
    assert ica["simple"] < ica["together"] < ica["ceiling"] + 0.05 < 1.05


def test_two_pictures_settle_nothing_however_many_choose():
    _, measures = simulate_study(0, 2, "ica", pictures=2)
    trials = pd.DataFrame({"set": np.repeat(range(40), 2), "y": [15, 5, 14, 6] * 20})
    trials = trials.assign(chooser=trials["set"], image=list(measures["image"]) * 40)
    assert set(verdicts(analyse(choices, trials, measures))) == {"inconclusive"}


def test_copies_of_a_picture_are_no_more_evidence():
    trials, measures = simulate_study(0, RATINGS, "febam", pictures=8)
    copies = measures.assign(image=measures["image"] + " again")
    trials_with_copies = trials.copy()
    trials_with_copies.loc[trials["set"] >= CHOOSERS // 2, "image"] += " again"
    once = analyse(ratings, trials, measures)
    twice = analyse(ratings, trials_with_copies, pd.concat([measures, copies]))
    pd.testing.assert_frame_equal(once["prediction"], twice["prediction"])


def test_r_and_the_ceiling_are_the_usual_ones():
    trials, measures = simulate_study(1, RATINGS, "febam")
    tables = analyse(ratings, trials, measures)
    wide = trials.pivot(index="image", columns="chooser", values="y")
    r = tables["prediction"].set_index("model").loc["ica", "r"]
    assert r == pytest.approx(np.corrcoef(wide.mean(axis=1), measures["ica"])[0, 1])
    cronbach_alpha = CHOOSERS / (CHOOSERS - 1) * (1 - wide.var().sum() / wide.sum(axis=1).var())
    assert tables["beyond"]["ceiling"][0] == pytest.approx(cronbach_alpha, abs=0.02)


def test_a_picture_that_was_set_aside_takes_its_trials_along():
    trials, measures = simulate_study(0, 2, "ica", pictures=4)
    prediction = analyse(choices, trials, measures[1:])["prediction"]
    lost = (trials["image"] == "p00").sum()
    assert set(prediction["choices"]) == {CHOOSERS * TRIALS_EACH - lost}


@pytest.mark.parametrize(("for_a", "for_b"), [(1, 0), (3, 2)])
def test_a_few_pairs_that_agree_are_not_certain(for_a, for_b):
    _, measures = simulate_study(0, 2, "ica", pictures=6)
    measures["ica"] = [21, 20] * 3
    trials = measures[["image"]].assign(set=[0, 0, 1, 1, 2, 2], chooser="", y=[for_a, for_b] * 3)
    claim = analyse(choices, trials, measures)["claims"].iloc[0]
    exact = stats.binomtest(3 * for_a, 3 * (for_a + for_b)).proportion_ci()
    assert claim["low"] == pytest.approx(exact.low)
    assert claim["high"] == pytest.approx(exact.high)
    assert claim["verdict"] == "inconclusive"
