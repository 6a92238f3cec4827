"""Read features and their labels from a NumPy or MATLAB file."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.io import loadmat
from scipy.io.matlab import MatReadError
from scipy.sparse import issparse

from perceptlab.base import limits
from perceptlab.base.errors import InputError, some
from perceptlab.base.notes import Note
from perceptlab.io.datasets.labelled import classes, open_labelled
from perceptlab.io.datasets.labelling import SPLITS, VALIDATION
from perceptlab.io.datasets.settings import Source
from perceptlab.io.tables.cells import is_missing

Rows = tuple[pd.DataFrame, pd.DataFrame, list[Note]]  # labels and splits, values, notes


def _arrays(path: Path) -> dict[str, Any]:
    try:
        if path.suffix.lower() == ".mat":
            found: dict[str, Any] = {}
            for name, value in loadmat(path, simplify_cells=True).items():
                if not name.startswith("__"):  # A struct's fields count as variables.
                    found |= (
                        value
                        if isinstance(value, dict)
                        else {name: value.toarray() if issparse(value) else value}
                    )
            return found
        stored = np.load(path, mmap_mode="r")  # Never with pickles, which run code.
        return dict(stored) if isinstance(stored, np.lib.npyio.NpzFile) else {"features": stored}
    except NotImplementedError:
        raise InputError(f"{path} is a MATLAB 7.3 file. Save it with the option -v7.") from None
    except (
        OSError,
        ValueError,
        EOFError,
        TypeError,
        IndexError,
        MatReadError,
        zipfile.BadZipFile,
    ) as error:
        raise InputError(
            f"{path} cannot be read ({error}). Save plain arrays of numbers and text."
        ) from None


def _as_text(values: Any) -> pd.Series:
    def text(value: object) -> str:
        if isinstance(value, np.ndarray) and not value.size:
            return ""  # MATLAB's empty cell.
        whole = isinstance(value, float) and value.is_integer()
        return (
            value.decode() if isinstance(value, bytes) else f"{value:.0f}" if whole else str(value)
        )

    return pd.Series(map(text, np.ravel(values).tolist()), dtype=str).str.strip()


def _labels(source: Source, stored: dict[str, Any]) -> tuple[pd.DataFrame, int, list[Note]]:
    """The rows to use by their places, how many rows there are in all, and notes."""
    if source.labels:
        table = open_labelled(Path(source.labels).expanduser(), source)
        every = table.cells.index
        labelled = classes(table)
        return (
            labelled.set_axis(every.get_indexer(labelled.index)),
            len(every),
            table.finish(f"{len(every):,} labels"),
        )
    keys, names = {key.lower(): key for key in stored}, source.columns
    wanted = [names.label.lower()] if names.label else ["label", "labels", "y"]
    if not (label := next((keys[name] for name in wanted if name in keys), None)):
        raise InputError(
            f"{source.path} holds no `{wanted[0]}`. Add one, or name a table with that column in "
            "the data set's `labels`."
        )
    labels = _as_text(stored.pop(label))
    typed = _as_text(
        stored.pop(keys.get((names.split or "split").lower(), ""), [""] * len(labels))
    ).str.lower()
    if len(typed) != len(labels) or not typed.isin(["", *SPLITS]).all():
        raise InputError(f"In {source.path}, `split` needs train, test or val for each label.")
    labelled = pd.DataFrame({"label": labels, "split": [SPLITS.get(own, "") for own in typed]})
    unused = is_missing(labels, names=True) | (labelled["split"] == VALIDATION)
    notes = [
        Note(source.place, "row", str(n + 1), "no label, or for validation")
        for n in labels.index[unused]
    ]
    return labelled[~unused], len(labels), notes


def from_arrays(source: Source) -> Rows:
    stored = _arrays(source.path)
    labelled, count, notes = _labels(source, stored)
    matrices = [
        k for k, v in stored.items() if np.ndim(v) >= 2 and np.asarray(v).dtype.kind in "iufb"
    ]
    if len(matrices := ["features"] if "features" in matrices else matrices) != 1:
        raise InputError(
            f"{source.path} needs one matrix of numbers, or one named `features`. It holds: "
            f"{some(stored) or 'nothing'}."
        )
    notes += [
        Note(source.place, "column", key, "not used") for key in stored if key not in matrices
    ]
    values = stored[matrices[0]]
    values = values.T if values.ndim == 2 and len(values) != count == values.shape[1] else values
    if len(values) != count or not count:
        raise InputError(
            f"{source.path} has the shape {values.shape}, but there are {count:,} labels. "
            "Give one for each row."
        )
    if count > limits.TABLE_ROWS or values[0].size > limits.INPUTS:
        raise InputError(
            f"{source.path} is over the limit of {limits.TABLE_ROWS:,} rows or "
            f"{limits.INPUTS:,} features. Use a part of it."
        )
    rows = pd.DataFrame(values.reshape(count, -1)[labelled.index], labelled.index + 1, dtype=float)
    return labelled.set_axis(rows.index), rows.rename(columns=lambda n: f"number {n + 1}"), notes
