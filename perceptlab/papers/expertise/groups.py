"""What the experiments' analyses share: subjects in groups by experience, and two scorings."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from perceptlab.evidence.estimates import Array
from perceptlab.models.expertise.settings import Scoring

ALL = "all categories"
TREND = "change in r per level of experience"
INTERACTION = "standardised face x experience term"
SCORINGS = {
    "all_outputs": "scored over all outputs",
    "within_category": "scored within the category",
}


def group_numbers(experience: Array, edges: Sequence[float]) -> Array:
    """Groups from 1, cut at `edges` SDs from the mean experience. Each row is one cohort."""
    offsets = experience - experience.mean(axis=-1, keepdims=True)
    spread = np.sqrt((offsets**2).sum(axis=-1, keepdims=True) / max(offsets.shape[-1] - 1, 1))
    distance = (offsets / np.where(np.ptp(experience, axis=-1, keepdims=True), spread, 1)).round(9)
    return np.asarray(np.searchsorted(edges, distance, side="right") + 1)


def over_categories(scores: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Each subject's means. With gaps, `columns` are first rid of each category's difficulty."""
    if scores["category"].value_counts().min() < scores["subject"].nunique():
        by_category = scores.groupby("category")[list(columns)]
        easier = by_category.transform("mean") - by_category.mean().mean()
        scores = scores.assign(**(scores[list(columns)] - easier))
    means = scores.drop(columns="category").groupby("subject", sort=False).mean()
    return means.assign(**means[list(columns)].clip(0, 1)).reset_index()


def per_subject(scores: pd.DataFrame, edges: Sequence[float]) -> pd.DataFrame:
    """One row for each subject, with scores averaged over their object categories."""
    subjects = over_categories(scores, [name for name in scores if name.startswith("object_")])
    subjects = subjects.round({"epochs": 0})
    subjects = subjects.astype({"hidden": int, "epochs": int, "face_epochs": int})
    subjects["group"] = group_numbers(subjects["experience"].to_numpy(), edges)
    return leading(subjects, "subject", "hidden", "epochs", "group")


def within_categories(scores: pd.DataFrame, edges: Sequence[float]) -> pd.Series:
    """Each row's group, by experience of its own category."""
    experience = scores.groupby("category")["experience"]
    return experience.transform(lambda own: group_numbers(own.to_numpy(), edges)).astype(int)


def with_scoring(scores: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    return scores.assign(object_accuracy=scores[f"object_{scoring}"])


def leading(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return table[[*columns, *table.columns.drop(list(columns))]]


def scorings(chosen: Scoring) -> Iterator[tuple[str, str, str, bool]]:
    """For the configured scoring and then the other: its column, and how its claims are marked."""
    yield f"object_{chosen}", "", "", True
    for other, wording in SCORINGS.items():
        if other != chosen:
            yield f"object_{other}", f"_{other}", f" ({wording})", False
