"""Accuracies and their differences, with intervals over both the trials and those who took them.

A table of *answers* has a row for each subject and trial, with `correct` from 0 to 1.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from perceptlab.evidence.crossed_means import rating_contrast
from perceptlab.evidence.estimates import UNKNOWN, Estimate

_AS_RATINGS = {"subject": "chooser", "trial": "picture", "correct": "y"}
# Groups of subjects share their trials, as conditions share their subjects.
_AS_RATINGS_OF_SUBJECTS = {"trial": "chooser", "subject": "picture", "correct": "y"}


def accuracy(answers: pd.DataFrame, confidence: float) -> Estimate:
    estimate = signed_sum([answers], [1], confidence)
    return Estimate(*np.clip(estimate, 0, 1))


def signed_sum(groups: Sequence[pd.DataFrame], signs: list[int], confidence: float) -> Estimate:
    """The sum of the groups' accuracies, each times 1 or -1. No trial is in two groups."""
    if any(group.empty for group in groups):
        return UNKNOWN
    ratings = [group[list(_AS_RATINGS)].rename(columns=_AS_RATINGS) for group in groups]
    value, low, high = rating_contrast(ratings, signs, confidence)
    room_below, room_above = _room_for_unseen_trials(groups, signs, confidence)
    return Estimate(
        value, np.minimum(low, value - room_below), np.maximum(high, value + room_above)
    )


def lead_of_subjects(first: pd.DataFrame, second: pd.DataFrame, confidence: float) -> Estimate:
    """How much better one group of subjects does than another, on the same trials."""
    ratings = [group.rename(columns=_AS_RATINGS_OF_SUBJECTS) for group in (first, second)]
    return rating_contrast(ratings, [1, -1], confidence)


def _room_for_unseen_trials(
    groups: Sequence[pd.DataFrame], signs: list[int], confidence: float
) -> tuple[float, float]:
    """How far the sum would fall, and rise, if a few more trials all went one way.

    Five trials that are all passed have no spread, but do not show that every trial would be. For
    them, this gives Wilson's interval.
    """
    unseen = ndtri((1 + confidence) / 2) ** 2
    falls = []
    rises = []
    for group, sign in zip(groups, signs, strict=True):
        share_unseen = unseen / (group["trial"].nunique() + unseen)
        right = group["correct"].mean()
        falls.append(share_unseen * (right if sign > 0 else 1 - right))
        rises.append(share_unseen - falls[-1])
    return float(np.linalg.norm(falls)), float(np.linalg.norm(rises))
