"""Somewhere to keep a cache, even where the home folder is read-only."""

import atexit
import shutil
import tempfile
from pathlib import Path

# Within a run's folder, which all the nodes of a cluster can see and write to.
RUN_CACHE = Path(".snakemake/cache")


def can_write_in(folder: Path) -> bool:
    """Make the folder and try it, since permissions do not tell of a full or read-only disk."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def first_writable(*folders: Path) -> Path:
    """The first of these that can be written in, or else one that lasts as long as this process."""
    for folder in folders:
        if can_write_in(folder):
            return folder.absolute()
    temporary = tempfile.mkdtemp(prefix="perceptlab-")
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    return Path(temporary)


def in_this_run(name: str) -> list[Path]:
    """A place for a cache in the working folder, if that is a run's. A notebook's has none."""
    return [RUN_CACHE.absolute() / name] if RUN_CACHE.parent.is_dir() else []
