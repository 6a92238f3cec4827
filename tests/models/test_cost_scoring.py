"""Whole images scored under the cost models, their baselines, and each reading of the method."""

import numpy as np
import pandas as pd
import pytest
import skimage
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.feature_extraction.image import extract_patches_2d, reconstruct_from_patches_2d
from support import changed

from perceptlab import api
from perceptlab.io.images.framing import resize_to_area
from perceptlab.models.cost import scoring
from perceptlab.models.cost.patches import whiten
from perceptlab.models.cost.settings import Ica

PHOTO = skimage.data.camera()[100:300:2, 150:350:2] / 255
IDENTITY = (0,)


@pytest.fixture
def model(config):
    return config.cost.model


def score_rows(image, model, starts):
    return [fit.row() for fit in scoring.fit_all(image, starts, IDENTITY, model)]


def score_table(image, model, starts=3, **changes):
    rows = score_rows(image, changed(model, **changes), starts)
    return pd.DataFrame(rows).set_index("model")


def keeping(model, keep):
    """The model with another choice of ICA's features."""
    return changed(model, ica=changed(model.ica, keep=keep))


def psnr_of_patches(rows, image, patch):
    rebuilt = reconstruct_from_patches_2d(rows.reshape(-1, patch, patch), image.shape)
    return skimage.metrics.peak_signal_noise_ratio(image, rebuilt, data_range=1)


def test_keeping_the_most_non_gaussian_features_is_another_reading(model):
    first = score_table(PHOTO, keeping(model, "first"), starts=8).loc["ica"]
    non_gaussian = score_table(PHOTO, keeping(model, "most_non_gaussian"), starts=8).loc["ica"]

    assert set(non_gaussian["features"]) == {3}
    assert non_gaussian["psnr"].std() < first["psnr"].std()


@pytest.mark.parametrize(
    "name", ["camera", "coffee", "astronaut", "grass", "moon", "text", "brick"]
)
def test_noise_makes_no_picture_cheaper(name):
    picture = Image.fromarray(getattr(skimage.data, name)())
    clean = resize_to_area(picture, None, name, "green", 100)
    noise = np.random.default_rng(0).normal(0, 20 / 255, clean.shape)
    noisy = (clean + noise).clip(0, 1)

    clean_psnr = api.score_image(clean, 16).groupby("model")["psnr"].mean()
    noisy_psnr = api.score_image(noisy, 16).groupby("model")["psnr"].mean()

    assert (noisy_psnr - clean_psnr).max() < 1


def test_readings_that_share_fits_give_what_each_would_alone(model):
    readings = [model, changed(model, centre="mean_patch"), keeping(model, "most_non_gaussian")]
    alone = [score_rows(PHOTO, reading, starts=3) for reading in readings]

    assert list(scoring.score_readings(PHOTO, 3, IDENTITY, readings)) == alone


def test_the_start_that_is_shown_has_the_median_score(model):
    rows = score_rows(PHOTO, model, starts=7)
    medians = pd.DataFrame(rows).groupby("model")["psnr"].median()

    fits = scoring.typical_fits(PHOTO, rows, IDENTITY, model)

    assert {fit.model: fit.row()["psnr"] for fit in fits} == dict(medians)


@pytest.mark.parametrize(
    ("centre", "patch"), [("mean_patch", 3), ("each_patch", 3), ("mean_patch", 8)]
)
def test_the_baselines_match_scikit_learn_and_scikit_image(model, centre, patch):
    rows = extract_patches_2d(PHOTO, (patch, patch)).reshape(-1, patch**2)
    offsets = rows.mean(axis=1, keepdims=True) if centre == "each_patch" else np.zeros_like(rows)
    pca = PCA(3).fit(rows - offsets)
    rebuilt_by_pca = pca.inverse_transform(pca.transform(rows - offsets)) + offsets
    rebuilt_by_mean = pca.mean_ + offsets

    psnr = score_table(PHOTO, model, starts=1, centre=centre, patch=patch)["psnr"]

    assert psnr["pca"] == pytest.approx(psnr_of_patches(rebuilt_by_pca, PHOTO, patch), abs=1e-8)
    assert psnr["mean"] == pytest.approx(psnr_of_patches(rebuilt_by_mean, PHOTO, patch), abs=1e-8)


def test_ica_in_three_dimensions_is_pca(model):
    in_three = score_table(PHOTO, model, whitening="features_only")["psnr"]
    np.testing.assert_allclose(in_three["ica"], in_three["pca"], atol=1e-9)

    in_all = score_table(PHOTO, model, starts=8)["psnr"]
    assert np.ptp(in_all["ica"]) > 1e-3


@settings(max_examples=10, derandomize=True, deadline=None)
@given(seed=st.integers(0, 1000), size=st.integers(8, 40))
def test_with_all_features_ica_rebuilds_exactly(seed, size):
    image = np.random.default_rng(seed).random((size, size))
    patches = whiten(image, 3, "mean_patch")
    ica = Ica(iterations=200, tolerance=1e-4, keep="first")

    for fit in scoring.fit_ica(patches, features=9, starts=[0, 1], identity=(seed,), settings=ica):
        assert np.abs(fit.error).max() < 1e-9
        assert fit.row()["psnr"] == 100
        assert fit.row()["capped"]


@pytest.mark.parametrize("centre", ["mean_patch", "each_patch"])
@pytest.mark.parametrize(
    ("image", "features"),
    [
        pytest.param(np.full((20, 20), 0.3), 0, id="flat"),
        pytest.param(np.tile([0.0, 1], (20, 10)), 1, id="stripes"),
        pytest.param(np.repeat([[0.0, 1]] * 20, 10, axis=1), None, id="one edge"),
    ],
)
def test_images_with_few_dimensions_are_rebuilt_and_flagged(model, image, features, centre):
    scores = score_table(image, model, centre=centre)

    assert np.isfinite(scores["psnr"]).all()
    assert scores.loc[["ica", "pca"], "capped"].all()
    assert scores.loc["mean", "capped"] == (features == 0)
    if features is not None:
        assert scores.loc["pca", "features"] == features


def test_a_start_does_not_depend_on_how_many_there_are(model):
    among_few = score_table(PHOTO, model, starts=2).query("start < 2")
    among_many = score_table(PHOTO, model, starts=11).query("start < 2")

    pd.testing.assert_frame_equal(among_few, among_many, check_exact=True)
