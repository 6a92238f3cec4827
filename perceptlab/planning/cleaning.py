"""Free the part of work/ that other configs or older code made."""

import re
import shutil
from pathlib import Path

from perceptlab.base.digests import SEAL


def remove_unused(keys: set[str]) -> int:
    """Remove the jobs' folders and logs under any other key. Returns their bytes."""
    freed = 0
    for folder in [seal.parent for seal in Path("work").rglob(SEAL)]:
        if re.fullmatch("[0-9a-f]{20}", folder.name) and folder.name not in keys:
            freed += sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
            shutil.rmtree(folder)
            Path("logs", *folder.parts[1:]).with_suffix(".log").unlink(missing_ok=True)
    return freed
