"""The conditions of each cost experiment differ only in what the experiment is about."""

import numpy as np
import pytest
from support import changed

from perceptlab.papers.cost import designs, stimuli

BLACK = [0, 0, 0]
WHITE = [255, 255, 255]
WHITE_PATTERN_ON_BLACK = {
    "background": BLACK,
    "petal": BLACK,
    "plain": BLACK,
    "ink": WHITE,
    "blue": WHITE,
    "red": WHITE,
}


def draw_stimulus(config, experiment, condition, seed, **changes):
    """Return the stimulus as row x column x RGB, from 0 to 1."""
    geometry = changed(getattr(config.cost.stimuli, experiment), **changes)
    picture = stimuli.draw(geometry, condition, 400, np.random.default_rng(seed))
    return np.asarray(picture) / 255


@pytest.mark.parametrize(
    ("experiment", "share"),
    [("nectar_guides", 0.81 * np.pi / 16), ("symmetry", 0.81 * np.pi / 8), ("foliage", 0.3)],
)
def test_all_conditions_have_the_same_patterned_area(config, experiment, share):
    for condition in designs.conditions(experiment):
        first = draw_stimulus(config, experiment, condition, seed=0, **WHITE_PATTERN_ON_BLACK)
        second = draw_stimulus(config, experiment, condition, seed=1, **WHITE_PATTERN_ON_BLACK)
        assert not np.array_equal(first, second)
        assert ((first > 0.1) & (first < 0.9)).any()  # The edges are smooth.
        np.testing.assert_allclose([first.mean(), second.mean()], share, rtol=0.01)


def test_foliage_differs_from_plain_in_texture_alone(config):
    green = 1
    plain = draw_stimulus(config, "foliage", "red_plain", seed=0, photograph_share=1)[..., green]
    leafy = draw_stimulus(config, "foliage", "red_leafy", seed=0, photograph_share=1)[..., green]
    assert leafy.mean() == pytest.approx(plain.mean(), abs=0.01)
    assert leafy[:20].std() > 0.05 > plain[:20].std()
