"""Tables that give items their classes."""

from pathlib import Path

import numpy as np
import pandas as pd

from perceptlab.io.datasets.labelling import SPLITS, VALIDATION
from perceptlab.io.datasets.settings import Source
from perceptlab.io.tables.cells import is_missing
from perceptlab.io.tables.reader import Table


def open_labelled(path: Path, source: Source, *more: str, numeric_rest: bool = False) -> Table:
    """A table with `label` and perhaps `split`. Of `more`, the first is required."""
    words, headers = ["label", "split", *more], source.columns.model_dump()
    return Table(
        path, ["label", *more[:1]], words, [], headers, "the data set's `columns`", numeric_rest
    )


def classes(table: Table, optional: pd.Series | bool = False) -> pd.DataFrame:
    """The label and split of each row that has them, less the rows for validation.

    In the rows where it is `optional`, the split may be missing though others have one.
    """
    if not is_missing(splits := table.text("split")).all():
        table.leave_out(is_missing(splits, names=True) & np.logical_not(optional), "no split")
    table.need("label")
    table.leave_out(table.text("split").str.lower().map(SPLITS) == VALIDATION, "for validation")
    labels, typed = table.text("label"), table.text("split")
    first = labels.groupby(labels.str.casefold()).transform("first")
    odd = labels != first
    table.fault(
        labels.index[odd],
        "the labels '" + labels[odd] + "' and '" + first[odd] + "' differ only in letter case. "
        "Spell them alike if they are one class, or rename one.",
    )
    split = typed.str.lower().map(SPLITS).astype(object).mask(is_missing(typed), "")
    table.fault(split.index[split.isna()], "split is '" + typed + "'. Write train, test or val.")
    return pd.DataFrame({"label": labels, "split": split})
