"""What code a rule runs: its script, every module that imports, and the libraries under those."""

import hashlib
import re
from functools import cache
from importlib import metadata
from pathlib import Path

from perceptlab.planning.config import PACKAGE, WORKFLOW

# The libraries that can move a result, by import name.
LIBRARIES = {name: name for name in ("numpy", "numba", "scipy", "pandas", "matplotlib", "jinja2")}
LIBRARIES |= {"PIL": "pillow", "python_calamine": "python-calamine"}
# Ten times faster than the ast module, which matters to a run with nothing to do.
_IMPORT = re.compile(rb"^ *(?:import ([\w.]+)|from ([\w.]+) import (\([^)]*\)|.*))", re.MULTILINE)


@cache
def _read(file: Path) -> tuple[str, frozenset[Path], frozenset[str]]:
    source, modules = file.read_bytes(), set()
    for plain, parent, names in _IMPORT.findall(source):
        module = (plain or parent).decode()
        modules |= {module, *(f"{module}.{name.decode()}" for name in re.findall(rb"\w+", names))}
    libraries = {LIBRARIES[top] for name in modules if (top := name.partition(".")[0]) in LIBRARIES}
    own = (_modules()[name] for name in modules if name in _modules())
    return hashlib.sha256(source).hexdigest(), frozenset(own), frozenset(libraries)


@cache
def _modules() -> dict[str, Path]:
    files = [*PACKAGE.glob("*.py"), *PACKAGE.glob("*/*.py")]
    return {".".join(f.relative_to(PACKAGE.parent).parts).removesuffix(".py"): f for f in files}


@cache
def files_of(rule: str) -> frozenset[Path]:
    found, pending = set(), [WORKFLOW / "scripts" / f"{rule}.py"]
    while pending:
        if (file := pending.pop()) not in found:
            found.add(file)
            pending += _read(file)[1]
    return frozenset(found)


@cache
def digests_of(rule: str) -> list[str]:
    return sorted(_read(file)[0] for file in files_of(rule))


@cache
def versions_of(rule: str, conda: bool) -> dict[str, str]:
    libraries = sorted({library for file in files_of(rule) for library in _read(file)[2]})
    return {library: version(library, conda) for library in libraries}


@cache
def version(library: str, conda: bool = False) -> str:
    """The installed version or, for jobs that run under conda, the pinned one."""
    if conda:
        pins = "".join(env.read_text() for env in sorted((WORKFLOW / "envs").glob("*.yaml")))
        return str(re.findall(rf"- {library}(?:-base)? ?==? ?(\S+)", pins)[0])
    for found in metadata.distributions(name=library):
        # Reading the first lines is much faster than parsing the whole description.
        return str(
            re.findall(
                r"^Version: (\S+)",
                (found.read_text("METADATA") or found.read_text("PKG-INFO") or "")[:1000],
                re.MULTILINE,
            )[0]
        )
    return "not installed"
