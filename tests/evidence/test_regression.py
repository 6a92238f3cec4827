import numpy as np
import pytest
from scipy import stats

from perceptlab.evidence.regression import interaction, regression


def test_regression_matches_scipy():
    objects, noise = np.random.default_rng(0).normal(size=(2, 30))
    faces = noise - objects
    row = regression(objects, faces, 0.9)

    pearson = stats.pearsonr(objects, faces)
    low, high = pearson.confidence_interval(0.9)
    expected = {
        "r": pearson.statistic,
        "r_low": low,
        "r_high": high,
        "r2_low": high**2,  # r is negative, so the ends change places.
        "r2_high": low**2,
        "slope": stats.linregress(objects, faces).slope,
    }
    for column, value in expected.items():
        np.testing.assert_allclose(row[column], value, err_msg=column)


@pytest.mark.parametrize(
    ("faces", "reason"),
    [([], "fewer than"), ([1, 2, 4], "fewer than"), ([0.3] * 3 + [0.1 + 0.2] * 3, "constant")],
)
def test_a_group_without_a_correlation_gives_a_reason(faces, reason):
    objects = np.arange(len(faces), dtype=float)
    row = regression(objects, np.array(faces, float), 0.95)
    assert np.isnan(row["r2"])
    assert reason in row["reason"]


def test_the_interaction_matches_plain_least_squares():
    subjects = 50
    scores = np.random.default_rng(0).normal(size=(3, subjects))
    objects, faces, experience = stats.zscore(scores, axis=1)
    design = np.c_[np.ones(subjects), faces, experience, faces * experience]

    def product_term(kept):
        coefficients = np.linalg.lstsq(design[kept], objects[kept])[0]
        return coefficients[3]

    term = product_term(np.ones(subjects, bool))
    # HC3 is the sum of squared leave-one-out changes.
    changes = [product_term(kept) - term for kept in ~np.eye(subjects, dtype=bool)]
    half_width = stats.t.ppf(0.975, subjects - 4) * np.linalg.norm(changes)
    np.testing.assert_allclose(
        interaction(objects, faces, experience, 0.95), [term, term - half_width, term + half_width]
    )
