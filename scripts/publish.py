"""Copy a target's files to results/, and write a receipt for them."""

from _job import Job

import json
from pathlib import Path
from typing import Any

from perceptlab.planning.publishing import publish

snakemake: Any

with Job(snakemake) as job:
    receipt = publish(job.setting("copies", dict[Path, Path]), job.setting("globs", list[str]))
    job.output["receipt"].write_text(json.dumps(receipt))
