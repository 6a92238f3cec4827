from perceptlab.job import job

from pathlib import Path

import numpy as np

from perceptlab.images.checksums import confirm
from perceptlab.images.framing import cropped_green
from perceptlab.images.stimuli import DRAW
from perceptlab.streams import stream

with job:
    settings, pictures = job.settings, {}
    dpi = settings["pixels"] / settings["width_mm"] * 25.4
    job.output["files"].mkdir()
    for condition in settings["conditions"]:
        first, second = condition.split("_")
        for number in range(*settings["numbers"]):
            name = f"generated_{condition}_{number + 1:05}"
            random = stream(settings["seed"], "stimulus", name)
            picture = DRAW[settings["experiment"]](
                first, second, settings["pixels"], settings["geometry"], random
            )
            picture.save(job.output["files"] / f"{name}.png", dpi=(dpi, dpi), compress_level=1)
            pictures[name] = cropped_green(picture, settings["image_size"], name)
        job.progress(f"Drew {condition}.")
    for path, checksum in settings["checksums"].items():
        confirm(Path(path), checksum)
    names, green = list(pictures), list(pictures.values())
    shown = [name.endswith("_00001") for name in names]
    np.savez(job.output["pictures"], names=names, green=green, identities=names, shown=shown)
