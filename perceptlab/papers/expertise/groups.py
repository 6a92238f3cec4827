"""What the experiments' analyses share: subjects in groups by experience, and two scorings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.models.expertise.settings import Scoring

ALL = "all categories"
TREND = "change in r per level of experience"
INTERACTION = "standardised face x experience term"
SCORINGS = {
    "all_outputs": "scored over all outputs",
    "within_category": "scored within the category",
}
_EDGE_DECIMALS = 9  # Rounding errors must not move a subject who is exactly on an edge.


class ScoringColumn(NamedTuple):
    """The column of one way to score objects, and how the results on it are marked."""

    column: str
    name_suffix: str  # for the names of claims and of columns
    claim_suffix: str  # for the wording of claims
    primary: bool


def scorings(configured: Scoring) -> tuple[ScoringColumn, ScoringColumn]:
    """The configured scoring, whose results are unmarked, and then the other one."""
    (other,) = SCORINGS.keys() - {configured}
    return (
        ScoringColumn(f"object_{configured}", "", "", primary=True),
        ScoringColumn(f"object_{other}", f"_{other}", f" ({SCORINGS[other]})", primary=False),
    )


def with_scoring(scores: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    """A copy whose column `object_accuracy` holds the scores under this scoring."""
    return scores.assign(object_accuracy=scores[f"object_{scoring}"])


def group_numbers(experience: NDArray[np.float64], edges: Sequence[float]) -> NDArray[np.intp]:
    """Groups from 1, cut at `edges` SDs from the mean experience. Each row is one cohort."""
    offsets = experience - experience.mean(axis=-1, keepdims=True)
    degrees_of_freedom = max(offsets.shape[-1] - 1, 1)
    sd = np.sqrt((offsets**2).sum(axis=-1, keepdims=True) / degrees_of_freedom)
    varies = np.ptp(experience, axis=-1, keepdims=True) != 0
    standardised = (offsets / np.where(varies, sd, 1)).round(_EDGE_DECIMALS)
    return np.asarray(np.searchsorted(edges, standardised, side="right") + 1)


def groups_within_categories(scores: pd.DataFrame, edges: Sequence[float]) -> pd.Series:
    """Each row's group, by the experience of that row's category."""

    def groups_of(experience: pd.Series) -> NDArray[np.intp]:
        return group_numbers(experience.to_numpy(), edges)

    return scores.groupby("category")["experience"].transform(groups_of).astype(int)


def mean_over_categories(scores: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Each subject's means over their categories.

    If some subjects lack a category, `columns` are first rid of each category's difficulty.
    """
    columns = list(columns)
    has_gaps = scores["category"].value_counts().min() < scores["subject"].nunique()
    if has_gaps:
        by_category = scores.groupby("category")[columns]
        ease = by_category.transform("mean") - by_category.mean().mean()
        adjusted = scores[columns] - ease
        scores = scores.assign(**adjusted)
    means = scores.drop(columns="category").groupby("subject", sort=False).mean()
    bounded = means[columns].clip(0, 1)
    return means.assign(**bounded).reset_index()


def per_subject(scores: pd.DataFrame, edges: Sequence[float]) -> pd.DataFrame:
    """One row for each subject, with scores averaged over their object categories."""
    object_columns = [name for name in scores if name.startswith("object_")]
    subjects = mean_over_categories(scores, object_columns)
    subjects = subjects.round({"epochs": 0})
    subjects = subjects.astype({"hidden": int, "epochs": int, "face_epochs": int})
    subjects["group"] = group_numbers(subjects["experience"].to_numpy(), edges)
    return move_to_front(subjects, "subject", "hidden", "epochs", "group")


def move_to_front(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """The table with these columns moved to the front."""
    others = table.columns.drop(list(columns))
    return table[[*columns, *others]]
