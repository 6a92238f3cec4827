"""The ICA kernel against scikit-learn's, and on sources that are known."""

import warnings

import numpy as np
import pytest
import skimage
from sklearn.decomposition import PCA, FastICA

from perceptlab.models.cost import ica
from perceptlab.models.cost.patches import whiten

PHOTO = skimage.data.camera()[100:300:2, 150:350:2] / 255
SAMPLES = 9001  # This is no whole number of vectors, so the kernel meets its padding.


@pytest.mark.parametrize("seed", range(4))
def test_ica_matches_scikit_learn_from_the_same_start(seed):
    white = whiten(PHOTO, 3, "mean_patch").white
    initial = np.random.default_rng(seed).normal(size=(9, 9))
    peer = FastICA(algorithm="deflation", whiten=False, w_init=initial, max_iter=200, tol=1e-4)
    with warnings.catch_warnings(action="ignore"):
        peer.fit(white.T)

    (unmixing,), converged = ica.fit(white, initial[None, :3], iterations=200, tolerance=1e-4)

    assert converged == [True]
    np.testing.assert_allclose(unmixing, peer.components_[:3], atol=1e-4)


def test_ica_unmixes_known_sources_and_reports_failure_to_converge():
    random = np.random.default_rng(0)
    sources = np.array(
        [random.laplace(size=SAMPLES), random.uniform(size=SAMPLES), random.choice([0, 1], SAMPLES)]
    )
    mixed = random.normal(size=(3, 3)) @ sources
    white = PCA(whiten=True).fit_transform(mixed.T).T
    initial = random.normal(size=(5, 3, 3))

    unmixings, _ = ica.fit(white, initial, iterations=200, tolerance=1e-6)
    for unmixing in unmixings:
        correlations = np.corrcoef(sources, unmixing @ white)[:3, 3:]
        assert (np.abs(correlations).max(axis=1) > 0.995).all()

    _, converged = ica.fit(white, initial, iterations=1, tolerance=1e-9)
    assert not any(converged)


def test_the_most_non_gaussian_sources_are_kept():
    random = np.random.default_rng(0)
    sources = [
        random.normal(size=SAMPLES),
        random.choice([-1, 1], SAMPLES),
        random.standard_t(30, SAMPLES),
        random.laplace(size=SAMPLES) ** 3,
    ]
    white = np.array(sources) / np.std(sources, axis=1, keepdims=True)

    kept = ica.most_non_gaussian(white, np.eye(4), count=2)

    assert set(kept.argmax(axis=1)) == {1, 3}
