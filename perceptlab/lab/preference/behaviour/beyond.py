"""Does a model predict anything that simpler measures do not?"""

import math

import numpy as np
import pandas as pd
from numpy.random import Generator

from perceptlab.base.streams import stream
from perceptlab.evidence.claims import Scorecard
from perceptlab.evidence.crossed import Responses
from perceptlab.evidence.estimates import UNKNOWN, Array
from perceptlab.lab.preference.behaviour.trials import Trials
from perceptlab.models.cost.models import BASELINES, MODELS

# PSNR follows the log of contrast, and must not win just by having that shape.
_SIMPLE = ["contrast", "log contrast", "edge_density", *BASELINES]
_FOLDS, _SPLITS = 10, 20


def appeal(responses: Responses, y: Array) -> tuple[Array, Array]:
    """How far each picture's `y` lies above the mean of its sets, and on how many trials."""
    by_chance = responses.in_sets(y) / responses.in_sets(np.ones(len(y)))
    trials = responses.by_picture @ responses.trials
    return responses.by_picture @ (y - by_chance) / trials, trials


def held_out(responses: Responses, x: Array, folds: Array) -> float:
    """The share of the variance in pictures' appeal that is predicted from the other pictures."""
    x = (x - x.mean(axis=0)) / np.maximum(x.std(axis=0), 1e-9)
    predicted, fold = np.zeros(len(x)), folds[responses.pictures]
    for number in np.unique(fold):
        tested = fold == number
        trained = ~tested  # The choices among a set's other options remain.
        slopes = responses.part(trained).fit(x[trained], 0.1).slopes if trained.any() else x[0] * 0
        expected = responses.expected(x @ slopes)
        predicted[tested] = (expected - responses.expected(np.zeros(len(x))))[tested]
    seen, trials = appeal(responses, responses.y)
    missed = seen - responses.by_picture @ predicted / trials
    return float(1 - trials @ missed**2 / (trials @ seen**2)) if seen.any() else math.nan


def ceiling(responses: Responses, random: Generator) -> float:
    """The share of that variance that is not noise, from how far halves of the choosers agree."""
    count, agreements = responses.choosers.max() + 1, []
    for _ in range(_SPLITS):
        if count > 1 or not responses.chosen:
            first = random.permutation(count if count > 1 else len(responses.y)) % 2
            share = first[responses.choosers] if count > 1 else first
            halves = [(responses.y, share), (responses.y, 1 - share)]
        else:
            some = random.binomial(responses.y.astype(int), 0.5)
            halves = [(own, responses.in_sets(own) > 0) for own in (some, responses.y - some)]
        scores = []
        for y, rows in ((y, np.asarray(rows, bool)) for y, rows in halves):
            found = np.full(responses.by_picture.shape[0], np.nan)
            if rows.any():
                part = responses.part(rows, y)
                found[np.unique(responses.pictures[rows])] = appeal(part, part.y)[0]
            scores.append(found)
        agreements.append(pd.DataFrame(scores).T.corr(min_periods=4).iloc[0, 1])
    r = np.maximum(pd.Series(agreements).mean(), 0)
    return float(2 * r / (1 + r))


def judge(trials: Trials, card: Scorecard, level: float, seed: int) -> pd.DataFrame:
    """Adds each model's claim to `card`, and gives the table behind them."""
    trials.known["log contrast"] = np.log(trials.known["contrast"].clip(1e-6))
    kind, rows = "choices" if trials.chosen else "ratings", []
    for model in MODELS:
        row = dict.fromkeys(("pictures", "alone", "simple", "together", "ceiling"), math.nan)
        slope = UNKNOWN
        if usable := trials.usable(*_SIMPLE, model):
            responses, x, images = usable
            folds = stream(seed, "folds").permutation(len(images)) % _FOLDS
            parts = {"alone": x[:, -1:], "simple": x[:, :-1], "together": x}
            row |= {name: held_out(responses, own, folds) for name, own in parts.items()}
            row |= {"pictures": len(images), "ceiling": ceiling(responses, stream(seed, "halves"))}
            slope = responses.slope(x, level)
        gain = row["together"] - row["simple"]
        rows.append({"model": model, **row, "gain": gain, **slope.columns("slope", "slope_")})
        words = "On held-out pictures, R² is {simple:.2f} without it and {together:.2f} with it."
        words += " The ceiling is {ceiling:.2f}." * (not math.isnan(row["ceiling"]))
        card.add(
            f"{kind}_{model}_beyond",
            f"{model.upper()} predicts your {kind} beyond contrast, edge density and the baselines",
            f"{'log odds' if trials.chosen else 'rating'} per dB, given those",
            slope,
            note="" if math.isnan(gain) else words.format(**row),
            fault="Too few pictures, or the model only repeats those." * math.isnan(slope.low),
            doubt="" if gain > 0 else "It does not help with held-out pictures.",
        )
    return pd.DataFrame(rows)
