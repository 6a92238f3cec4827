"""The interaction of evidence/regression.py, for tens of thousands of cohorts."""

import math

import numpy as np

from perceptlab.evidence.correlation import CONSTANT, obstacle
from perceptlab.evidence.estimates import UNKNOWN, Array, Estimate, around


def interaction(objects: Array, faces: Array, experience: Array, level: float) -> Estimate:
    """The standardised face x experience term when predicting the object score (HC3 errors)."""
    if len(faces) < 8 or obstacle(objects, faces) or obstacle(faces, experience):
        return UNKNOWN
    y, a, b = ((v - v.mean()) / v.std() for v in (objects, faces, experience))
    design = np.array([np.ones(len(y)), a, b, a * b])
    gram = design @ design.T
    if np.linalg.cond(gram) > 1e10:
        return UNKNOWN
    solver = np.linalg.inv(gram) @ design
    coefficients, leverage = solver @ y, (solver * design).sum(axis=0)
    if leverage.max() > 1 - CONSTANT:
        return UNKNOWN
    influence = solver[3] * (y - coefficients @ design) / (1 - leverage)
    return around(coefficients[3], math.sqrt((influence**2).sum()), len(y) - 4, level)
