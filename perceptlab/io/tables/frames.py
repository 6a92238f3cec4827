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
)


def _unescape(text: str) -> str:
    """Remove the apostrophe that `writer` puts before text that looks like a formula."""
    return text.removeprefix("'")


def read(*paths: Path | BytesIO) -> pd.DataFrame:
    """One table from one or more files, with names restored as they were typed."""
    converters = dict.fromkeys(TEXT_COLUMNS, _unescape)
    parts = [
        pd.read_csv(path, converters=converters, keep_default_na=False, na_values=[""])
        for path in paths
    ]
    table = pd.concat(parts, ignore_index=True)
    text = {name: table[name].astype(str).fillna("") for name in TEXT_COLUMNS if name in table}
    return table.assign(**text)
