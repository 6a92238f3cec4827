import numpy as np
import pandas as pd
import pytest
from support import changed, clusters, simulate

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.category import basic_level
from perceptlab.papers.expertise.memory import analysis as memory
from perceptlab.papers.expertise.memory import exemplars


@pytest.fixture
def design(config):
    return config.expertise.memory


def draw(category, design, seed=0, **changes):
    return exemplars.design_test(category, changed(design, **changes), np.random.default_rng(seed))


@pytest.mark.parametrize("classes", ["trained", "novel"])
@pytest.mark.parametrize("study_images", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_no_probe_was_studied_or_trained_on(design, classes, study_images, seed):
    category = clusters("a", 0, spare=3, novel=8)
    test = draw(category, design, seed, classes=classes, study_images=study_images)
    assert test.probes.shape == (72, 3)
    assert len(test.probes[test.noisy]) == 24
    assert len(test.studied) == 6 * study_images
    assert not set(test.probes.flat) & set(test.studied)
    assert not set(test.probes[0::2].flat) & set(test.probes[1::2].flat)
    used = set(category.roles[np.r_[test.probes.flat, test.studied]])
    assert used == ({"novel"} if classes == "novel" else {"test", "spare"})
    is_target = np.isin(category.labels[test.probes], category.labels[test.studied])
    assert (is_target == [True, False, False]).all()


def test_small_sets_get_smaller_tests_or_a_refusal(design):
    test = draw(clusters("a", 0, classes=4), design, classes="novel")
    assert (test.novel, len(test.studied), len(test.probes)) == (False, 4, 24)
    with pytest.raises(InputError, match="needs 3 classes of 'a'"):
        draw(clusters("a", 0, classes=2), design)


def test_memory_is_at_chance_on_random_codes_and_perfect_on_separated_ones(design):
    category, random = clusters("a", 0, spare=3), np.random.default_rng(0)
    test = draw(category, design)

    def score(codes):
        return exemplars.choose(codes[test.studied], codes[test.probes]).mean()

    assert np.mean([score(random.random((190, 8))) for _ in range(400)]) == pytest.approx(
        1 / 3, abs=0.02
    )
    assert score(np.ones((190, 8))) == pytest.approx(1 / 3)
    assert score(np.eye(10)[category.labels.astype(int)] + random.normal(0, 0.01, (190, 10))) == 1


def test_trained_networks_remember_well(config, design):
    both = clusters("faces", 0, noise=0.2), clusters("cars", 1, noise=0.2)
    designs = {c.name: (c.inputs, draw(c, design)) for c in both}
    test = exemplars.memory_test(
        {name: {"studied": x[d.studied], "probes": x[d.probes]} for name, (x, d) in designs.items()}
    )
    (row,) = simulate(
        [{"subject": 0, "hidden": 24, "epochs": 80}],
        both[0],
        both[1:],
        config.expertise.network,
        (0,),
        test=test,
    )
    assert min(row["face_memory"], row["object_memory"]) > 0.85
    assert row["object_memory"] == pytest.approx(
        (row["object_memory_half_1"] + row["object_memory_half_2"]) / 2
    )


def test_reliability_is_the_share_of_true_variance():
    true, first, second = np.random.default_rng(0).normal(size=(3, 20_000))
    scores = pd.DataFrame({"x_half_1": true + first, "x_half_2": true + second, "x": true})
    assert memory.reliability(scores, "x", 0.95)["reliability"] == pytest.approx(1 / 1.5, abs=0.02)


def test_at_the_basic_level_each_category_is_one_class():
    merged = basic_level([clusters("cars", 0), clusters("birds", 1)])
    assert list(merged.classes) == ["birds", "cars"]
    assert list(merged.part("test")[1]) == [1] * 40 + [0] * 40
