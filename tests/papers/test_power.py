"""Power, and its Monte Carlo error, on populations with a planted effect."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from simulated_populations import CONFIG, RATED, planted_population
from support import changed

from perceptlab.papers.expertise.population import finite
from perceptlab.papers.expertise.population.view import ScoreRelation
from perceptlab.papers.expertise.power.analysis import power_rows


def view_of_cars(seed, effect, networks):
    draws = planted_population(seed, effect, networks=networks)
    return ScoreRelation(draws, RATED, "object_all_outputs", "cars")


def test_with_no_effect_power_is_2_5_percent_at_every_size():
    settings = changed(
        CONFIG.power, sample_sizes=[32, 256, 1024], cohorts=240, rating_reliability=[1]
    )
    rows = []
    for seed in range(8):
        # The pool is the smallest that the workflow allows.
        view = view_of_cars(seed, effect=0, networks=171)
        rows.extend(power_rows(view, "", settings, 0.95, seed))
    significance_tests = pd.DataFrame(rows).query("test != 'strict_order'")
    power = significance_tests.groupby(["test", "n"])["power"].mean()
    assert power.between(0.01, 0.045).all(), power


def test_the_error_of_power_covers_the_luck_of_the_smallest_pool():
    settings = changed(CONFIG.power, sample_sizes=[192], cohorts=1200, rating_reliability=[1])
    rows = []
    for seed in range(16):
        view = view_of_cars(seed, effect=0.13, networks=32)
        rows.extend(power_rows(view, "", settings, 0.95, seed=0))
    pools = pd.DataFrame(rows).query("test == 'interaction'")
    assert pools["power"].std() == pytest.approx(pools["monte_carlo_error"].mean(), rel=0.4)


@pytest.mark.parametrize("reliability", [1, 0.5])
def test_power_follows_the_closed_form(reliability):
    effect = 0.12
    size = 300
    view = view_of_cars(seed=0, effect=effect, networks=400)
    random = np.random.default_rng(0)
    findings = finite.resample(
        view, size, count=960, confidence=0.95, random=random, reliability=reliability
    )
    z = effect * (size * reliability / (1 - 0.4**2)) ** 0.5
    assert findings.interaction.shown.mean() == pytest.approx(stats.norm.cdf(z - 1.96), abs=0.07)
