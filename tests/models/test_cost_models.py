import warnings

import numpy as np
import pandas as pd
import pytest
import skimage
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from sklearn.decomposition import PCA, FastICA
from sklearn.feature_extraction.image import extract_patches_2d, reconstruct_from_patches_2d
from support import changed

from perceptlab import api
from perceptlab.io.images.framing import whole
from perceptlab.models.cost import febam, ica, patches, scoring
from perceptlab.models.cost.settings import Ica

PHOTO = skimage.data.camera()[100:300:2, 150:350:2] / 255


@pytest.fixture
def model(config):
    return config.cost.model


def scores(image, model, starts=3, **changes):
    fits = scoring.fit_all(image, starts, (0,), changed(model, **changes))
    return pd.DataFrame(fit.row() for fit in fits).set_index("model")


def rebuilt_psnr(rows, image, patch=3):
    rebuilt = reconstruct_from_patches_2d(rows.reshape(-1, patch, patch), image.shape)
    return skimage.metrics.peak_signal_noise_ratio(image, rebuilt, data_range=1)


@pytest.mark.parametrize("seed", range(4))
def test_ica_matches_scikit_learn_from_the_same_start(seed):
    white = patches.whiten(PHOTO, 3, "mean_patch").white
    start = np.random.default_rng(seed).normal(size=(9, 9))
    peer = FastICA(algorithm="deflation", whiten=False, w_init=start, max_iter=200, tol=1e-4)
    with warnings.catch_warnings(action="ignore"):
        peer.fit(white.T)
    (found,), converged = ica.fit(white, start[None, :3], 200, 1e-4)
    assert converged == [True]
    np.testing.assert_allclose(found, peer.components_[:3], atol=1e-4)


def test_ica_unmixes_known_sources_and_reports_failure_to_converge():
    random = np.random.default_rng(0)
    sources = np.array(
        [random.laplace(size=9001), random.uniform(size=9001), random.choice([0, 1], 9001)]
    )
    white = PCA(whiten=True).fit_transform((random.normal(size=(3, 3)) @ sources).T).T
    starts = random.normal(size=(5, 3, 3))
    for unmixing in ica.fit(white, starts, 200, 1e-6)[0]:
        match = np.abs(np.corrcoef(sources, unmixing @ white)[:3, 3:])
        assert (match.max(axis=1) > 0.995).all()
    assert not any(ica.fit(white, starts, 1, 1e-9)[1])


def test_the_most_non_gaussian_sources_are_kept():
    random = np.random.default_rng(0)
    sources = [
        random.normal(size=9001),
        random.choice([-1, 1], 9001),
        random.standard_t(30, 9001),
        random.laplace(size=9001) ** 3,
    ]
    white = np.array(sources) / np.std(sources, axis=1, keepdims=True)
    assert set(ica.most_non_gaussian(white, np.eye(4), 2).argmax(axis=1)) == {1, 3}


def test_keeping_the_most_non_gaussian_features_is_another_reading(model):
    first, chosen = (
        scores(PHOTO, model, 8, ica=changed(model.ica, keep=keep))
        for keep in ("first", "most_non_gaussian")
    )
    assert set(chosen["features"]["ica"]) == {3}
    assert chosen["psnr"]["ica"].std() < first["psnr"]["ica"].std()


@pytest.mark.parametrize(
    "name", ["camera", "coffee", "astronaut", "grass", "moon", "text", "brick"]
)
def test_noise_makes_no_picture_cheaper(name):
    clean = whole(Image.fromarray(getattr(skimage.data, name)()), None, name, "green", 100)
    noisy = (clean + np.random.default_rng(0).normal(0, 20 / 255, clean.shape)).clip(0, 1)
    before, after = (
        api.score_image(own, 16).groupby("model")["psnr"].mean() for own in (clean, noisy)
    )
    assert (after - before).max() < 1


def test_readings_that_share_fits_give_what_each_would_alone(model):
    choosing = changed(model, ica=changed(model.ica, keep="most_non_gaussian"))
    readings = model, changed(model, centre="mean_patch"), choosing
    alone = [[fit.row() for fit in scoring.fit_all(PHOTO, 3, (0,), own)] for own in readings]
    assert list(scoring.under_readings(PHOTO, 3, (0,), readings)) == alone


def test_the_start_that_is_shown_has_the_median_score(model):
    rows = [fit.row() for fit in scoring.fit_all(PHOTO, 7, (0,), model)]
    shown = {fit.model: fit.row()["psnr"] for fit in scoring.typical(PHOTO, rows, (0,), model)}
    assert shown == dict(pd.DataFrame(rows).groupby("model")["psnr"].median())


def transmit(a, delta):
    return np.where(np.abs(a) > 1, np.sign(a), (delta + 1) * a - delta * a**3)


def splitmix(state, count, below):
    for _ in range(count):
        bits = state = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield (bits >> 32) * below >> 32


def test_febam_matches_a_plain_reference():
    cut, random = patches.whiten(PHOTO, 3, "mean_patch"), np.random.default_rng(0)
    assert np.abs(cut.white).max() > 3.32  # Where clipping after the cubic would flip the sign.
    ws, vs = random.uniform(-1, 1, (11, 3, 9)), random.uniform(-1, 1, (11, 9, 3))
    found_w, found_v = febam.fit(cut.white, ws, vs, np.arange(11, dtype=np.uint64), 700, 0.005, 0.1)
    for start in (0, 7, 10):
        w, v = ws[start], vs[start]
        for drawn in splitmix(start, 700, 9604):
            x0 = cut.white[:, drawn]
            y0 = transmit(w @ x0, 0.1)
            x1 = transmit(v @ y0, 0.1)
            y1 = transmit(w @ x1, 0.1)
            w, v = w + 0.005 * np.outer(y0 - y1, x0 + x1), v + 0.005 * np.outer(x0 - x1, y0 + y1)
        np.testing.assert_allclose(found_w[start], w, atol=2e-5)
        np.testing.assert_allclose(found_v[start], v, atol=2e-5)
        recalled = febam.Recaller(cut.white, 3, 0.1)(w, v)
        np.testing.assert_allclose(
            recalled, transmit(v @ transmit(w @ cut.white, 0.1), 0.1), atol=1e-5
        )


def test_one_febam_step_worked_on_paper():
    # W x0 = 4, so y0 = 1. V y0 = (0.5, -2), so x1 = (0.5375, -1). W x1 = 0.5, so y1 = 0.5375.
    x0, w, v = np.array([[0.5375], [-8.0]]), np.array([[[0, -0.5]]]), np.array([[[0.5], [-2]]])
    w, v = febam.fit(x0, w, v, np.zeros(1, np.uint64), 1, 0.01, 0.1)
    np.testing.assert_allclose(
        w.ravel(), [0.01 * 0.4625 * 1.075, -0.5 + 0.01 * 0.4625 * -9], atol=1e-6
    )
    np.testing.assert_allclose(v.ravel(), [0.5, -2 + 0.01 * -7 * 1.5375], atol=1e-6)


@pytest.mark.parametrize(
    ("centre", "patch"), [("mean_patch", 3), ("each_patch", 3), ("mean_patch", 8)]
)
def test_the_baselines_match_scikit_learn_and_scikit_image(model, centre, patch):
    rows = extract_patches_2d(PHOTO, (patch, patch)).reshape(-1, patch**2)
    own = rows.mean(axis=1, keepdims=True) * (centre == "each_patch")
    pca = PCA(3).fit(rows - own)
    found = scores(PHOTO, model, 1, centre=centre, patch=patch)["psnr"]
    rebuilt = pca.inverse_transform(pca.transform(rows - own)) + own
    assert found["pca"] == pytest.approx(rebuilt_psnr(rebuilt, PHOTO, patch), abs=1e-8)
    assert found["mean"] == pytest.approx(rebuilt_psnr(pca.mean_ + own, PHOTO, patch), abs=1e-8)


def test_ica_in_three_dimensions_is_pca(model):
    found = scores(PHOTO, model, whitening="features_only")["psnr"]
    np.testing.assert_allclose(found["ica"], found["pca"], atol=1e-9)
    assert np.ptp(scores(PHOTO, model, starts=8)["psnr"]["ica"]) > 1e-3


@settings(max_examples=10, derandomize=True, deadline=None)
@given(seed=st.integers(0, 1000), size=st.integers(8, 40))
def test_with_all_features_ica_rebuilds_exactly(seed, size):
    cut = patches.whiten(np.random.default_rng(seed).random((size, size)), 3, "mean_patch")
    for fit in scoring.fit_ica(
        cut, 9, [0, 1], (seed,), Ica(iterations=200, tolerance=1e-4, keep="first")
    ):
        assert np.abs(fit.error).max() < 1e-9
        assert (fit.row()["psnr"], fit.row()["capped"]) == (100, True)


@pytest.mark.parametrize("centre", ["mean_patch", "each_patch"])
@pytest.mark.parametrize(
    ("image", "features"),
    [
        (np.full((20, 20), 0.3), 0),
        (np.tile([0.0, 1], (20, 10)), 1),
        (np.repeat([[0.0, 1]] * 20, 10, axis=1), None),
    ],
)
def test_images_with_few_dimensions_are_rebuilt_and_flagged(model, image, features, centre):
    found = scores(image, model, centre=centre)
    assert np.isfinite(found["psnr"]).all()
    assert found.loc[["ica", "pca"], "capped"].all()
    assert found.loc["mean", "capped"] == (features == 0)
    if features is not None:
        assert found.loc["pca", "features"] == features


def test_a_start_does_not_depend_on_how_many_there_are(model):
    few, many = (scores(PHOTO, model, starts).query("start < 2") for starts in (2, 11))
    pd.testing.assert_frame_equal(few, many, check_exact=True)
