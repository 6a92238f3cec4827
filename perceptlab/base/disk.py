"""Recognise a full disk, which each library reports in a way of its own."""

import errno
import os
import re
import shutil
from pathlib import Path

FULL = (
    "The disk is full, or your quota is. Free some space, and run the same command again: finished "
    "jobs are kept. `perceptlab clean --cores 1` frees more, once there is a little room."
)
_LEAST_FREE_BYTES = 100_000
_MESSAGES = [
    *(os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)),
    r"\d+ requested and \d+ written",  # NumPy's
]


def is_full(folder: Path, error_message: str = "") -> bool:
    """Whether the error says so, or the disk that holds `folder` has next to no room."""
    if any(re.search(message, error_message) for message in _MESSAGES):
        return True
    return folder.exists() and shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
