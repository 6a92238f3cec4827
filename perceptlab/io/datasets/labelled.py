"""Tables that give items their classes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.base.notes import Note
from perceptlab.io.datasets.labelling import SPLITS, VALIDATION
from perceptlab.io.datasets.settings import Source
from perceptlab.io.tables.cells import is_missing, is_missing_name
from perceptlab.io.tables.headers import canonical
from perceptlab.io.tables.reader import Schema, read_table
from perceptlab.io.tables.settings import TableSource
from perceptlab.io.tables.summaries import leave_out_totals
from perceptlab.io.tables.table import Table

_NAME_HEADER = re.compile(
    r"((image|img|picture|stimulus|stim|file)_?)?(name|id|path|file)s?|images?|pictures?|stimul(us|i)"
)


class LabelledRows(NamedTuple):
    """Rows of features as a file holds them."""

    labels: pd.DataFrame  # label and split, by row number
    values: NDArray[np.floating]  # (rows, features)
    headers: list[str]  # of the features
    notes: list[Note]


def is_name_header(header: str) -> bool:
    """Whether a column or a variable says that it names the pictures, as `file_names` does."""
    return bool(_NAME_HEADER.fullmatch(canonical(header)))


def read_labelled_table(
    table: TableSource,
    source: Source,
    *,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    others_are_numbers: bool = False,
) -> Table:
    """A table with `label`, perhaps `split`, and these further columns of names."""
    schema = Schema(
        name_columns=["label", "split", *required, *optional],
        required=["label", *required],
        headers=source.columns.model_dump(),
        setting="the data set's `columns`",
        others_are_numbers=others_are_numbers,
    )
    return read_table(table, schema)


def _check_spellings(table: Table, labels: pd.Series) -> None:
    folded = labels.str.normalize("NFKC").str.casefold().str.rstrip(".")
    first_spellings = labels.groupby(folded).transform("first")
    differs = labels != first_spellings
    pairs = "'" + labels[differs] + "' and '" + first_spellings[differs] + "'"
    table.add_fault(
        labels.index[differs],
        "the labels " + pairs + " differ only in letter case, width or a full stop. "
        "Spell them alike if they are one class, or rename one.",
    )


def _read_splits(table: Table) -> pd.Series:
    text = table.text("split")
    splits = text.str.lower().map(SPLITS).astype(object).mask(is_missing(text), "")
    table.add_fault(
        splits.index[splits.isna()], "split is '" + text + "'. Write train, test or val."
    )
    return splits


def read_labels(table: Table, split_is_optional: pd.Series | bool = False) -> pd.DataFrame:
    """The label and split of each row that has them, less the rows for validation.

    If any row has a split, all need one, except those in which `split_is_optional`.
    """
    splits = table.text("split")
    if not is_missing(splits).all():
        table.leave_out(is_missing_name(splits) & np.logical_not(split_is_optional), "no split")
    table.leave_out_unnamed("label")
    leave_out_totals(table, table.positions["label"])
    for_validation = table.text("split").str.lower().map(SPLITS) == VALIDATION
    table.leave_out(for_validation, "for validation")
    labels = table.text("label")
    _check_spellings(table, labels)
    return pd.DataFrame({"label": labels, "split": _read_splits(table)})
