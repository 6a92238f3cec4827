from perceptlab.job import job

import json
from pathlib import Path

import numpy as np

from perceptlab.images.checksums import confirm
from perceptlab.images.copies import fingerprint
from perceptlab.images.framing import read_green

with job:
    files = job.settings["files"]
    green = [read_green(Path(file), job.settings["image_size"]) for file in files.values()]
    for checksum, file in files.items():
        confirm(Path(file), checksum)
    identities, shown = [fingerprint(image) for image in green], [True] * len(green)
    np.savez(
        job.output["pictures"], names=list(files), green=green, identities=identities, shown=shown
    )
    job.output["checksums"].write_text(json.dumps(list(files)))
