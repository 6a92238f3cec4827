"""Score each participant's own networks under every condition."""

from collections.abc import Iterable, Iterator, Mapping

import pandas as pd

from perceptlab.lab.recognition.conditions.battery import Battery
from perceptlab.models.expertise.settings import Scoring
from perceptlab.models.expertise.subjects import with_category
from perceptlab.models.expertise.training import Snapshot
from perceptlab.papers.expertise import groups

_KEYS = ["subject", "category", "condition"]
_DECIMALS = 8  # A drop beyond these is rounding error.
_NO_PICTURES = "none: no picture under this condition is held out"


def score_participants(
    snapshots: Iterable[Snapshot], battery: Battery, scoring: Scoring
) -> pd.DataFrame:
    """A row for each participant, category and condition.

    A category is tested in the copy that learnt it, and the faces' score is the mean over the
    copies. A participant has no copy for a category of which their experience is not known.
    """
    tables: list[pd.DataFrame] = []
    for snapshot in snapshots:
        if snapshot.phase == "objects":
            tables += _score_copies(snapshot, battery, scoring)
    copies = pd.concat(tables)
    by_participant = copies.groupby([*_KEYS, "test"], as_index=False, sort=False).mean()
    return _in_order(by_participant, battery)


def _score_copies(snapshot: Snapshot, battery: Battery, scoring: Scoring) -> Iterator[pd.DataFrame]:
    """A table for each test that these copies take."""
    names = [subject["subject"] for subject in snapshot.subjects]
    has_copy = [bool(with_category(subject, snapshot.category)) for subject in snapshot.subjects]
    for category, condition in battery.pairs_for(snapshot):
        table = pd.DataFrame({"subject": names, "category": category, "condition": condition})
        if (category, condition) in battery.tests:
            table = table.assign(**_scores(snapshot, battery, category, condition, scoring))
        else:
            table = table.assign(test=_NO_PICTURES, trials=0)
        yield table[has_copy]


def _scores(
    snapshot: Snapshot, battery: Battery, category: str, condition: str, scoring: Scoring
) -> Mapping[str, object]:
    """The columns of one test. The scoring that is not configured has further ones."""
    result = battery.take(snapshot, category, condition)
    columns: dict[str, object] = {"test": result.test, "trials": result.changed[scoring].trials}
    for column, suffix, _, _ in groups.scorings(scoring):
        changed = result.changed[column.removeprefix("object_")]
        original = result.original[column.removeprefix("object_")]
        columns[f"accuracy{suffix}"] = changed.right
        columns[f"original{suffix}"] = original.right
        columns[f"drop{suffix}"] = (original.right - changed.right).round(_DECIMALS)
        columns[f"chance{suffix}"] = changed.possible / changed.options
    return columns


def _in_order(table: pd.DataFrame, battery: Battery) -> pd.DataFrame:
    """Each participant's rows together, with categories and conditions as the user listed them."""
    order = pd.DataFrame({"subject": table["subject"].unique()}).merge(
        pd.DataFrame(battery.pairs, columns=["category", "condition"]), how="cross"
    )
    return order.merge(table, on=_KEYS)
