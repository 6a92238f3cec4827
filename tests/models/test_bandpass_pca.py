"""The PCA of each band against the eigenvectors of its covariance."""

import numpy as np
import pytest
from scipy.stats import zscore

from perceptlab.base.errors import InputError
from perceptlab.models.expertise.pca import fit

COMPONENTS = 8


def plain_scores(train, test, scaling):
    """The scaled scores of one band's test images."""
    variances, axes = np.linalg.eigh(np.cov(train.T))
    leading = np.argsort(-variances)[:COMPONENTS]
    axes = axes[:, leading]
    # As in scikit-learn, each axis's largest loading is positive.
    largest_loadings = axes[np.abs(axes).argmax(axis=0), range(COMPONENTS)]
    scores = (test - train.mean(axis=0)) @ (axes * np.sign(largest_loadings))
    if scaling == "per_image":
        return zscore(scores, axis=1, ddof=1)
    return scores / np.sqrt(variances[leading])


@pytest.mark.parametrize("scaling", ["unit_variance", "per_image"])
def test_bandpass_pca_matches_the_covariance_s_eigenvectors(scaling):
    train, test = np.split(np.random.default_rng(0).normal(size=(360, 3, 50)), [60])
    expected = [plain_scores(train[:, band], test[:, band], scaling) for band in range(3)]
    inputs = fit(train, COMPONENTS, "set").apply(test, scaling)
    np.testing.assert_allclose(inputs, np.hstack(expected), atol=1e-9)


def test_too_few_images_for_the_pca_are_refused():
    with pytest.raises(InputError, match=r"moths vary in only 5 ways.*pca\.components"):
        fit(np.random.default_rng(0).normal(size=(6, 2, 50)), COMPONENTS, "moths")
