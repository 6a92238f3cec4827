"""The fit to participants, against statsmodels, scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.preprocessing import PolynomialFeatures
from statsmodels.formula.api import ols

from perceptlab.lab.recognition.fit import faces
from perceptlab.lab.recognition.fit.analysis import analyse

CATEGORIES = ["cars", "leaves"]
BASELINE = "cfmt * experience + I(cfmt ** 2) + I(experience ** 2)"
PARTICIPANTS = 60
CONFIDENCE = 0.9


@pytest.fixture(scope="module")
def scores():
    """CFMT and experience drive both scores. Only on leaves does the network know any more."""
    random = np.random.default_rng(0)
    cfmt = random.normal(size=PARTICIPANTS)
    tables = []
    for category in CATEGORIES:
        experience = random.normal(size=PARTICIPANTS)
        network = cfmt + experience + random.normal(size=PARTICIPANTS)
        vet = cfmt + 2 * experience + random.normal(size=PARTICIPANTS)
        if category == "leaves":
            vet += network
        columns = {
            "subject": range(PARTICIPANTS),
            "category": category,
            "group": 1,
            "cfmt": cfmt,
            "experience": experience,
            "vet": vet,
            "object_accuracy": network,
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


@pytest.fixture(scope="module")
def tables(scores):
    return fit_of(scores)


def fit_of(scores):
    """From a row for each person and category, whose `vet` may be missing."""
    networks = scores.drop(columns="vet").sample(frac=1, random_state=0)
    participants = scores.drop(columns="object_accuracy").dropna()
    return analyse(participants, networks, CONFIDENCE, data="")


def rows_of(table, category):
    return table[table["category"] == category]


def pearson_r(x, y):
    result = stats.pearsonr(x, y)
    interval = result.confidence_interval(CONFIDENCE)
    return [result.statistic, interval.low, interval.high]


def partial_r(scores):
    """From the network's t in the full regression, with Fisher's interval for five covariates."""
    fit = ols(f"vet ~ object_accuracy + {BASELINE}", scores).fit()
    t = fit.tvalues["object_accuracy"]
    r = t / np.sqrt(t**2 + fit.df_resid)
    low, high = stats.norm.interval(CONFIDENCE, np.arctanh(r), 1 / np.sqrt(len(scores) - 3 - 5))
    return [r, np.tanh(low), np.tanh(high)]


def left_out_predictions(scores):
    covariates = PolynomialFeatures(2).fit_transform(scores[["cfmt", "experience"]])
    return cross_val_predict(LinearRegression(), covariates, scores["vet"], cv=LeaveOneOut())


@pytest.mark.parametrize("category", CATEGORIES)
def test_the_partial_r_holds_cfmt_and_experience_constant(scores, tables, category):
    expected = partial_r(rows_of(scores, category))

    fit = rows_of(tables["fit"], category).set_index("predictor")
    row = fit.loc["model_beyond_regression"]
    assert list(row[["r", "r_low", "r_high"]]) == pytest.approx(expected)

    claim = tables["claims"].set_index("name").loc[f"fit_{category}"]
    assert list(claim[["measured", "low", "high"]]) == pytest.approx(expected)


@pytest.mark.parametrize("category", CATEGORIES)
def test_the_regression_predicts_from_cfmt_and_experience(scores, tables, category):
    scores = rows_of(scores, category)
    regression = left_out_predictions(scores)

    predictions = rows_of(tables["predictions"], category)
    np.testing.assert_allclose(predictions["regression"], regression)
    np.testing.assert_array_equal(predictions["network"], scores["object_accuracy"])

    fit = rows_of(tables["fit"], category).set_index("predictor")
    predictors = {
        "model": scores["object_accuracy"],
        "cfmt": scores["cfmt"],
        "regression": regression,
    }
    for name, values in predictors.items():
        expected = pearson_r(values, scores["vet"])
        assert list(fit.loc[name, ["r", "r_low", "r_high"]]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("category", "verdict", "words"),
    [
        ("cars", "inconclusive", "adds nothing that these people can show"),
        ("leaves", "holds", "adds something"),
    ],
)
def test_the_note_says_what_the_network_adds(scores, tables, category, verdict, words):
    scores = rows_of(scores, category)
    vet = scores["vet"]
    with_network = pearson_r(scores["object_accuracy"], vet)[0]
    with_cfmt = pearson_r(scores["cfmt"], vet)[0]
    with_regression = pearson_r(left_out_predictions(scores), vet)[0]
    r, low, high = partial_r(scores)

    claim = tables["claims"].set_index("name").loc[f"fit_{category}"]
    assert claim["verdict"] == verdict
    assert claim["note"] == (
        f"People's object scores correlate {with_network:.2f} with their networks', "
        f"{with_cfmt:.2f} with CFMT alone, and {with_regression:.2f} with a regression on CFMT, "
        "experience, their product and their squares. "
        f"To that regression the model {words}: its partial r is {r:.2f} "
        f"({low:.2f} to {high:.2f})."
    )


def people_and_networks(random, count, category="cars"):
    """Networks whose scores multiply CFMT and experience, and level off with experience."""
    cfmt = random.uniform(0.4, 1, count)
    experience = random.uniform(1, 9, count)
    accuracy = cfmt * (1 - np.exp(-experience / 3)) + random.normal(0, 0.03, count)
    columns = {"cfmt": cfmt, "experience": experience, "object_accuracy": accuracy}
    return pd.DataFrame({"subject": range(count), "category": category, **columns})


@pytest.mark.parametrize(
    "rule",
    ["cfmt * experience / 10", "0.7 - (experience - 9) ** 2 / 120"],
    ids=["product", "curve"],
)
def test_people_from_a_plain_regression_seldom_pass(rule):
    random = np.random.default_rng(0)
    verdicts = []
    for _ in range(40):
        scores = people_and_networks(random, 256)
        scores["vet"] = scores.eval(rule) + random.normal(0, 0.04, len(scores))
        verdicts.append(fit_of(scores)["claims"]["verdict"][0])
    assert verdicts.count("holds") <= 4


def test_the_headline_leaves_out_the_categories_that_a_person_did_not_take():
    random = np.random.default_rng(0)
    cars = people_and_networks(random, 30).eval("vet = object_accuracy")
    leaves = cars.assign(category="leaves", object_accuracy=random.random(30), vet=np.nan)
    overall = rows_of(fit_of(pd.concat([cars, leaves]))["predictions"], "all categories")
    np.testing.assert_allclose(overall["network"], cars["object_accuracy"])


def test_taking_only_the_easy_category_is_no_agreement():
    random = np.random.default_rng(0)
    categories = []
    for parity, (category, ease) in enumerate({"cars": 0.2, "leaves": 0.8}.items()):
        scores = people_and_networks(random, 200, category)
        scores[["object_accuracy", "vet"]] = random.normal(ease, 0.03, (200, 2))
        scores.loc[scores["subject"] % 2 == parity, "vet"] = np.nan
        categories.append(scores)
    assert abs(fit_of(pd.concat(categories))["fit"]["r"][0]) < 0.2


def test_one_overall_score_is_set_against_the_mean_over_all_categories():
    random = np.random.default_rng(0)
    cars = people_and_networks(random, 30)
    leaves = cars.assign(category="leaves", object_accuracy=0.5)
    participants = cars.assign(category="all categories", vet=random.random(30))
    tables = analyse(participants, pd.concat([cars, leaves]), CONFIDENCE, data="")
    np.testing.assert_allclose(tables["predictions"]["network"], cars["object_accuracy"] / 2 + 0.25)


def test_without_experience_the_baseline_is_cfmt_alone(scores):
    cars = rows_of(scores, "cars").assign(experience=5)
    claim = fit_of(cars)["claims"].set_index("name").loc["fit_cars"]
    fit = ols("vet ~ object_accuracy + cfmt + I(cfmt ** 2)", cars).fit()
    t = fit.tvalues["object_accuracy"]
    assert claim["measured"] == pytest.approx(t / np.sqrt(t**2 + fit.df_resid))
    assert "experience" not in claim["claim"] + claim["note"]


def test_the_networks_scores_are_set_against_the_cfmt():
    subjects = people_and_networks(np.random.default_rng(0), 40)
    subjects["face_accuracy"] = 0.8 + subjects["cfmt"] ** 2 / 10
    table = faces.analyse(subjects, CONFIDENCE)["by_cfmt"].set_index("score")
    expected = pearson_r(subjects["cfmt"], subjects["face_accuracy"])
    assert list(table.loc["faces", ["r", "r_low", "r_high"]]) == pytest.approx(expected)
    lowest = subjects.nsmallest(10, "cfmt")["object_accuracy"].mean()
    assert table.loc["objects", "at_lowest"] == pytest.approx(lowest)
    assert table.loc["objects_less_faces", "r_low"] > 0
