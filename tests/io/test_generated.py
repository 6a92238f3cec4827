"""The generated data sets can stand in for real ones."""

import numpy as np
import pytest

from perceptlab.io.datasets.drawings import DRAWINGS
from perceptlab.io.datasets.generated import generate
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.gabor import Bank
from perceptlab.models.expertise.pca import fit
from perceptlab.models.expertise.sampling import assign_roles


@pytest.mark.parametrize("kind", DRAWINGS)
def test_generated_sets_are_about_as_hard_as_real_ones(config, kind):
    images, index = generate(kind, seed=0, size=64, classes=20, images=20)
    labels = np.array([entry["label"] for entry in index["entries"]])
    bank = Bank(64, config.expertise.gabor)
    features = bank(images)

    accuracies = []
    for seed in range(4):
        roles = np.array(assign_roles(index["entries"], config.expertise.sample, seed, kind))
        projection = fit(features[roles == "train"], 8, kind)
        inputs = projection.apply(features, "unit_variance")
        category = Category(kind, inputs, labels, roles, labels)
        accuracies.append(category.nearest_mean_accuracy())
    assert 0.45 < np.mean(accuracies) < 0.97
