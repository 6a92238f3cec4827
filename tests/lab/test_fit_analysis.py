"""The fit to participants, against statsmodels, scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from statsmodels.formula.api import ols

from perceptlab.lab.recognition.fit.analysis import analyse

CATEGORIES = ["all categories", "cars", "leaves"]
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
    networks = scores[["subject", "category", "object_accuracy"]].sample(frac=1, random_state=0)
    is_overall = networks["category"] == "all categories"
    return analyse(
        participants=scores.drop(columns="object_accuracy"),
        subjects=networks[is_overall].drop(columns="category"),
        category_scores=networks[~is_overall],
        confidence=CONFIDENCE,
        data="",
    )


def rows_of(table, category):
    return table[table["category"] == category]


def pearson_r(x, y):
    result = stats.pearsonr(x, y)
    interval = result.confidence_interval(CONFIDENCE)
    return [result.statistic, interval.low, interval.high]


def partial_r(scores):
    """From the network's t in the full regression, with Fisher's interval for two covariates."""
    fit = ols("vet ~ object_accuracy + cfmt + experience", scores).fit()
    t = fit.tvalues["object_accuracy"]
    r = t / np.sqrt(t**2 + fit.df_resid)
    low, high = stats.norm.interval(CONFIDENCE, np.arctanh(r), 1 / np.sqrt(len(scores) - 3 - 2))
    return [r, np.tanh(low), np.tanh(high)]


def left_out_predictions(scores):
    covariates = scores[["cfmt", "experience"]].to_numpy()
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
        f"{with_cfmt:.2f} with CFMT alone, and {with_regression:.2f} with a regression on CFMT "
        f"and experience. To that regression the model {words}: its partial r is {r:.2f} "
        f"({low:.2f} to {high:.2f})."
    )
