import numpy as np
import pytest
from support import changed

from perceptlab.io.datasets.drawings import DRAWINGS
from perceptlab.io.datasets.generated import generate
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.pca import fit
from perceptlab.models.expertise.sampling import assign_roles
from perceptlab.papers.cost import designs, stimuli


@pytest.mark.parametrize("kind", DRAWINGS)
def test_generated_sets_are_about_as_hard_as_real_ones(config, kind):
    images, index = generate(kind, 0, 64, 20, 20)
    filtered, scores = Bank(64, config.expertise.gabor)(images), []
    labels = np.array([entry["label"] for entry in index["entries"]])
    for seed in range(4):
        roles = np.array(assign_roles(index["entries"], config.expertise.sample, seed, kind))
        inputs = fit(filtered[roles == "train"], 8, kind).apply(filtered, "unit_variance")
        scores.append(Category(kind, inputs, labels, roles, labels).nearest_mean_accuracy())
    assert 0.45 < np.mean(scores) < 0.97


def draw(config, experiment, condition, seed, **changes):
    geometry = changed(getattr(config.cost.stimuli, experiment), **changes)
    picture = stimuli.draw(geometry, condition, 400, np.random.default_rng(seed))
    return np.asarray(picture) / 255


@pytest.mark.parametrize(
    ("experiment", "share"),
    [("nectar_guides", 0.81 * np.pi / 16), ("symmetry", 0.81 * np.pi / 8), ("foliage", 0.3)],
)
def test_all_conditions_have_the_same_patterned_area(config, experiment, share):
    black, white = [0] * 3, [255] * 3
    colours = {
        "background": black,
        "petal": black,
        "plain": black,
        "ink": white,
        "blue": white,
        "red": white,
    }
    for condition in designs.conditions(experiment):
        first, second = (draw(config, experiment, condition, seed, **colours) for seed in (0, 1))
        assert not np.array_equal(first, second)
        assert ((first > 0.1) & (first < 0.9)).any()  # Smooth edges.
        np.testing.assert_allclose([first.mean(), second.mean()], share, rtol=0.01)


def test_foliage_differs_from_plain_in_texture_alone(config):
    plain, leafy = (
        draw(config, "foliage", f"red_{ground}", 0, photograph_share=1)[..., 1]
        for ground in ("plain", "leafy")
    )
    assert leafy.mean() == pytest.approx(plain.mean(), abs=0.01)
    assert leafy[:20].std() > 0.05 > plain[:20].std()
