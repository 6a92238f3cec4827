"""Made-up experiments with a known truth. `python tests/simulated_choosers.py` runs many."""

import sys

import numpy as np
from scipy import stats

from perceptlab.evidence.crossed import Responses


def experiment(seed, options, choosers, pictures, effect=0, tastes=0.5, appeal=0.5, trials=40):
    """Responses and each row's predictor. With no `options`, everyone rates every picture."""
    random = np.random.default_rng([seed, options, choosers])
    x, own = random.normal(size=(2, pictures))
    slopes = random.normal(effect, tastes, (choosers, 1, 1))
    if options:
        shown = random.random((choosers, trials, pictures)).argsort()[..., :options]
    else:
        shown = np.tile(np.arange(pictures), (choosers, 1, 1))
    utility = slopes * x[shown] + appeal * own[shown]
    if options:
        utility += random.gumbel(size=shown.shape)
        y = utility == utility.max(axis=2, keepdims=True)
    else:
        y = utility + random.normal(size=shown.shape) + random.normal(size=slopes.shape)
    who, turn, _ = np.indices(shown.shape).reshape(3, -1)
    found = Responses(who * trials + turn, shown.ravel(), who, y.ravel(), bool(options))
    return found, x[shown.ravel(), None]


def shows_an_effect(responses, x):
    _, low, high = responses.slope(x, 0.95)
    return not low <= 0 <= high


def t_test_shows_one(responses, x):
    own = (responses.choosers == n for n in range(responses.choosers.max() + 1))
    slopes = [responses.part(rows).fit(x[rows], 1e-3).slopes[0] for rows in own]
    return stats.ttest_1samp(slopes, 0).pvalue < 0.05


if __name__ == "__main__":
    runs = range(int(sys.argv[1]) if sys.argv[1:] else 1000)
    print("design | choosers, pictures | misses 0 | power | the t test's power")
    for options, name in ((2, "pairs"), (3, "triples"), (0, "ratings")):
        for size, effect in (((8, 40), 0.45), ((40, 10), 0.19)):
            missed = np.mean([shows_an_effect(*experiment(n, options, *size)) for n in runs])
            planted = (experiment(n, options, *size, effect, appeal=0) for n in runs)
            power = np.mean([(shows_an_effect(*e), t_test_shows_one(*e)) for e in planted], axis=0)
            print(name, size, f"{missed:.1%}", *(f"{own:.0%}" for own in power), sep=" | ")
