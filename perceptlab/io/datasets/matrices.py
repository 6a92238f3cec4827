"""Read features and their labels from a NumPy or MATLAB file."""

import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.io import loadmat
from scipy.io.matlab import MatReadError
from scipy.sparse import issparse

from perceptlab.base import limits
from perceptlab.base.errors import InputError, list_some
from perceptlab.base.notes import ROW, Note
from perceptlab.io.datasets.labelled import LabelledRows, read_labelled_table, read_labels
from perceptlab.io.datasets.labelling import SPLITS, VALIDATION
from perceptlab.io.datasets.settings import Source
from perceptlab.io.tables.cells import is_missing_name

# A file's variables by name. Most are arrays, but MATLAB's may be anything.
Variables = dict[str, Any]

_USUAL_LABEL_NAMES = ["label", "labels", "y"]
_MATRIX_KINDS = "iufb"  # NumPy's codes for integers, floats and truth values.
_DAMAGED_FILE_ERRORS = (
    OSError,
    ValueError,
    EOFError,
    TypeError,
    IndexError,
    MatReadError,
    zipfile.BadZipFile,
)


class _Labels(NamedTuple):
    usable: pd.DataFrame  # label and split, by the row's position in the matrix
    row_count: int  # including the rows that are not usable
    notes: list[Note]


def _load_matlab(path: Path) -> Variables:
    variables: Variables = {}
    for name, value in loadmat(path, simplify_cells=True).items():
        if name.startswith("__"):
            continue
        if isinstance(value, dict):  # A struct's fields count as variables.
            variables.update(value)
        elif issparse(value):
            variables[name] = value.toarray()
        else:
            variables[name] = value
    return variables


def _load_numpy(path: Path) -> Variables:
    contents = np.load(path, mmap_mode="r")  # Never with pickles, which run code.
    if isinstance(contents, np.lib.npyio.NpzFile):
        return dict(contents)
    return {"features": contents}


def _load_variables(path: Path) -> Variables:
    try:
        if path.suffix.lower() == ".mat":
            return _load_matlab(path)
        return _load_numpy(path)
    except NotImplementedError:
        raise InputError(f"{path} is a MATLAB 7.3 file. Save it with the option -v7.") from None
    except _DAMAGED_FILE_ERRORS as error:
        raise InputError(
            f"{path} cannot be read ({error}). Save plain arrays of numbers and text."
        ) from None


def _element_text(element: object) -> str:
    if isinstance(element, np.ndarray) and not element.size:
        return ""  # MATLAB's empty cell.
    if isinstance(element, bytes):
        return element.decode()
    if isinstance(element, float) and element.is_integer():
        return f"{element:.0f}"
    return str(element)


def _as_text(array: ArrayLike) -> pd.Series:
    text = [_element_text(element) for element in np.ravel(array).tolist()]
    return pd.Series(text, dtype=str).str.strip()


def _labels_from_table(path: Path, source: Source) -> _Labels:
    table = read_labelled_table(path, source)
    all_rows = table.cells.index
    usable = read_labels(table)
    usable = usable.set_axis(all_rows.get_indexer(usable.index))
    return _Labels(usable, len(all_rows), table.finish(f"{len(all_rows):,} labels"))


def _pop_labels(variables: Variables, source: Source) -> _Labels:
    """Take the labels, and any splits, out of the file's variables."""
    names = {name.lower(): name for name in variables}
    wanted = [source.columns.label.lower()] if source.columns.label else _USUAL_LABEL_NAMES
    label_names = [names[name] for name in wanted if name in names]
    if not label_names:
        raise InputError(
            f"{source.path} holds no `{wanted[0]}`. Add one, or name a table with that column in "
            "the data set's `labels`."
        )
    labels = _as_text(variables.pop(label_names[0]))

    split_name = names.get((source.columns.split or "split").lower(), "")
    no_splits = [""] * len(labels)
    splits = _as_text(variables.pop(split_name, no_splits)).str.lower()
    if len(splits) != len(labels) or not splits.isin(["", *SPLITS]).all():
        raise InputError(f"In {source.path}, `split` needs train, test or val for each label.")

    rows = pd.DataFrame({"label": labels, "split": [SPLITS.get(split, "") for split in splits]})
    is_unused = is_missing_name(labels) | (rows["split"] == VALIDATION)
    notes = [
        Note(source.place, ROW, str(position + 1), "no label, or for validation")
        for position in labels.index[is_unused]
    ]
    return _Labels(rows[~is_unused], len(labels), notes)


def _find_matrix(variables: Variables, path: Path) -> str:
    """The name of the variable that holds the features."""
    names = [
        name
        for name, value in variables.items()
        if np.ndim(value) >= 2 and np.asarray(value).dtype.kind in _MATRIX_KINDS
    ]
    if "features" in names:
        return "features"
    if len(names) != 1:
        raise InputError(
            f"{path} needs one matrix of numbers, or one named `features`. It holds: "
            f"{list_some(variables) or 'nothing'}."
        )
    return names[0]


def _as_rows(matrix: np.ndarray, row_count: int, path: Path) -> np.ndarray:
    """The matrix in the shape (rows, features), transposed if only that fits the labels."""
    if matrix.ndim == 2 and len(matrix) != row_count and matrix.shape[1] == row_count:
        matrix = matrix.T
    if len(matrix) != row_count or row_count == 0:
        raise InputError(
            f"{path} has the shape {matrix.shape}, but there are {row_count:,} labels. "
            "Give one for each row."
        )
    if row_count > limits.TABLE_ROWS or matrix[0].size > limits.INPUTS:
        raise InputError(
            f"{path} is over the limit of {limits.TABLE_ROWS:,} rows or "
            f"{limits.INPUTS:,} features. Use a part of it."
        )
    return matrix.reshape(row_count, -1)


def read_matrix(source: Source) -> LabelledRows:
    """The rows of the file's matrix that have labels, which pair with them by position."""
    variables = _load_variables(source.path)
    if source.labels:
        labels = _labels_from_table(Path(source.labels).expanduser(), source)
    else:
        labels = _pop_labels(variables, source)
    matrix_name = _find_matrix(variables, source.path)
    unused = [
        Note(source.place, "column", name, "not used") for name in variables if name != matrix_name
    ]
    matrix = _as_rows(variables[matrix_name], labels.row_count, source.path)

    positions = labels.usable.index
    values = pd.DataFrame(matrix[positions], index=positions + 1, dtype=float)
    values = values.rename(columns=lambda position: f"number {position + 1}")
    return LabelledRows(labels.usable.set_axis(values.index), values, labels.notes + unused)
