"""The pairs of pictures that would best tell two models apart."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from simulated_raters import made_up_measures

from perceptlab.lab.preference.pictures import disagreement


def test_the_first_pair_is_the_one_with_the_widest_disagreement():
    z_scores = stats.zscore(np.random.default_rng(0).normal(size=(30, 4)), ddof=1)
    measures = pd.DataFrame(z_scores, columns=["ica", "febam", "pca", "mean"])
    measures = measures.assign(image=range(30), condition="")
    pairs = disagreement.analyse(measures, ["ica", "pca"])["disagreements"]
    pictures = list(measures.itertuples())
    widest = max(min(a.ica - b.ica, b.pca - a.pca) for a in pictures for b in pictures)
    assert pairs["disagreement"][0] == pytest.approx(widest)
    assert (pairs["ica_difference"] > 0).all()
    assert (pairs["pca_difference"] < 0).all()
    assert pairs[["image_a", "image_b"]].stack().is_unique


@pytest.mark.parametrize("direction", [1, -1])
def test_by_default_the_pairs_split_ica_from_its_closest_rival(direction):
    measures = made_up_measures(0)
    noise = np.random.default_rng(1).normal(0, 0.7, len(measures))
    measures["symmetry"] = direction * (measures["ica"] + noise)
    measures["ica_variance_rebuilt"] = measures["ica"]
    pairs = disagreement.analyse(measures, None)["disagreements"]
    assert len(pairs) > 0
    assert (pairs["ica_difference"] > 0).all()
    assert (direction * pairs["symmetry_difference"] < 0).all()
