"""Made-up raters of any pictures. `python tests/simulated_raters.py measures.csv [runs]` runs many.

It prints how often a model's claim beyond its rivals holds when it should not, and when it should.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from perceptlab.io.tables import frames
from perceptlab.lab.preference.behaviour import beyond, families
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.scores import MODELS, predictors

RATERS = 12
RATER_NOISE = 0.5  # in SDs of the pictures' mean ratings
FOLLOWS_ICA = 0.85


def made_up_measures(seed, pictures=60):
    """Measures in which, as in real ones, every PSNR goes closely with the log of contrast."""
    random = np.random.default_rng(seed)
    measures = pd.DataFrame({"image": [f"p{n:04}" for n in range(pictures)], "condition": ""})
    measures[["contrast", "edge_density", "symmetry"]] = random.uniform(0.05, 0.3, (pictures, 3))
    for model in ("ica", "febam", "pca", "mean"):
        measures[model] = -20 * np.log10(measures["contrast"]) + random.normal(0, 1.5, pictures)
    return measures


def rate(measures, liked, r, random):
    """Everyone's ratings of every picture, whose means correlate about `r` with `liked`."""
    shared_noise = max(1 - r**2 - RATER_NOISE**2 / RATERS, 0) ** 0.5
    appeal = r * stats.zscore(liked) + random.normal(0, shared_noise, len(measures))
    generosity = random.normal(size=(RATERS, 1))
    ratings = appeal + generosity + random.normal(0, RATER_NOISE, (RATERS, len(measures)))
    raters = np.repeat(range(RATERS), len(measures))
    images = np.tile(measures["image"], RATERS)
    return pd.DataFrame({"set": raters, "chooser": raters, "image": images, "y": ratings.ravel()})


def holds(ratings, measures, model):
    trials = Trials(ratings, predictors(measures), are_choices=False)
    slopes = beyond.fit_slopes(trials, measures, model, 0.95)
    return beyond.judge(slopes, model).verdict == "holds"


def other_taste(measures, count, random):
    """A liking or a dislike for each of so many measures that come from neither model."""
    others = [name for name in families.rivals(measures, "ica") if name not in MODELS]
    numbers = predictors(measures).filter(others)
    chosen = numbers[random.choice(numbers.columns, count, replace=False)]
    z_scores = ((chosen - chosen.mean()) / chosen.std()).fillna(0)
    return z_scores.to_numpy() @ random.choice([-1, 1], count)


def false_rate(measures, count, runs):
    """The share of runs in which the claim holds for either model."""
    outcomes = []
    for run in range(runs):
        random = np.random.default_rng([run, count])
        taste = other_taste(measures, count, random)
        ratings = rate(measures, taste, random.uniform(0.6, 0.95), random)
        outcomes.append(any(holds(ratings, measures, model) for model in MODELS))
    return np.mean(outcomes)


def power(measures, runs):
    outcomes = []
    for run in range(runs):
        ratings = rate(measures, measures["ica"], FOLLOWS_ICA, np.random.default_rng(run))
        outcomes.append(holds(ratings, measures, "ica"))
    return np.mean(outcomes)


def print_rates(measures, runs):
    print("the raters care for | the claim holds")
    print(f"ICA, with r = {FOLLOWS_ICA} | {power(measures, runs):.1%}", flush=True)
    print(f"one other measure | {false_rate(measures, 1, runs):.1%}", flush=True)
    print(f"two other measures | {false_rate(measures, 2, runs):.1%}")


if __name__ == "__main__":
    scored = frames.read(Path(sys.argv[1])).dropna(subset=list(MODELS))
    print_rates(scored, int(sys.argv[2]) if len(sys.argv) > 2 else 200)
