"""Made-up experiments with a known truth. `python tests/simulated_choosers.py` runs many."""

import sys
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from perceptlab.evidence.crossed import Responses
from perceptlab.lab.preference.behaviour import choices, ratings
from perceptlab.lab.preference.behaviour.plain import with_conditions
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import predictors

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


class Study(NamedTuple):
    """The tables that the analyses take. Only ICA's score varies by design."""

    trials: pd.DataFrame
    measures: pd.DataFrame


def study(random, score, appeal, shown, are_choices, conditions="", side_bias=0):
    """Responses to the pictures `shown`, as chooser x trial x side, that follow `appeal` alone."""
    utility = appeal[shown]
    if are_choices:
        utility[..., 0] += side_bias
        utility += random.gumbel(size=shown.shape)
        y = utility == utility.max(axis=2, keepdims=True)
    else:
        y = utility + random.normal(size=shown.shape) + random.normal(size=(len(shown), 1, 1))

    names = np.array([f"p{number:03}" for number in range(len(score))])
    measures = pd.DataFrame({"image": names, "condition": conditions, "ica": score})
    others = ["febam", "pca", "mean", "contrast", "edge_density"]
    measures[others] = random.uniform(0.1, 1, (len(score), len(others)))
    chooser, trial, side = np.indices(shown.shape).reshape(3, -1)
    trials = pd.DataFrame({"set": chooser * shown.shape[1] + trial, "chooser": chooser})
    trials = trials.assign(image=names[shown.ravel()], y=y.ravel().astype(float))
    if are_choices:
        trials["side"] = np.array(list("abcd"))[side]
    return Study(trials, measures)


def show_at_random(random, pictures, are_choices, choosers=12, trials=40):
    """Random pairs, or every picture for every rater."""
    if are_choices:
        return random.random((choosers, trials, pictures)).argsort()[..., :2]
    return np.tile(np.arange(pictures), (choosers, 1, 1))


def in_conditions(random, are_choices, count=4, effect=0):
    """The conditions differ in their score and, unrelated to it, in their appeal."""
    conditions = np.arange(48) % count
    score = random.normal(size=count)[conditions] + random.normal(0, 0.7, 48)
    appeal = random.normal(0, 0.5, count)[conditions] + random.normal(0, 0.4, 48) + effect * score
    shown = show_at_random(random, 48, are_choices)
    return study(random, score, appeal, shown, are_choices, [f"c{n}" for n in conditions])


def in_many_conditions(random, are_choices):
    return in_conditions(random, are_choices, count=12)


def one_far_out(random, are_choices):
    """One picture is unlike the rest, both in its score and in its appeal."""
    score, appeal = random.normal(0, [[1], [0.5]], (2, 30))
    score[0] = 8
    appeal[0] *= 4
    return study(random, score, appeal, show_at_random(random, 30, are_choices), are_choices)


def spreading_appeal(random, are_choices):
    """The further a picture's score lies from the usual, the more its appeal varies."""
    score = random.exponential(size=40) - 1
    appeal = random.normal(0, 0.1 + 0.6 * np.abs(score))
    return study(random, score, appeal, show_at_random(random, 40, are_choices), are_choices)


def cheaper_on_one_side(random, are_choices, share=1):
    """In this share of the trials, the cheaper picture is put on the side that choosers favour."""
    score, appeal = random.normal(0, [[1], [0.3]], (2, 30))
    shown = show_at_random(random, 30, are_choices)
    cheaper_first = np.take_along_axis(shown, np.argsort(-score[shown]), axis=2)
    is_placed = random.random((*shown.shape[:2], 1)) < share
    shown = np.where(is_placed, cheaper_first, shown)
    return study(random, score, appeal, shown, are_choices, side_bias=0.5)


def cheaper_mostly_on_one_side(random, are_choices):
    return cheaper_on_one_side(random, are_choices, share=0.7)


def fixed_pairs(random, are_choices, count=2):
    """Each picture has just one partner, and their sides are swapped at random."""
    score, appeal = random.normal(0, [[1], [0.5]], (2, 2 * count))
    pairs = np.tile(np.arange(2 * count).reshape(count, 2), (12, 10, 1))
    return study(random, score, appeal, random.permuted(pairs, axis=2), are_choices)


def three_fixed_pairs(random, are_choices):
    return fixed_pairs(random, are_choices, count=3)


# In none of these does anyone care for the score. Each comes with whether it is of choices.
AWKWARD_DESIGNS = [
    *product([in_conditions, in_many_conditions, one_far_out, spreading_appeal], [False, True]),
    (cheaper_on_one_side, True),
    (cheaper_mostly_on_one_side, True),
    (fixed_pairs, True),
    (three_fixed_pairs, True),
]


def awkward_rates(design, are_choices, run_count):
    """How often ICA's slope misses 0, its claim gets a verdict, and its claim has no interval."""
    analysis = choices if are_choices else ratings
    outcomes = []
    for seed in range(run_count):
        trials, measures = design(np.random.default_rng(seed), are_choices)
        table = Trials(trials, predictors(measures), are_choices)
        prediction = analysis.predict(with_conditions(table, measures), "ica", 0.95)
        slope = prediction.slope.estimate
        if are_choices:
            _, low, high = np.subtract(prediction.share.estimate, prediction.share.chance)
        else:
            _, low, high = prediction.r
        outcomes.append([slope.low > 0 or slope.high < 0, low > 0 or high < 0, np.isnan(low)])
    return np.mean(outcomes, axis=0)


def print_awkward_rates(run_count):
    print("design | responses | the slope misses 0 | a verdict | no interval")
    for design, are_choices in AWKWARD_DESIGNS:
        rates = [f"{rate:.1%}" for rate in awkward_rates(design, are_choices, run_count)]
        print(design.__name__, "choices" if are_choices else "ratings", *rates, sep=" | ")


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
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    print_error_rates(runs)
    print_awkward_rates(runs)
