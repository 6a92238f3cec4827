from _job import Job

import json
from pathlib import Path
from typing import Any

from perceptlab.planning.publishing import publish

snakemake: Any

with Job(snakemake) as job:
    copies, ours = job.setting("copies", dict[Path, Path]), job.setting("globs", list[str])
    receipt = publish(copies, ours)
    job.output["receipt"].write_text(json.dumps(receipt))
