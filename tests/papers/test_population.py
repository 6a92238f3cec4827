"""A population's estimates: the endless cohort, resampled cohorts, and intervals over draws."""

import numpy as np
import pytest
from scipy import stats
from simulated_populations import CONFIG, RATED, planted_population, trained_population
from support import clusters

from perceptlab.evidence.regression import interaction
from perceptlab.papers.expertise.population import finite, quantiles, settings
from perceptlab.papers.expertise.population.scores import ScoredDraw
from perceptlab.papers.expertise.population.view import End, ScoreRelation


def test_an_endless_cohort_is_the_limit_of_large_ones():
    draws = planted_population(seed=0, effect=0.15, draws=2, networks=32)
    effects = ScoreRelation(draws, RATED, "object_all_outputs").effects

    random = np.random.default_rng(0)
    experience = random.normal(4, 1.2, 400_000).clip(1, 9)
    networks = random.integers(32, size=len(experience))
    epochs = (10 * experience).round().astype(int)
    faces = draws[0].scores["face_accuracy"][networks, epochs, 0]
    objects = draws[0].scores["object_all_outputs"][networks, epochs, 0]
    group = np.digitize(stats.zscore(experience), RATED.edges)

    r = [np.corrcoef(faces[group == k], objects[group == k])[0, 1] for k in range(6)]
    np.testing.assert_allclose(effects.r[0], r, atol=0.02)
    slope, _ = np.polyfit(range(6), r, 1, w=np.bincount(group) ** 0.5)
    assert effects.trend[0] == pytest.approx(slope, abs=0.003)
    term = interaction(objects, faces, experience, 0.95)
    assert effects.interaction[0] == pytest.approx(term.value, abs=0.005)
    assert quantiles.group_epochs(RATED)[[0, -1]] == pytest.approx([17, 68], abs=0.6)


def test_the_networks_span_the_abilities_in_their_true_shares():
    ability = settings.CfmtAbility(cfmt=CONFIG.expertise.moderation.cfmt, hidden_per_cfmt=8)
    hidden = quantiles.hidden_at(quantiles.evenly(np.arange(128)), ability)
    cfmt_edges = [-9, 4 / 8, 5 / 8, 6 / 8, 7 / 8, 1, 9]
    expected = np.diff(stats.norm.cdf(cfmt_edges, 0.78, 0.13)) * 128
    np.testing.assert_allclose(np.bincount(hidden)[3:], expected, atol=2)


def test_the_quick_interaction_is_that_of_statsmodels():
    objects, faces, experience = np.random.default_rng(0).normal(size=(3, 4, 50))
    faces[3] = 0.7  # The last cohort has no estimate.
    expected = [interaction(objects[i], faces[i], experience[i], 0.9) for i in range(4)]
    quick = finite.interaction(objects, faces, experience, 0.9)
    np.testing.assert_allclose(np.transpose(quick), expected)


def test_the_band_is_where_fresh_cohorts_fall():
    view = ScoreRelation(
        planted_population(seed=0, effect=0, networks=32), RATED, "object_all_outputs"
    )
    random = np.random.default_rng(0)
    findings = finite.resample(view, size=256, count=2400, confidence=0.95, random=random)
    third_group_r = findings.r[..., 2]
    # That group has 98 subjects, though a draw has only 32 networks.
    assert third_group_r.std() == pytest.approx((1 - 0.4**2) / 97**0.5, rel=0.25)


def covers(estimate, truth):
    return estimate.low < truth < estimate.high


def test_intervals_cover_the_set_s_own_many_draw_mean():
    categories = [
        clusters("faces", 0, classes=4, noise=2.5),
        clusters("cars", 1, classes=4, noise=2.5),
    ]
    experience = settings.Listed(levels=[2, 8], sd=1)
    draws = trained_population(categories, draws=480, networks=16, epochs=8, face_epochs=8)
    truth = ScoreRelation(draws, experience, "object_all_outputs").effects

    random = np.random.default_rng(0)
    covered = []
    for _ in range(200):
        sample = [draws[i] for i in random.choice(len(draws), 12, replace=False)]
        view = ScoreRelation(sample, experience, "object_all_outputs")
        covered.append(
            [
                covers(view.r_at_end(End.MOST, 0.95), truth.r[:, -1].mean()),
                covers(view.trend(0.95), truth.trend.mean()),
                covers(view.smallest_step(0.95), truth.steps.mean()),
            ]
        )
    np.testing.assert_allclose(np.mean(covered, axis=0), 0.95, atol=0.04)


def test_sets_with_their_own_split_count_batches_of_networks():
    own_split = [True, True, False, False]  # The faces and the butterflies bring one.
    draws = [
        ScoredDraw(description._replace(own_split=own_split), scores)
        for description, scores in planted_population(seed=0, effect=0, draws=3, networks=16)
    ]
    assert (
        "batches of networks"
        in ScoreRelation(draws, RATED, "object_all_outputs", "butterflies").unit
    )
    assert (
        "batches of networks" not in ScoreRelation(draws, RATED, "object_all_outputs", "cars").unit
    )
