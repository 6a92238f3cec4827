"""Where a download lies, be it a data set's archive or a pretrained model."""

import re
from pathlib import Path

from perceptlab.base.digests import digest
from perceptlab.planning.cases import Case
from perceptlab.planning.keys import PlannedJob


def not_downloaded(glob: str) -> str:
    """A wildcard constraint that makes the downloads that are here plain files, with no rule."""
    keys = [re.escape(path.parent.name) for path in Path("downloads").glob(glob)]
    return f"(?!{'|'.join(keys)})\\w+" if keys else r"\w+"


def planned_path(output: str, case: Case, *address: str | None) -> Path:
    """A download's key is of its address alone, so that new code needs no network."""
    key = digest(*address)
    if key not in case.plan.jobs:
        case.plan.jobs[key] = PlannedJob(case.plan.rule_of(output), case)
    return Path(output.format(key=key))
