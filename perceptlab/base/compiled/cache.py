"""Compile a kernel once for each machine and each version of this folder."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding
from platformdirs import user_cache_dir


def _cache_folder() -> str:
    # numba notices edits to a kernel's own file only, so the helpers here go into the name.
    # So does the processor, because the nodes of a cluster share a home folder.
    digest = hashlib.sha256(binding.get_host_cpu_features().flatten().encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return str(Path(_USERS_FOLDER or user_cache_dir("perceptlab"), digest.hexdigest()[:16]))


_CONFIG: Any = numba.config
_USERS_FOLDER = _CONFIG.CACHE_DIR
_FOLDER = _cache_folder()
# Kernels allocate nothing, so they can do without reference counts, which would halve their speed.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cached_files(folder: str, name: str) -> Iterator[tuple[Path, Path]]:
    """A kernel's files, each with the mark that says its present content came from numba."""
    for file in Path(folder).glob(f"*.{name}-*.nb[ci]"):
        with suppress(FileNotFoundError):  # Another job may be at work here.
            yield file, file.with_name(hashlib.sha256(file.read_bytes()).hexdigest())


def kernel(function: Callable[..., Any], *constants: int) -> Any:
    """Compile and cache a function that calls only its own file and this folder.

    A closure names its `constants`. Each set of them gets a cache file of its own, because two
    jobs that add to one file at once can corrupt it.
    """
    name = function.__qualname__ = "_".join([function.__name__, *map(str, constants)])
    _CONFIG.CACHE_DIR = _FOLDER
    try:
        compiled = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        _CONFIG.CACHE_DIR = _USERS_FOLDER

    def run(*arguments: Any) -> Any:
        if not (known := len(compiled.overloads)):
            # numba would run whatever machine code it finds in a damaged file.
            for file, mark in _cached_files(compiled.stats.cache_path, name):
                if not mark.exists():
                    file.unlink(missing_ok=True)
        result = compiled(*arguments)
        if len(compiled.overloads) > known and compiled.stats.cache_misses:
            for _, mark in _cached_files(compiled.stats.cache_path, name):
                mark.touch()
        return result

    return run


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function into the kernels that call it. Python cannot call it."""
    return numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
