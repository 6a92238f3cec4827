"""Let `script:` rules start from a virtual environment whose path holds a space."""

import re
import sys
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from platformdirs import user_cache_path

from perceptlab.base import caches
from perceptlab.base.digests import digest


def _breaks_in_a_shell(path: Path) -> bool:
    return bool(re.search(r"""[\s'"`$&;|<>()\\]""", str(path)))


def keep_whole_in_a_shell() -> None:
    """Snakemake puts sys.executable into its commands unquoted, and has no setting for it.

    Only where a shell would break that path up does it become a link to the same interpreter,
    which serves a parent workflow just as well.
    """
    python = Path(sys.executable)
    if _breaks_in_a_shell(python) and python.is_relative_to(sys.prefix):
        places = [user_cache_path("perceptlab"), *caches.in_this_run("perceptlab")]
        folder = caches.first_writable(*filterfalse(_breaks_in_a_shell, places))
        link = folder / f"python-{digest(sys.prefix)}"
        with suppress(FileExistsError):
            link.symlink_to(sys.prefix, target_is_directory=True)
        sys.executable = str(link / python.relative_to(sys.prefix))
