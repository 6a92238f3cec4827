"""The intervals that judge the expertise paper miss the truth as often as they say."""

import numpy as np
import pytest

from perceptlab.evidence.correlation import correlation, trend
from perceptlab.papers.expertise import groups
from perceptlab.papers.expertise.population import finite

GROUP_EDGES = [-1.5, -0.5, 0.5, 1.5, 2]
TRUE_R = 0.4


def simulate_cohort(random, size, ceiling=False):
    """Object scores, face scores and experience, which has no effect on their correlation."""
    experience, faces, noise = random.normal(size=(3, size))
    objects = TRUE_R * faces + np.sqrt(1 - TRUE_R**2) * noise
    if ceiling:
        faces = np.minimum(faces, 0).round(1)
    return objects, faces, experience


@pytest.mark.parametrize("ceiling", [False, True])
def test_with_no_effect_about_5_percent_of_intervals_miss_zero(ceiling):
    random = np.random.default_rng(0)
    cohorts = np.array([simulate_cohort(random, 256, ceiling) for _ in range(1000)])
    objects, faces, experience = cohorts.swapaxes(0, 1)
    group = groups.group_numbers(experience, GROUP_EDGES) - 1

    _, rise = trend(objects, faces, group, len(GROUP_EDGES) + 1, 0.95)
    interaction = finite.interaction(objects, faces, experience, 0.95)
    for estimate in (rise, interaction):
        misses_zero = (estimate.low > 0) | (estimate.high < 0)
        assert 0.025 < misses_zero.mean() < 0.07


def test_the_interval_of_r_covers_at_its_stated_rate():
    random = np.random.default_rng(0)
    covered = []
    for _ in range(3000):
        objects, faces, _ = simulate_cohort(random, 15)
        r = correlation(objects, faces, 0.95)
        covered.append(r.low < TRUE_R < r.high)
    assert np.mean(covered) == pytest.approx(0.95, abs=0.015)
