"""Each way of choosing, against plain loops."""

import math

import numpy as np
import pytest

from perceptlab.models.expertise.choosing import match, pick_odd_one, remember


def similarity(code, others):
    return sum(math.exp(-math.dist(code, other)) for other in others)


@pytest.mark.parametrize("option_count", [2, 3, 5])
def test_memory_picks_the_most_familiar_option(option_count):
    random = np.random.default_rng(option_count)
    studied = random.normal(size=(60, 4, 3))
    options = random.normal(size=(60, option_count, 3))
    choices = remember(studied, options)
    for trial in range(60):
        right, *wrong = (similarity(option, studied[trial]) for option in options[trial])
        assert choices.correct[trial] == (right > max(wrong))
        assert choices.evidence[trial] == pytest.approx(math.log(right / max(wrong)))


@pytest.mark.parametrize("option_count", [3, 4, 6])
def test_the_odd_one_is_least_like_the_others(option_count):
    options = np.random.default_rng(option_count).normal(size=(60, option_count, 3))
    choices = pick_odd_one(options)
    for trial, codes in enumerate(options.tolist()):
        right, *wrong = (
            similarity(code, [other for other in codes if other is not code]) for code in codes
        )
        assert choices.correct[trial] == (right < min(wrong))
        assert choices.evidence[trial] == pytest.approx(math.log(min(wrong) / right))


def test_the_nearest_pairs_are_called_the_same():
    random = np.random.default_rng(0)
    pairs = random.normal(size=(50, 2, 3))
    is_same = np.arange(50) < 17
    nearest = sorted(range(50), key=lambda trial: math.dist(*pairs[trial]))[:17]
    choices = match(pairs, is_same)
    assert choices.correct.tolist() == [(trial in nearest) == (trial < 17) for trial in range(50)]
    assert np.array_equal(choices.evidence > 0, choices.correct)


def test_codes_that_are_all_alike_give_chance():
    codes = np.ones((4, 4, 2))
    assert remember(codes[0], codes).correct.tolist() == [0.25] * 4
    assert pick_odd_one(codes).correct.tolist() == [0.25] * 4
    assert match(codes[:, :2], np.arange(4) < 2).correct.tolist() == [0.5] * 4


def test_far_pictures_are_still_told_apart():
    options = np.array([[[5000.0], [7000.0], [7900.0]]])
    assert remember(np.zeros((1, 1)), options).correct == 1
    assert pick_odd_one(options).correct == 1
