"""Compile a kernel once for each machine and each version of this folder."""

import hashlib
from collections.abc import Callable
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


def kernel(function: Callable[..., Any], *constants: int) -> Any:
    """Compile and cache a function that calls only its own file and this folder.

    A closure names its `constants`. Each set of them gets a cache file of its own, because two
    jobs that add to one file at once can corrupt it.
    """
    function.__qualname__ = "_".join([function.__name__, *map(str, constants)])
    _CONFIG.CACHE_DIR = _FOLDER
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        _CONFIG.CACHE_DIR = _USERS_FOLDER


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function into the kernels that call it. Python cannot call it."""
    return numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
