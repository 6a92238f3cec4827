"""Made-up experiments with a known truth. `python tests/simulated_choosers.py` runs many."""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from perceptlab.evidence.crossed import Responses

RATINGS = 0  # in place of a number of options


class Experiment(NamedTuple):
    responses: Responses
    predictor: NDArray[np.float64]  # row x 1


def experiment(seed, options, choosers, pictures, effect=0, taste_sd=0.5, appeal_sd=0.5, trials=40):
    """Simulate choices among so many `options`, or everyone's `RATINGS` of every picture.

    The choosers' slopes on the predictor have the mean `effect` and the SD `taste_sd`. Each
    picture also has an appeal that all choosers share, and that the predictor knows nothing of.
    """
    random = np.random.default_rng([seed, options, choosers])
    are_choices = options != RATINGS
    predictor, appeal = random.normal(size=(2, pictures))
    slopes = random.normal(effect, taste_sd, (choosers, 1, 1))
    # The pictures shown are chooser x trial x option. A rater's ratings make one trial.
    if are_choices:
        shown = random.random((choosers, trials, pictures)).argsort()[..., :options]
    else:
        shown = np.tile(np.arange(pictures), (choosers, 1, 1))

    utility = slopes * predictor[shown] + appeal_sd * appeal[shown]
    if are_choices:
        utility += random.gumbel(size=shown.shape)
        y = utility == utility.max(axis=2, keepdims=True)
    else:
        noise = random.normal(size=shown.shape)
        generosity = random.normal(size=slopes.shape)
        y = utility + noise + generosity

    chooser, trial, _ = np.indices(shown.shape).reshape(3, -1)
    responses = Responses(chooser * trials + trial, shown.ravel(), chooser, y.ravel(), are_choices)
    return Experiment(responses, predictor[shown.ravel(), None])


def shows_an_effect(run):
    slope = run.responses.slope(run.predictor, 0.95)
    return not slope.low <= 0 <= slope.high


def t_test_shows_an_effect(run):
    """Whether the choosers' separate slopes differ from 0."""
    slopes = []
    for chooser in np.unique(run.responses.choosers):
        rows = run.responses.choosers == chooser
        fit = run.responses.subset(rows).fit(run.predictor[rows], 1e-3)
        slopes.append(fit.slopes[0])
    return stats.ttest_1samp(slopes, 0).pvalue < 0.05


def print_error_rates(run_count):
    print("design | choosers, pictures | misses 0 | power | the t test's power")
    for options, design in ((2, "pairs"), (3, "triples"), (RATINGS, "ratings")):
        for choosers, pictures, effect in ((8, 40, 0.45), (40, 10, 0.19)):
            outcomes = []
            for seed in range(run_count):
                null = experiment(seed, options, choosers, pictures)
                planted = experiment(seed, options, choosers, pictures, effect, appeal_sd=0)
                outcomes.append(
                    [
                        shows_an_effect(null),
                        shows_an_effect(planted),
                        t_test_shows_an_effect(planted),
                    ]
                )
            misses, power, t_test_power = np.mean(outcomes, axis=0)
            rates = f"{misses:.1%} | {power:.0%} | {t_test_power:.0%}"
            print(f"{design} | ({choosers}, {pictures}) | {rates}")


if __name__ == "__main__":
    print_error_rates(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
