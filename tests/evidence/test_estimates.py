import numpy as np
from scipy import stats

from perceptlab.evidence.estimates import contrast


def test_contrast_matches_welch():
    random = np.random.default_rng(0)
    narrow = random.normal(0, 1, 9)
    wide = random.normal(1, 3, 14)
    difference = contrast([narrow, wide], [1, -1], 0.95)
    expected = stats.ttest_ind(narrow, wide, equal_var=False).confidence_interval()
    np.testing.assert_allclose([difference.low, difference.high], expected)
