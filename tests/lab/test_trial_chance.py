"""Chance in a list of pairs, most of which have one answer."""

import numpy as np
import pytest

from perceptlab.lab.recognition.trials import listing
from perceptlab.lab.recognition.trials.design import Trial
from perceptlab.lab.recognition.trials.taking import LabTest


@pytest.mark.parametrize("same_pairs", [100, 50, 20])
def test_networks_of_pure_noise_score_what_chance_says(same_pairs):
    trials = []
    for number in range(200):
        answer = "same" if number < same_pairs else "different"
        trials.append(Trial(str(number), "matching", "f", (2 * number, 2 * number + 1), (), answer))
    random = np.random.default_rng(0)
    test = LabTest(trials, random.normal(size=(400, 8)))
    scores = []
    for _ in range(30):
        answers = test.tabulate([test.answer(random.normal(size=(400, 8)))], predictor="networks")
        scores.append(answers["correct"].mean())
    chance = listing.tabulate(trials, {}, {"f": {}})["chance"].mean()
    assert np.mean(scores) == pytest.approx(chance, abs=0.015)
