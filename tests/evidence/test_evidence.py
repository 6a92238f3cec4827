import numpy as np
import pandas as pd
import pytest
from scipy import stats

from perceptlab.evidence import correlation, estimates
from perceptlab.evidence.claims import POSITIVE, matters, near
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.evidence.regression import interaction, regression
from perceptlab.models.cost.models import BASELINES, MODELS
from perceptlab.papers.cost import analysis as patterns
from perceptlab.papers.cost import bees, designs
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.population import finite
from perceptlab.papers.expertise.power import analysis as power
from perceptlab.papers.expertise.representation.class_distances import spread
from perceptlab.papers.robustness import analysis as robustness

EDGES = [-1.5, -0.5, 0.5, 1.5, 2]


def test_regression_matches_scipy():
    x, noise = np.random.default_rng(0).normal(size=(2, 30))
    row, peer = regression(x, noise - x, 0.9), stats.pearsonr(x, noise - x)
    low, high = peer.confidence_interval(0.9)
    expected = [peer.statistic, low, high, high**2, low**2, stats.linregress(x, noise - x).slope]
    np.testing.assert_allclose(
        [row[k] for k in ("r", "r_low", "r_high", "r2_low", "r2_high", "slope")], expected
    )
    assert correlation.squared(Estimate(0.1, -0.5, 0.4)) == pytest.approx((0.01, 0, 0.25))


@pytest.mark.parametrize(
    ("y", "reason"),
    [([], "fewer than"), ([1, 2, 4], "fewer than"), ([0.3] * 3 + [0.1 + 0.2] * 3, "constant")],
)
def test_a_group_without_a_correlation_gives_a_reason(y, reason):
    row = regression(np.arange(len(y), dtype=float), np.array(y, float), 0.95)
    assert np.isnan(row["r2"])
    assert reason in row["reason"]


def test_contrast_matches_welch():
    random = np.random.default_rng(0)
    a, b = random.normal(0, 1, 9), random.normal(1, 3, 14)
    expected = stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    np.testing.assert_allclose(estimates.contrast([a, b], [1, -1], 0.95)[1:], expected)


def test_the_trend_and_interaction_match_plain_least_squares():
    random = np.random.default_rng(0)
    (x, y), group = random.normal(size=(2, 75)), np.repeat([0, 1, 3], [10, 40, 25])

    def slope(kept):
        rs = [np.corrcoef(x[kept & (group == k)], y[kept & (group == k)])[0, 1] for k in (0, 1, 3)]
        return np.polyfit([0, 1, 3], rs, 1, w=np.sqrt([10, 40, 25]))[0]

    without_each = np.array([slope(kept) for kept in ~np.eye(75, dtype=bool)])
    without_each -= pd.Series(without_each).groupby(group).transform("mean").to_numpy()
    expected = estimates.jackknife(slope(np.ones(75, bool)), without_each, 0.95)
    np.testing.assert_allclose(
        np.ravel(correlation.trend(x[None], y[None], group[None], 4, 0.95)[1]), expected, atol=1e-9
    )

    y, a, b = stats.zscore(random.normal(size=(3, 50)), axis=1)
    design = np.c_[np.ones(50), a, b, a * b]
    whole = np.linalg.lstsq(design, y)[0][3]
    # HC3 is the sum of squared leave-one-out changes.
    moves = [
        np.linalg.lstsq(np.delete(design, i, 0), np.delete(y, i))[0][3] - whole for i in range(50)
    ]
    reach = stats.t.ppf(0.975, 46) * np.linalg.norm(moves)
    np.testing.assert_allclose(interaction(y, a, b, 0.95), [whole, whole - reach, whole + reach])


@pytest.mark.parametrize(
    ("rule", "interval", "verdict"),
    [
        (POSITIVE, (0.1, 0.3), "holds"),
        (POSITIVE, (-0.1, 0.3), "inconclusive"),
        (POSITIVE, (0, 0), "fails"),
        (POSITIVE, UNKNOWN[1:], "inconclusive"),
        (matters(0.5, "dB"), (0.1, 0.6), "holds"),
        (matters(0.5, "dB"), (0.1, 0.4), "fails"),
        (matters(0.5, "dB"), (-0.1, 0.6), "inconclusive"),
        (near(0.5, 0.15), (0.4, 0.6), "holds"),
        (near(0.5, 0.15), (0.1, 0.9), "inconclusive"),
        (near(0.5, 0.15), (0.1, 0.3), "fails"),
    ],
)
def test_verdict_rules(rule, interval, verdict):
    assert rule.verdict(Estimate(np.mean(interval), *interval)) == verdict


def cohort(random, n, effect, ceiling=False):
    """Scores whose correlation is 0.4, plus `effect` for each SD of experience."""
    experience, faces, noise = random.normal(size=(3, n))
    r = (0.4 + effect * experience).clip(-0.95, 0.95)
    objects = r * faces + np.sqrt(1 - r**2) * noise
    return objects, np.minimum(faces, 0).round(1) if ceiling else faces, experience


def verdicts(tables):
    return tables["claims"].set_index("name")["verdict"]


@pytest.mark.parametrize("ceiling", [False, True])
def test_with_no_effect_about_5_percent_of_intervals_miss_zero(ceiling):
    random = np.random.default_rng(0)
    objects, faces, experience = np.array(
        [cohort(random, 256, 0, ceiling) for _ in range(1000)]
    ).swapaxes(0, 1)
    group = groups.group_numbers(experience, EDGES) - 1
    for found in (
        correlation.trend(objects, faces, group, 6, 0.95)[1],
        finite.interaction(objects, faces, experience, 0.95),
    ):
        assert 0.025 < ((found.low > 0) | (found.high < 0)).mean() < 0.07


def test_the_interval_of_r_covers_at_its_stated_rate():
    random = np.random.default_rng(0)
    found = (correlation.correlation(*cohort(random, 15, 0)[:2], 0.95) for _ in range(3000))
    assert np.mean([r.low < 0.4 < r.high for r in found]) == pytest.approx(0.95, abs=0.015)


def test_the_size_for_a_power_is_interpolated():
    assert power.size_for(np.array([100, 400]), np.array([0.7, 0.9]), 0.8) == 200
    assert np.isnan(power.size_for(np.array([100, 400]), np.array([0.1, 0.2]), 0.8))


def test_distances():
    square = np.array([[0, 1], [0, -1], [6, 9], [6, 7.0]])
    assert spread(square, np.array([0, 0, 1, 1])) == {"between": 10, "within": 1}


def pattern_table(effects):
    """PSNR that follows the bees by `effects[model]` dB, and twice that for fine patterns."""
    liked = {"radial": 1, "leafy": 1, "1axis": 1, "4axis": 2}
    noise, rows = np.tile([-0.1, 0.1], 5), []
    for model, effect in effects.items():
        for condition in (c for name in designs.FACTORS for c in designs.conditions(name)):
            mean = (
                effect
                * sum(liked.get(level, 0) for level in condition.split("_"))
                * (1 + ("high" in condition))
            )
            rows += [
                {"model": model, "image": f"generated_{condition}_{n}", "psnr": mean + e}
                for n, e in enumerate(noise)
            ]
    return pd.DataFrame(rows).assign(capped=False, converged=True, variance_rebuilt=1)


def with_bees(*effects, capped=False):
    """The tables for ICA's planted effect under each reading in turn."""
    scores = [
        pattern_table({"ica": own, "febam": -1, "pca": 0, "mean": 1}).assign(capped=capped)
        for own in effects
    ]
    readings = ["as configured", "most_non_gaussian", "features_only", "mean_patch"]
    named = pd.concat(own.assign(reading=n) for own, n in zip(scores, readings, strict=False))
    return bees.analyse(named, 0.95, 0.5, 200, True, 0, "made up")


@pytest.mark.parametrize(
    ("effect", "verdict", "fit"), [(1, "holds", 1), (-1, "fails", 1 / 9), (0.05, "fails", 1 / 9)]
)
def test_planted_reversed_and_negligible_preferences(effect, verdict, fit):
    tables = with_bees(effect)
    found = verdicts(tables)
    assert set(found.filter(regex="^ica_(prefers|symmetry)")) == {verdict}
    assert set(found.filter(regex="blue|foliage_interaction|better_foliage")) == {""}
    assert (found["ica_fits_better_all"] == "holds") == (effect == 1)
    assert tables["fit"].set_index(["experiment", "model"])["fit"]["all", "ica"] == fit
    rows = tables["preferences"].set_index(["contrast", "model"])
    assert (
        rows.loc[("4axis_low - 1axis_low", "ica"), "same_as_baseline"]
        == {1: "mean", 0.05: "pca", -1: ""}[effect]
    )


@pytest.mark.parametrize(
    ("effects", "verdict"),
    [((1, 1, 1, -1), "holds"), ((1, 1, -1, 1), "depends"), ((-1, -1, -1, 1), "fails")],
)
def test_three_readings_vote(effects, verdict):
    assert verdicts(with_bees(*effects))["ica_prefers_foliage"] == verdict


def test_perfect_rebuilds_give_no_verdict():
    claim = with_bees(1, 1, capped=True)["claims"].loc["ica_prefers_symmetry"]
    assert (claim["verdict"], "ceiling" in claim["note"]) == ("inconclusive", True)


def test_a_variant_counts_only_for_the_claims_that_it_changes():
    main = with_bees(1)["claims"].reset_index(drop=True)
    other = main.assign(measured=main["measured"] + (main["name"] == "ica_prefers_foliage"))
    outcomes, values = (
        [with_bees(1)["outcomes"]] * 2,
        {"main": {"seed": "0"}, "other": {"seed": "1"}},
    )
    counts = robustness.analyse([main, other], outcomes, values)["summary"].set_index("name")[
        "holds"
    ]
    assert list(counts[["ica_prefers_foliage", "ica_prefers_symmetry"]]) == [2, 1]


def test_more_starts_on_the_same_patterns_are_no_more_evidence():
    random = np.random.default_rng(0)
    rows = [
        {
            "image": f"generated_{condition}_{n}",
            "model": model,
            "psnr": random.normal(),
            "capped": False,
            "converged": True,
            "variance_rebuilt": 1,
            "reading": "as configured",
        }
        for condition in designs.conditions("foliage")
        for n in range(5)
        for model in (*MODELS, *BASELINES)
    ]
    once, often = (
        patterns.analyse(pd.DataFrame(rows * k), "foliage", 0.95)["contrasts"] for k in (1, 20)
    )
    pd.testing.assert_frame_equal(once, often)
