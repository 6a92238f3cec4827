from _job import Job

from pathlib import Path
from typing import Any

import numpy as np

from perceptlab.images.decode import Depth
from perceptlab.images.fingerprint import fingerprint
from perceptlab.images.framing import read_green

snakemake: Any

with Job(snakemake) as job:
    files, size = job.setting("files", dict[str, Path]), job.setting("size", int)
    depth = Depth(job.setting("bit_depth", int | None), "cost.bit_depth")
    green = [read_green(file, size, depth) for file in files.values()]
    job.has_read(files.values())
    identities, shown = [fingerprint(image) for image in green], [True] * len(green)
    np.savez(
        job.output["pictures"], names=list(files), green=green, identities=identities, shown=shown
    )
