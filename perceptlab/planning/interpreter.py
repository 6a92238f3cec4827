"""Let `script:` rules start from a virtual environment whose path holds a space."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from perceptlab.base.digests import digest


def keep_whole_in_a_shell() -> None:
    """Snakemake puts sys.executable into its commands unquoted, and has no setting for it.

    Only where a shell would break that path up does it become a link to the same interpreter,
    which serves a parent workflow just as well.
    """
    python = Path(sys.executable)
    if re.search(r"""[\s'"`$&;|<>()\\]""", sys.executable) and python.is_relative_to(sys.prefix):
        link = user_cache_path("perceptlab", ensure_exists=True) / f"python-{digest(sys.prefix)}"
        with suppress(FileExistsError):
            link.symlink_to(sys.prefix, target_is_directory=True)
        sys.executable = str(link / python.relative_to(sys.prefix))
