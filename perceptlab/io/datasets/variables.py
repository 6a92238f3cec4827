"""Open a NumPy, MATLAB or HDF5 file. A large array tells its shape before any of it is read."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import h5py
import numpy as np
import pandas as pd
from scipy.io import loadmat, whosmat
from scipy.io.matlab import MatReadError
from scipy.sparse import csc_array, issparse

from perceptlab.base import limits
from perceptlab.base.errors import InputError

NUMBER_KINDS = "iufb"  # NumPy's codes for integers, floats and truth values.
_MATLAB_NUMBERS = ("double", "single", "int", "uint", "logical")  # how their classes start
_DAMAGED_FILE_ERRORS = (
    OSError,
    ValueError,
    EOFError,
    TypeError,
    IndexError,
    KeyError,
    RuntimeError,
    MatReadError,
    zipfile.BadZipFile,
    zlib.error,
)


class Variable(NamedTuple):
    """An array in a file. What `load` returns can be sliced, and may still lie on the disk."""

    shape: tuple[int, ...]
    holds_numbers: bool
    load: Callable[[], Any]

    @property
    def item_shape(self) -> tuple[int, ...]:
        """Its shape without the axes of length 1."""
        return tuple(length for length in self.shape if length != 1)

    def text(self) -> pd.Series:
        """Its elements as labels or names."""
        elements = np.ravel(self.load()[...]).tolist()
        return pd.Series(map(_element_text, elements), dtype=str).str.strip()


Variables = dict[str, Variable]  # A group's or a struct's members are named as in `group/member`.


def _element_text(element: object) -> str:
    if isinstance(element, np.ndarray) and not element.size:
        return ""  # MATLAB's empty cell.
    if isinstance(element, bytes):
        return element.decode()
    if isinstance(element, float) and element.is_integer():
        return f"{element:.0f}"
    return str(element)


def _in_memory(value: Any) -> Variable:
    array = value.tocsr() if issparse(value) else np.asanyarray(value)
    return Variable(array.shape, array.dtype.kind in NUMBER_KINDS, lambda: array)


# NumPy. Its files are never read with pickles, which run code.


def _open_npz(archive: zipfile.ZipFile) -> Variables:
    def load_member(member: str) -> np.ndarray:
        with archive.open(member) as file:
            return np.lib.format.read_array(file, allow_pickle=False)

    variables = {}
    for member in archive.namelist():
        with archive.open(member) as file:
            if np.lib.format.read_magic(file) == (1, 0):
                shape, _, dtype = np.lib.format.read_array_header_1_0(file)
            else:
                shape, _, dtype = np.lib.format.read_array_header_2_0(file)
        load = partial(load_member, member)
        variables[member.removesuffix(".npy")] = Variable(shape, dtype.kind in NUMBER_KINDS, load)
    return variables


# MATLAB, up to version 7


def _list_matlab(path: Path) -> tuple[dict[str, tuple[int, ...]], list[str] | None]:
    """The shapes of the matrices of numbers, and the names of the other variables."""
    try:
        listed = whosmat(path)
    except TypeError:  # SciPy cannot list a file that has objects in it, but can load the rest.
        return {}, None
    shapes = {}
    for name, shape, matlab_class in listed:
        long_axes = tuple(length for length in shape if length != 1)
        if matlab_class.startswith(_MATLAB_NUMBERS) and len(long_axes) > 1:
            shapes[name] = long_axes
    return shapes, [name for name, _, _ in listed if name not in shapes]


def _flatten_struct(fields: dict[str, Any], prefix: str = "") -> Variables:
    variables: Variables = {}
    for name, value in fields.items():
        if name.startswith("__"):
            continue
        if isinstance(value, dict):
            variables |= _flatten_struct(value, f"{prefix}{name}/")
        elif isinstance(value, list):  # an array of structs
            variables[prefix + name] = _in_memory(None)
        else:
            variables[prefix + name] = _in_memory(value)
    return variables


def _open_matlab(path: Path) -> Variables:
    def load(names: list[str] | None) -> Variables:
        return _flatten_struct(loadmat(path, simplify_cells=True, variable_names=names))

    shapes, other_names = _list_matlab(path)
    # All at once, since each call goes through the whole file.
    load_matrices = cache(partial(load, list(shapes)))

    def load_matrix(name: str) -> Any:
        return load_matrices()[name].load()

    matrices = {
        name: Variable(shape, True, partial(load_matrix, name)) for name, shape in shapes.items()
    }
    return matrices | load(other_names)


# HDF5, of which MATLAB's version 7.3 is a kind


class _Reversed:
    """A dataset as MATLAB shows it, which stores the axes in the opposite order."""

    def __init__(self, dataset: h5py.Dataset) -> None:
        self._dataset = dataset

    def __getitem__(self, index: Any) -> np.ndarray:
        reversed_index = index[::-1] if isinstance(index, tuple) else index
        return np.asarray(self._dataset[reversed_index]).T


def _matlab_class(node: h5py.HLObject) -> str:
    return _element_text(node.attrs.get("MATLAB_class", ""))


def _matlab_elements(dataset: h5py.Dataset) -> np.ndarray:
    """The rows of a matrix of characters, the contents of a cell array, or numbers."""
    matlab_class = _matlab_class(dataset)
    if dataset.attrs.get("MATLAB_empty"):
        return np.array([""])
    if matlab_class == "char":
        rows = dataset[...].T.astype("<u2")
        return np.array([row.tobytes().decode("utf-16-le") for row in rows])
    if matlab_class == "cell":
        cells = [_matlab_elements(dataset.file[link]) for link in dataset[...].T.ravel()]
        return np.array([cell.item() for cell in cells], dtype=object)
    if matlab_class.startswith(_MATLAB_NUMBERS):
        return np.asarray(dataset[...]).T
    raise InputError(
        f"{dataset.file.filename} has `{dataset.name.lstrip('/')}` as a {matlab_class}, which only "
        "MATLAB can read. Convert it with cellstr."
    )


def _matlab_sparse(group: h5py.Group) -> Variable:
    shape = int(group.attrs["MATLAB_sparse"]), len(group["jc"]) - 1
    parts = [group[name][...] for name in ("data", "ir", "jc")]
    return _in_memory(csc_array(tuple(parts), shape))


def _hdf5_variable(dataset: h5py.Dataset) -> Variable:
    def load() -> Any:
        # A change to those other files would go unnoticed.
        if dataset.is_virtual or dataset.external:
            raise InputError(
                f"{dataset.file.filename} keeps its values in other files. Save them in one."
            )
        return dataset

    shape = dataset.shape or ()
    holds_numbers = dataset.dtype.kind in NUMBER_KINDS
    matlab_class = _matlab_class(dataset)
    if not matlab_class:
        return Variable(shape, holds_numbers, load)
    if matlab_class.startswith(_MATLAB_NUMBERS) and not dataset.attrs.get("MATLAB_empty"):
        return Variable(shape[::-1], holds_numbers, lambda: _Reversed(load()))
    shape = shape[-1:] if matlab_class == "char" else shape[::-1]
    return Variable(shape, False, lambda: _matlab_elements(load()))


def _open_hdf5(file: h5py.File) -> Variables:
    variables = {}

    def add(name: str, node: h5py.HLObject) -> None:
        if name.startswith("#") or "MATLAB_sparse" in node.parent.attrs:
            return  # These are parts of other variables.
        if "MATLAB_sparse" in node.attrs:
            variables[name] = _matlab_sparse(node)
        elif isinstance(node, h5py.Dataset):
            variables[name] = _hdf5_variable(node)

    file.visititems(add)
    return variables


@contextmanager
def _open(path: Path) -> Iterator[Variables]:
    ending = path.suffix.lower()
    if ending == ".npy":
        yield {"features": _in_memory(np.lib.format.open_memmap(path, mode="r"))}
    elif ending == ".npz":
        with zipfile.ZipFile(path) as archive:
            yield _open_npz(archive)
    elif ending == ".mat" and not h5py.is_hdf5(path):
        yield _open_matlab(path)
    else:
        # Shared disks often have no locks, and the job checks that the file has not changed.
        with h5py.File(path, "r", locking=False) as file:
            yield _open_hdf5(file)


@contextmanager
def open_variables(path: Path) -> Iterator[Variables]:
    """A file's variables. Damage that shows only as they are read is put in plain words too."""
    try:
        with _open(path) as variables:
            if len(variables) > limits.TABLE_ROWS:
                raise InputError(
                    f"{path} is over the limit of {limits.TABLE_ROWS:,} rows. Use a part of it."
                )
            yield variables
    except InputError:
        raise
    except _DAMAGED_FILE_ERRORS as error:
        raise InputError(
            f"{path} cannot be read ({error}). Save plain arrays of numbers and text."
        ) from None
