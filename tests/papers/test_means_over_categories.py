"""A subject's mean score over the categories that they took."""

import numpy as np
import pandas as pd

from perceptlab.papers.expertise import groups


def test_a_gap_in_a_hard_category_raises_nobody_s_score():
    rows = [
        ("a", "easy", 0.9),
        ("a", "hard", 0.3),
        ("b", "easy", 0.9),
        ("b", "hard", 0.3),
        ("c", "easy", 0.9),
    ]
    scores = pd.DataFrame(rows, columns=["subject", "category", "vet"])
    np.testing.assert_allclose(groups.mean_over_categories(scores, ["vet"])["vet"], 0.6)
