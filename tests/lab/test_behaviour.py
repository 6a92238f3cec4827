"""Choices and ratings: reading them, their slopes and intervals, and what gets the credit."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from simulated_choosers import experiment, shows_an_effect, t_test_shows_one
from statsmodels.discrete.conditional_models import ConditionalLogit
from statsmodels.regression.linear_model import OLS
from support import changed

from perceptlab.base.errors import InputError
from perceptlab.config.resolving import resolve
from perceptlab.evidence.crossed import Responses
from perceptlab.lab.preference.behaviour import choices, ratings
from perceptlab.lab.preference.behaviour.choice_table import read_choices
from perceptlab.lab.preference.behaviour.naming import Pictures
from perceptlab.lab.preference.behaviour.rating_table import read_ratings

COLUMNS, NAMES = resolve().cost.columns, ["x/Rose.PNG", "x/lily.jpg", "y/lily.jpg", "iris.png"]


def read(folder, text, reader=read_choices, names=NAMES, **columns):
    (folder / "trials.csv").write_text(text)
    rows, _ = reader(folder / "trials.csv", Pictures(names), changed(COLUMNS, **columns))
    return rows.to_numpy().tolist()


def test_counts_and_single_trials_read_alike(tmp_path):
    counts = "Bee,Image A,Image B,Image C,Chose A,Chose B,Chose C,,\n"
    counts += (
        "1,rose,photos\\y\\lily.jpg,iris,2,0,1,,rainy day\n2,rose,iris,,0,1,\nTotal,,,,2,1,1\n"
    )
    named = "who,left,right,image_c,chosen\n1,rose,y/lily,iris,rose\n1,iris,rose,y/lily,Rose.png\n"
    named += "1,rose,y/lily,iris,iris\n2,iris,rose,,iris\n2,iris,rose,,NA\n2,iris,iris,,iris\n"
    sided = "who,left,right,image_c,chosen\n1,rose,y/lily,iris,Left\n1,iris,rose,y/lily,b\n"
    sided += "1,rose,y/lily,iris,c\n2,iris,rose,,left\n"
    expected = [[0, "1", NAMES[n], y] for n, y in ((3, 1), (0, 2), (2, 0))]
    expected += [[1, "2", NAMES[3], 1], [1, "2", NAMES[0], 0]]
    assert read(tmp_path, counts) == expected
    for text in (named, sided):
        assert read(tmp_path, text, chooser="who", image_a="left", image_b="right") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chose_a,chose_b\nrose,lily,1,1", "could be"),
        ("chose_a,chose_b\ny/rose.png,x/lily,1,1", "not a picture"),
        ("chose_a,chose_b\nrose,x/lily,1.000,1", "whole count"),
        ("chose_a,chose_b,chose_c\nrose,iris,1,1,4", "chose_c has no image_c"),
        ("image_c,chose_a,chose_b\nrose,iris,x/lily,1,1", "no column chosen, nor chose_c"),
        ("chosen,bee,observer\nrose,iris,rose,1,JK", "bee, observer. Set cost.columns.chooser"),
        ("chosen\nrose,iris,", "no rows to use"),
        ("chosen\nrose,iris,x/lily", "not just one of this row's pictures"),
        ("chosen\nx/lily,y/lily,lily", "not just one of this row's pictures"),
    ],
)
def test_bad_choices_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"image_a,image_b,{text}\n")


def test_ratings_are_read_by_rater(tmp_path):
    text = "Participant ID;image;rating\nb;rose;1,5\nb;iris;3\nc;iris;3\n"
    text += "A;iris;7\na;rose;NA\na;x/lily;2\n"
    assert read(tmp_path, text, read_ratings) == [
        [0, "a", "iris.png", 7],
        [0, "a", "x/lily.jpg", 2],
        [1, "b", "iris.png", 3],
        [1, "b", "x/Rose.PNG", 1.5],
    ]


def test_slopes_are_those_of_statsmodels():
    found, x = experiment(0, 3, 4, 10, 0.5, trials=25)
    x = np.c_[x, x**2]
    expected = ConditionalLogit(found.y, x, groups=found.sets).fit(method="newton", disp=0).params
    np.testing.assert_allclose(found.fit(x).slopes, expected, atol=1e-5)
    rated, x = experiment(0, 0, 6, 10, 0.5)
    kept = np.random.default_rng(0).random(len(x)) < 0.7
    rated, x = rated.part(kept), x[kept]
    expected = OLS(rated.y, np.c_[x, np.eye(6)[rated.sets]]).fit().params[0]
    assert rated.slope(x, 0.95).value == pytest.approx(expected)


def test_one_rater_gives_the_textbook_interval():
    rated, x = experiment(0, 0, 1, 12, 0.5)
    expected = OLS(rated.y, np.c_[x, np.ones(12)]).fit().conf_int()[0]
    np.testing.assert_allclose(rated.slope(x, 0.95)[1:], expected)


def test_raters_who_differ_only_in_slope_give_the_t_test_s_interval():
    slopes, x = np.random.default_rng(0).normal(size=8), np.tile(np.arange(10.0), 8)
    who = np.repeat(range(8), 10)
    rated = Responses(who, x, who, slopes[who] * x, chosen=False)
    expected = stats.ttest_1samp(slopes, 0).confidence_interval()
    np.testing.assert_allclose(rated.slope(x[:, None], 0.95)[1:], expected)


@pytest.mark.parametrize("options", [2, 3, 0])
def test_with_no_mean_effect_about_5_percent_of_intervals_miss_zero(options):
    sizes = (8, 40), (40, 10), (8, 80)
    runs = (experiment(n, options, *size, trials=15) for n in range(80) for size in sizes)
    assert 0.01 < np.mean([shows_an_effect(*own) for own in runs]) < 0.09


def test_where_only_choosers_vary_power_is_near_the_t_test_s():
    runs = [experiment(n, 2, 8, 40, 0.45, appeal=0) for n in range(80)]
    ours, theirs = np.mean(
        [(shows_an_effect(*own), t_test_shows_one(*own)) for own in runs], axis=0
    )
    assert ours > max(theirs - 0.1, 0.3)


def study(seed, options, planted, pictures=40):
    """Tables in which ICA goes closely with contrast, and `planted` alone moves the choosers."""
    random = np.random.default_rng(seed)
    measures = pd.DataFrame({"image": [f"p{n:02}" for n in range(pictures)], "condition": ""})
    measures[["contrast", "edge_density"]] = random.uniform(0.05, 0.3, (pictures, 2))
    for model in ("ica", "febam", "pca", "mean"):
        measures[model] = -20 * np.log10(measures["contrast"]) + random.normal(0, 1.5, pictures)
    pull = stats.zscore(measures[planted]) * (-1 if planted == "contrast" else 1)
    responses, _ = experiment(seed, options, 12, pictures, trials=80)
    utility = pull[responses.pictures] + random.normal(0, 0.15, pictures)[responses.pictures]
    utility += random.gumbel(size=len(utility))
    if options:
        utility = utility.reshape(-1, options)
        utility = (utility == utility.max(axis=1, keepdims=True)).ravel() * 1
    trials = {"set": responses.sets, "chooser": responses.choosers.astype(str), "y": utility}
    return pd.DataFrame(trials).assign(
        image=measures["image"].to_numpy()[responses.pictures]
    ), measures


def verdicts(tables):
    return tables["claims"].set_index("name")["verdict"]


@pytest.mark.parametrize(("options", "kind"), [(3, choices), (0, ratings)])
def test_an_effect_of_contrast_is_not_credited_to_ica_and_one_of_ica_is(options, kind):
    name = kind.__name__.rpartition(".")[2]
    found = [kind.analyse(*study(seed, options, "contrast"), 0.95, 0, "") for seed in range(8)]
    assert {verdicts(own)[f"{name}_ica"] for own in found} == {"holds"}
    assert [verdicts(own)[f"{name}_ica_beyond"] for own in found].count("holds") <= 1
    tables = kind.analyse(*study(0, options, "ica"), 0.95, 0, "")
    assert verdicts(tables)[f"{name}_ica_beyond"] == "holds"
    row = tables["beyond"].iloc[0]
    assert row["simple"] < row["together"] < row["ceiling"] + 0.05 < 1.05


def test_two_pictures_settle_nothing_however_many_choose():
    measures = study(0, 2, "ica", pictures=2)[1]
    trials = pd.DataFrame({"set": np.repeat(range(40), 2), "y": [15, 5, 14, 6] * 20})
    trials = trials.assign(chooser=trials["set"], image=list(measures["image"]) * 40)
    assert set(verdicts(choices.analyse(trials, measures, 0.95, 0, ""))) == {"inconclusive"}


def test_copies_of_a_picture_are_no_more_evidence():
    trials, measures = study(0, 0, "febam", pictures=8)
    again = measures.assign(image=measures["image"] + " again")
    renamed = trials.assign(
        image=trials["image"].where(trials["set"] < 400, trials["image"] + " again")
    )
    once, twice = (
        ratings.analyse(*own, 0.95, 0, "")["prediction"]
        for own in ((trials, measures), (renamed, pd.concat([measures, again])))
    )
    pd.testing.assert_frame_equal(once, twice)


def test_one_large_array_with_a_clear_favourite_has_a_slope():
    x, same = np.r_[np.arange(7.0), 32], np.zeros(8)
    found = Responses(same, x, same, np.r_[[5] * 7, 150], chosen=True).fit(x[:, None])
    assert (found.settled, found.expected @ x) == (True, pytest.approx(5 * 21 + 150 * 32))


def test_r_and_the_ceiling_are_the_usual_ones():
    trials, measures = study(1, 0, "febam")
    tables = ratings.analyse(trials, measures, 0.95, 0, "")
    wide = trials.pivot(index="image", columns="chooser", values="y")
    r = tables["prediction"].set_index("model").loc["ica", "r"]
    assert r == pytest.approx(np.corrcoef(wide.mean(axis=1), measures["ica"])[0, 1])
    alpha = 12 / 11 * (1 - wide.var().sum() / wide.sum(axis=1).var())
    assert tables["beyond"]["ceiling"][0] == pytest.approx(alpha, abs=0.02)


def test_a_picture_that_was_set_aside_takes_its_trials_along():
    trials, measures = study(0, 2, "ica", pictures=4)
    found = choices.analyse(trials, measures[1:], 0.95, 0, "")["prediction"]
    assert set(found["choices"]) == {12 * 80 - (trials["image"] == "p00").sum()}


@pytest.mark.parametrize(("for_a", "for_b"), [(1, 0), (3, 2)])
def test_a_few_pairs_that_agree_are_not_certain(for_a, for_b):
    measures = study(0, 2, "ica", pictures=6)[1].assign(ica=[21, 20] * 3)
    trials = measures[["image"]].assign(set=[0, 0, 1, 1, 2, 2], chooser="", y=[for_a, for_b] * 3)
    found = choices.analyse(trials, measures, 0.95, 0, "")["claims"].iloc[0]
    exact = stats.binomtest(3 * for_a, 3 * (for_a + for_b)).proportion_ci()
    assert (found["low"], found["high"], found["verdict"]) == (
        pytest.approx(exact.low),
        pytest.approx(exact.high),
        "inconclusive",
    )
