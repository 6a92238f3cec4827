import math

import pytest

from perceptlab.evidence.claims import POSITIVE, matters, near
from perceptlab.evidence.estimates import Estimate


@pytest.mark.parametrize(
    ("rule", "low", "high", "verdict"),
    [
        (POSITIVE, 0.1, 0.3, "holds"),
        (POSITIVE, -0.1, 0.3, "inconclusive"),
        (POSITIVE, 0, 0, "fails"),
        (POSITIVE, math.nan, math.nan, "inconclusive"),
        (matters(0.5, "dB"), 0.1, 0.6, "holds"),
        (matters(0.5, "dB"), 0.1, 0.4, "fails"),
        (matters(0.5, "dB"), -0.1, 0.6, "inconclusive"),
        (near(0.5, 0.15), 0.4, 0.6, "holds"),
        (near(0.5, 0.15), 0.1, 0.9, "inconclusive"),
        (near(0.5, 0.15), 0.1, 0.3, "fails"),
    ],
)
def test_verdict_rules(rule, low, high, verdict):
    assert rule.verdict(Estimate((low + high) / 2, low, high)) == verdict
