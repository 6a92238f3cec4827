"""Compile a kernel once for each machine and each version of this folder."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding
from platformdirs import user_cache_dir

from perceptlab.base import caches

_NUMBA_CONFIG: Any = numba.config
_USER_CACHE_FOLDER = _NUMBA_CONFIG.CACHE_DIR  # Empty unless the user has set NUMBA_CACHE_DIR.
# Kernels allocate nothing, so they can do without reference counts, which would halve their speed.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_folder() -> str:
    # numba notices edits to a kernel's own file only, so the helpers here go into the name.
    # So does the processor, because the nodes of a cluster share a home folder.
    processor = binding.get_host_cpu_features().flatten()
    digest = hashlib.sha256(processor.encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    parent = _USER_CACHE_FOLDER or user_cache_dir("perceptlab")
    name = digest.hexdigest()[:16]
    # Left to find another place itself, numba would drop that name, or fail.
    return str(caches.first_writable(Path(parent, name), *caches.in_this_run(name)))


_CACHE_FOLDER = _cache_folder()


def _cached_files(folder: str, name: str) -> Iterator[tuple[Path, Path]]:
    """A kernel's files, each with the mark that says its present content came from numba.

    A mark is an empty file that is named after the content's checksum.
    """
    for file in Path(folder).glob(f"*.{name}-*.nb[ci]"):
        with suppress(FileNotFoundError):  # Another job may be at work here.
            checksum = hashlib.sha256(file.read_bytes()).hexdigest()
            yield file, file.with_name(checksum)


def _remove_damaged_files(folder: str, name: str) -> None:
    """numba would run whatever machine code it finds in a damaged file."""
    for file, mark in _cached_files(folder, name):
        if not mark.exists():
            file.unlink(missing_ok=True)


def _mark_files_as_sound(folder: str, name: str) -> None:
    for _, mark in _cached_files(folder, name):
        mark.touch()


def kernel(function: Callable[..., Any], *constants: int) -> Any:
    """Compile and cache a function that calls only its own file and this folder.

    A closure names its `constants`. Each set of them gets a cache file of its own, because two
    jobs that add to one file at once can corrupt it.
    """
    name = "_".join([function.__name__, *map(str, constants)])
    function.__qualname__ = name  # numba names its files after this.
    _NUMBA_CONFIG.CACHE_DIR = _CACHE_FOLDER
    try:
        compiled = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        _NUMBA_CONFIG.CACHE_DIR = _USER_CACHE_FOLDER

    def run(*arguments: Any) -> Any:
        versions_before = len(compiled.overloads)
        if versions_before == 0:
            _remove_damaged_files(compiled.stats.cache_path, name)
        result = compiled(*arguments)
        if len(compiled.overloads) > versions_before and compiled.stats.cache_misses:
            _mark_files_as_sound(compiled.stats.cache_path, name)
        return result

    return run


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function into the kernels that call it. Python cannot call it."""
    return numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
