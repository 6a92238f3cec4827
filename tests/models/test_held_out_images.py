"""Whatever is fitted rests on the training images alone, and no test shows one of them."""

import numpy as np
import pytest

from perceptlab.io.datasets.generated import generate
from perceptlab.models.expertise import held_out
from perceptlab.models.expertise.changes import CHANGES, apply_changes
from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import BuiltIn
from perceptlab.models.expertise.pca import draw_splits
from perceptlab.models.expertise.sources import Vectors

IMAGES, INDEX = generate("faces", 0, 64, 5, 16)
ENTRIES = INDEX["entries"]
INPUTS = 40
AMOUNTS = {"rotate": 30, "noise": 0.2, "blur": 2, "scramble_phase": 0.5}  # The rest take `True`.


def split_with(config, datasets, **pca_settings):
    pca = config.expertise.pca.model_copy(update=pca_settings)
    return draw_splits(datasets, config.expertise.sample, pca, INPUTS, 0)


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("model", FRONT_ENDS)
def test_a_test_image_changes_nothing_fitted(config, model, change):
    extract = FRONT_ENDS[model](BuiltIn(model=model, size=64, gabor=config.expertise.gabor))
    steps = [(change, AMOUNTS.get(change, True))]

    def prepare(images):
        """Each image's role, the training inputs, and the changed test inputs."""
        original = Vectors("set", ENTRIES, extract(images))
        (drawn,) = split_with(config, [original])
        changed_images = next(apply_changes([images.copy()], steps, 64, (0,)))
        version = original._replace(values=extract(changed_images))
        category = held_out.tested_on(original, drawn, version, "unit_variance")
        train_inputs, _ = category.part("train")
        test_inputs, _ = category.part("test")
        return drawn.roles, train_inputs, test_inputs

    roles, train, test = prepare(IMAGES)
    edited = np.where((roles == "test")[:, None, None], IMAGES[:, ::-1], IMAGES)
    _, train_after_edit, test_after_edit = prepare(edited)

    assert train.shape == (60, INPUTS)
    assert test.shape == (20, INPUTS)
    np.testing.assert_array_equal(train, train_after_edit)
    assert (test != test_after_edit).any(axis=1).all()


def test_wide_features_are_reduced_on_their_training_rows_unless_as_given(config):
    random = np.random.default_rng(0)
    datasets = [
        Vectors(str(width), ENTRIES, random.normal(500, 90, (len(ENTRIES), width)))
        for width in (2000, INPUTS + 1, INPUTS)
    ]

    splits = split_with(config, datasets)
    for dataset, drawn in zip(datasets[:2], splits[:2], strict=True):
        inputs, _ = dataset.category(drawn, "unit_variance").part("train")
        np.testing.assert_allclose(np.cov(inputs.T), np.eye(INPUTS), atol=1e-9)
    assert splits[2].projection is None

    as_given = split_with(config, datasets, supplied="as_given")
    assert [drawn.projection for drawn in as_given] == [None, None, None]


def test_a_draw_is_tested_on_no_version_of_its_training_images(config):
    original = Vectors("set", ENTRIES, np.zeros((len(ENTRIES), 3)))
    (drawn,) = split_with(config, [original])
    roles = list(drawn.roles)
    train = ENTRIES[roles.index("train")]
    test = ENTRIES[roles.index("test")]
    entries = [
        train | {"original": train["name"], "fingerprint": "new"},
        train | {"original": ""},
        test | {"original": test["name"], "fingerprint": "new"},
        test | {"original": "", "fingerprint": "new"},
        test | {"original": "", "fingerprint": "new", "label": "not drawn"},
    ]
    version = original._replace(entries=entries)
    assert list(held_out.usable_rows(original, drawn, version)) == [2, 3]
