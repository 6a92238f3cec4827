"""Stop planning with a plain message."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from perceptlab.base import disk
from perceptlab.base.errors import InputError


def _stop(message: str) -> NoReturn:
    # Printed here, since Snakemake drops the text of an exit while it plans after a checkpoint.
    print(f"Error: {message}", file=sys.stderr, flush=True)
    sys.exit(1)


@contextmanager
def refusing() -> Iterator[None]:
    """Stop with an InputError's message alone. Snakemake would bury it in a traceback."""
    try:
        yield
    except InputError as error:
        _stop(str(error))
    except OSError as error:
        if disk.is_full(Path.cwd(), str(error)):
            _stop(disk.FULL)
        raise
