"""What code a job runs: its script, every module that imports, and the libraries under those."""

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
    "sklearn": ["scikit-learn", "scipy"],
    "statsmodels": ["statsmodels", "scipy"],
    "typing_extensions": [],
    "yaml": ["pyyaml"],
}
# Ten times faster than the ast module, which matters to a run with nothing to do.
_IMPORT = re.compile(rb"^ *(?:import ([\w.]+)|from ([\w.]+) import (\([^)]*\)|.*))", re.MULTILINE)


class File(NamedTuple):
    state: str
    sha256: str
    imports: frozenset[Path]
    packages: frozenset[str]


@cache
def modules() -> dict[str, Path]:
    """The project's own files, by the names that they are imported under."""
    own = (
        file for file in PACKAGE.rglob("*.py") if "workflow" not in file.relative_to(PACKAGE).parts
    )
    found = {file.stem: file for file in (WORKFLOW / "scripts").glob("*.py")}
    for file in own:
        name = ".".join(file.relative_to(PACKAGE.parent).parts)
        found[name.removesuffix(".py").removesuffix(".__init__")] = file
    return found


@cache
def read(file: Path) -> File:
    state, source, names = digests.state(file), file.read_bytes(), set()
    for plain, parent, children in _IMPORT.findall(source):
        module = (plain or parent).decode()
        names |= {module, *(f"{module}.{n.decode()}" for n in re.findall(rb"\w+", children))}
    tops = {name.partition(".")[0] for name in names} - sys.stdlib_module_names - set(modules())
    return File(
        state,
        hashlib.sha256(source).hexdigest(),
        frozenset(modules()[name] for name in names & modules().keys()),
        frozenset(package for top in tops for package in _PACKAGES.get(top, [top])),
    )


@cache
def files_of(*names: str) -> dict[Path, File]:
    """The scripts or modules with these names, and all that they import."""
    found, pending = {}, [modules()[name] for name in names]
    while pending:
        if (file := pending.pop()) not in found:
            found[file] = read(file)
            pending += found[file].imports
    return found


@cache
def software(names: tuple[str, ...], conda: bool) -> dict[str, str]:
    """The version of each library that this code imports, and a digest of the code itself."""
    files = files_of(*names).values()
    packages = sorted({package for file in files for package in file.packages})
    own = digests.digest(sorted(file.sha256 for file in files))
    return {package: version(package, conda) for package in packages} | {"code digest": own}


@cache
def version(package: str, conda: bool = False) -> str:
    """The installed version or, for jobs that run under conda, the pinned ones."""
    if conda:
        pins = "".join(env.read_text() for env in (WORKFLOW / "envs").glob("*.yaml"))
        return " ".join(
            sorted(set(re.findall(rf"- (?:py)?{package}(?:-base|-cpu)?==?(\S+)", pins)))
        )
    for found in metadata.distributions(name=package):
        # Reading the first lines is much faster than parsing the whole description.
        head = (found.read_text("METADATA") or found.read_text("PKG-INFO") or "")[:1000]
        return str(re.findall(r"^Version: (\S+)", head, re.MULTILINE)[0])
    return ABSENT
