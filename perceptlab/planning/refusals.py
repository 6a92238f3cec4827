"""Stop planning with a plain message."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from perceptlab.base import disk
from perceptlab.base.errors import InputError


@contextmanager
def refusing() -> Iterator[None]:
    """Stop with an InputError's message alone. Snakemake would bury it in a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        if disk.is_full(Path.cwd(), str(error)):
            sys.exit(f"Error: {disk.FULL}")
        raise
