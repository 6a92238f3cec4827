"""Read the workflow's own CSV tables."""

from io import BytesIO
from pathlib import Path

import pandas as pd

# Columns of names, in which 007 is not 7.
TEXT_COLUMNS = (
    "subject",
    "category",
    "dataset",
    "label",
    "name",
    "image",
    "image_a",
    "image_b",
    "copy_of",
    "variant",
    "condition",
    "learnt",
    "outcome",
    "chooser",
    "side",
    "model",
    "measure",
    "first",
    "second",
    "predictors",
    "rival",
    "ranks_like",
    "response",
    "shape",
    "item",
    "verdict",
    "as_configured",
    "rule",
    "published",
    "reason",
    "note",
    "sha256",
    "credit",
    "design",
    "source",
    "data",
    "claim",
    "checksum",
    "version",
    "trial",
    "answer",
    "trained_on",
)
_TEXT_PREFIX = "factor_"  # The rest of such a column's name is the user's.


def _unescape(text: str) -> str:
    """Remove the apostrophe that `writer` puts before text that looks like a formula."""
    return text.removeprefix("'")


def _is_text(column: str) -> bool:
    return column in TEXT_COLUMNS or column.startswith(_TEXT_PREFIX)


def _read_file(path: Path | BytesIO) -> pd.DataFrame:
    columns = pd.read_csv(path, nrows=0).columns
    if isinstance(path, BytesIO):
        path.seek(0)
    converters = dict.fromkeys(filter(_is_text, columns), _unescape)
    return pd.read_csv(path, converters=converters, keep_default_na=False, na_values=[""])


def read(*paths: Path | BytesIO) -> pd.DataFrame:
    """One table from one or more files, with names restored as they were typed."""
    table = pd.concat(map(_read_file, paths), ignore_index=True)
    text = {name: table[name].astype(str).fillna("") for name in filter(_is_text, table.columns)}
    return table.assign(**text)
