import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from perceptlab.cost.choices import analysis as choices
from perceptlab.cost.models import BASELINES, MODELS
from perceptlab.cost.patterns import analysis as patterns
from perceptlab.cost.patterns import bees, designs
from perceptlab.evidence import correlation, estimates
from perceptlab.evidence.claims import POSITIVE, UNDETECTED, near
from perceptlab.evidence.estimates import UNKNOWN, Estimate
from perceptlab.evidence.regression import interaction, regression
from perceptlab.expertise import groups
from perceptlab.expertise.moderation import analysis as moderation
from perceptlab.expertise.power import analysis as power
from perceptlab.expertise.representation import analysis as representation
from perceptlab.expertise.representation.hidden_layers import spread
from perceptlab.expertise.single_category import analysis as single_category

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
    pairs = [tuple(random.normal(size=(2, n))) for n in (10, 40, 25)]
    rs = [np.corrcoef(*pair)[0, 1] for pair in pairs]
    assert correlation.trend(pairs, 0.95).value == pytest.approx(
        np.polyfit([0, 1, 2], rs, 1, w=np.sqrt([10, 40, 25]))[0]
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
        (UNDETECTED, (-0.1, 0.3), "holds"),
        (UNDETECTED, (0.1, 0.3), "fails"),
        (UNDETECTED, UNKNOWN[1:], "inconclusive"),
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


def score_table(objects, faces, experience):
    columns = {
        "subject": np.arange(len(faces)).astype(str),
        "category": "cars",
        "hidden": 3,
        "face_epochs": 1,
    }
    columns |= {
        "epochs": groups.group_numbers(experience, EDGES),
        "experience": experience,
        "face_accuracy": faces,
    }
    return pd.DataFrame(
        columns | {"object_all_outputs": objects, "object_within_category": objects}
    )


def verdicts(tables):
    return tables["claims"].set_index("name")["verdict"]


@pytest.mark.parametrize(
    ("effect", "verdict", "alone"),
    [(0.2, "holds", "fails"), (-0.2, "fails", "holds"), (0, "inconclusive", "holds")],
)
def test_planted_reversed_and_absent_moderation(effect, verdict, alone):
    scores = score_table(*cohort(np.random.default_rng(0), 30_000, effect))
    found = verdicts(moderation.analyse(scores, "all_outputs", EDGES, 0.95, 0.15, "made up"))
    assert set(found[["moderation_trend", "moderation_interaction", "moderation_order"]]) == {
        verdict
    }
    assert found["moderation_alone_cars"] == alone
    found = verdicts(
        single_category.analyse(scores, [1, 2, 3, 4, 5, 6], "all_outputs", 0.95, 0.15, "made up")
    )
    assert set(found[["single_trend_cars", "single_order_cars"]]) == {verdict}


@pytest.mark.parametrize("ceiling", [False, True])
def test_with_no_effect_about_5_percent_of_intervals_miss_zero(ceiling):
    random, missed = np.random.default_rng(0), []
    for _ in range(1000):
        objects, faces, experience = cohort(random, 256, 0, ceiling)
        group = groups.group_numbers(experience, EDGES)
        pairs = [(objects[group == k], faces[group == k]) for k in range(1, 7)]
        found = (
            correlation.trend(pairs, 0.95),
            interaction(objects, faces, experience, 0.95),
        )
        missed.append([POSITIVE.verdict(estimate) != "inconclusive" for estimate in found])
    assert all(0.025 < rate < 0.07 for rate in np.mean(missed, axis=0))


def test_the_interval_of_r_covers_at_its_stated_rate():
    random = np.random.default_rng(0)
    found = (correlation.correlation(*cohort(random, 15, 0)[:2], 0.95) for _ in range(3000))
    assert np.mean([r.low < 0.4 < r.high for r in found]) == pytest.approx(0.95, abs=0.015)


def test_power_follows_the_closed_form():
    random = np.random.default_rng(0)
    faces, experience, noise = random.normal(size=(3, 100_000))
    pool = np.array([0.15 * faces * experience + noise, faces, experience])
    for reliability in (1, 0.5):
        shown = np.mean(
            [power.study(pool, 400, reliability, EDGES, 0.95, random)[0] for _ in range(500)]
        )
        assert shown == pytest.approx(
            stats.norm.cdf(0.15 * (400 * reliability) ** 0.5 - 1.96), abs=0.07
        )
    assert power.size_for(np.array([100, 400]), np.array([0.7, 0.9]), 0.8) == 200
    assert np.isnan(power.size_for(np.array([100, 400]), np.array([0.1, 0.2]), 0.8))


def test_distances_and_their_claims():
    square = np.array([[0, 1], [0, -1], [6, 9], [6, 7.0]])
    assert spread(square, np.array([0, 0, 1, 1])) == {"between": 10, "within": 1}
    random, stages = (
        np.random.default_rng(0),
        [("faces", 1, 2), ("faces", 200, 1), ("objects", 5, 1), ("objects", 200, 3)],
    )
    rows = [
        {
            "network": n,
            "layer": layer,
            "side": "objects",
            "category": "cars",
            "phase": phase,
            "epoch": epoch,
        }
        | {"between": size + random.normal(0, 0.1), "within": 5 - size + random.normal(0, 0.1)}
        for n in range(5)
        for layer in ("net_input", "activation")
        for phase, epoch, size in stages
    ]
    assert list(
        verdicts(representation.analyse(None, pd.DataFrame(rows), 0.95, "made up"))[:3]
    ) == [
        "holds",
        "holds",
        "fails",
    ]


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
                {"model": model, "condition": condition, "image": n, "psnr": mean + e}
                for n, e in enumerate(noise)
            ]
    return pd.DataFrame(rows)


@pytest.mark.parametrize(
    ("effect", "verdict", "fit"), [(1, "holds", 1), (-1, "fails", 0.1), (0, "inconclusive", 0.1)]
)
def test_planted_reversed_and_absent_preferences(effect, verdict, fit):
    tables = bees.analyse(
        pattern_table({"ica": effect, "febam": -1, "pca": 0, "mean": 1}), 0.95, 200, 0, "made up"
    )
    found = verdicts(tables)
    assert set(found.filter(regex="^ica_(prefers|symmetry)")) == {verdict}
    assert (found["ica_fits_better_all"] == "holds") == (effect > 0)
    assert tables["fit"].set_index(["experiment", "model"])["fit"]["all", "ica"] == fit
    leafy = tables["preferences"].set_index(["contrast", "model"]).loc[("leafy - plain", "ica")]
    assert leafy["same_as_baseline"] == {1: "mean", 0: "pca", -1: ""}[effect]


def test_more_starts_on_the_same_patterns_are_no_more_evidence():
    random = np.random.default_rng(0)
    rows = [
        {
            "image": f"generated_{condition}_{n}",
            "model": model,
            "psnr": random.normal(),
            "capped": False,
            "converged": True,
        }
        for condition in designs.conditions("foliage")
        for n in range(5)
        for model in (*MODELS, *BASELINES)
    ]
    once, often = (
        patterns.analyse(pd.DataFrame(rows * k), "foliage", 0.95)["contrasts"] for k in (1, 20)
    )
    pd.testing.assert_frame_equal(once, often)


def test_choices_recover_a_planted_slope():
    random, names = np.random.default_rng(0), [f"p{n:02}" for n in range(16)]
    psnr = {model: random.normal(20, 2, 16) for model in (*MODELS, *BASELINES)}
    psnr["febam"], psnr["mean"] = -psnr["ica"], np.full(16, 100.0)
    ranking = pd.concat(
        pd.DataFrame({"image": names, "model": m, "psnr": own}) for m, own in psnr.items()
    )
    a, b = np.triu_indices(16, 1)
    gap = psnr["ica"][b] - psnr["ica"][a]
    chose = random.binomial(20, expit(0.5 * gap))
    trials = [
        {"image_a": names[j], "image_b": names[i], "chose_a": k, "chose_b": 20 - k}
        for i, j, k in zip(a, b, chose, strict=True)
    ]
    tables = choices.analyse(trials, ranking, 0.95)
    assert list(verdicts(tables)[["choices_ica", "choices_febam"]]) == ["holds", "fails"]

    peer = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-9)
    peer.fit(np.r_[gap, gap][:, None], np.repeat([1, 0], len(gap)), np.r_[chose, 20 - chose])
    found = tables["prediction"].set_index("model")
    assert found.loc["ica", "slope"] == pytest.approx(peer.coef_.item(), abs=1e-5)
    assert found.loc["ica", "slope_low"] < 0.5 < found.loc["ica", "slope_high"]
    assert (found.loc["mean", "share"], bool(found.loc["mean", "reason"])) == (0.5, True)


@pytest.mark.parametrize(("for_a", "for_b"), [(1, 0), (3, 2)])
def test_a_few_pairs_that_agree_are_not_certain(for_a, for_b):
    models = (*MODELS, *BASELINES)
    ranking = pd.DataFrame(
        {"image": f"{side}{n}", "model": m, "psnr": psnr}
        for side, psnr in (("a", 21), ("b", 20))
        for n in range(3)
        for m in models
    )
    trials = [
        {"image_a": f"a{n}", "image_b": f"b{n}", "chose_a": for_a, "chose_b": for_b}
        for n in range(3)
    ]
    found = choices.analyse(trials, ranking, 0.95)["claims"].iloc[0]
    exact = stats.binomtest(3 * for_a, 3 * (for_a + for_b)).proportion_ci()
    assert (found["low"], found["high"], found["verdict"]) == (
        pytest.approx(exact.low),
        pytest.approx(exact.high),
        "inconclusive",
    )
