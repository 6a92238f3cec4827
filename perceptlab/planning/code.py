"""What code a job runs: its script, every module that it imports, and the libraries under those."""

import hashlib
import re
import sys
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from perceptlab.base import digests
from perceptlab.base.paths import PACKAGE, WORKFLOW

ABSENT = "not installed"
# Every other import is its own package's name. These also list the numerics that they rest on.
_PACKAGES = {
    "llvmlite": ["numba"],
    "PIL": ["pillow"],
    "python_calamine": ["python-calamine"],
    "bs4": ["beautifulsoup4"],
    "pillow_heif": ["pillow-heif"],
    "skimage": ["scikit-image"],
    "pydantic_core": ["pydantic"],
    "sklearn": ["scikit-learn", "scipy"],
    "statsmodels": ["statsmodels", "scipy"],
    "typing_extensions": [],
    "yaml": ["pyyaml"],
}
# Ten times faster than the ast module, which matters to a run with nothing to do.
_IMPORT = re.compile(rb"^ *(?:import ([\w.]+)|from ([\w.]+) import (\([^)]*\)|.*))", re.MULTILINE)


class SourceFile(NamedTuple):
    state: str
    sha256: str
    imports: frozenset[Path]  # the project's files
    packages: frozenset[str]  # other people's libraries


@cache
def modules() -> dict[str, Path]:
    """The project's files, by the names that they are imported under."""
    files = {file.stem: file for file in (WORKFLOW / "scripts").glob("*.py")}
    for file in PACKAGE.rglob("*.py"):
        parts = file.relative_to(PACKAGE.parent).with_suffix("").parts
        if parts[1] != "workflow":  # A wheel keeps the scripts there.
            files[".".join(parts).removesuffix(".__init__")] = file
    return files


def _imported_names(source: bytes) -> set[str]:
    """Both `a` and `a.b` for `from a import b`, since `b` may be a module."""
    names = set()
    for plain, parent, children in _IMPORT.findall(source):
        module = (plain or parent).decode()
        names.add(module)
        names.update(f"{module}.{child.decode()}" for child in re.findall(rb"\w+", children))
    return names


@cache
def read(file: Path) -> SourceFile:
    state = digests.file_state(file)
    source = file.read_bytes()
    names = _imported_names(source)
    top_level = {name.partition(".")[0] for name in names}
    libraries = top_level - sys.stdlib_module_names - modules().keys()
    return SourceFile(
        state=state,
        sha256=hashlib.sha256(source).hexdigest(),
        imports=frozenset(modules()[name] for name in names & modules().keys()),
        packages=frozenset(
            package for name in libraries for package in _PACKAGES.get(name, [name])
        ),
    )


@cache
def files_of(*names: str) -> dict[Path, SourceFile]:
    """The scripts or modules with these names, and all that they import."""
    files = {}
    pending = [modules()[name] for name in names]
    while pending:
        path = pending.pop()
        if path not in files:
            files[path] = read(path)
            pending += files[path].imports
    return files


@cache
def software(names: tuple[str, ...], conda: bool) -> dict[str, str]:
    """The version of each library that this code imports, and a digest of the code itself."""
    files = files_of(*names).values()
    packages = sorted({package for file in files for package in file.packages})
    versions = {package: version(package, conda) for package in packages}
    return versions | {"code digest": digests.digest(sorted(file.sha256 for file in files))}


@cache
def version(package: str, conda: bool = False) -> str:
    """The installed version or, for jobs that run under conda, the pinned ones."""
    if conda:
        environments = "".join(file.read_text() for file in (WORKFLOW / "envs").glob("*.yaml"))
        pins = re.findall(rf"- (?:py)?{package}(?:-base|-cpu)?==?(\S+)", environments)
        return " ".join(sorted(set(pins)))
    for distribution in metadata.distributions(name=package):
        description = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO") or ""
        # Searching the first lines is much faster than parsing the whole description.
        return str(re.findall(r"^Version: (\S+)", description[:1000], re.MULTILINE)[0])
    return ABSENT
