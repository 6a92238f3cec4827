from _job import Job

from pathlib import Path
from typing import Any

import numpy as np

from perceptlab.cost.patterns.settings import Foliage, Geometry
from perceptlab.cost.patterns.stimuli import draw
from perceptlab.images.framing import cropped_green
from perceptlab.streams import stream

snakemake: Any

with Job(snakemake) as job:
    geometry, pixels = job.setting("geometry", Geometry), job.setting("pixels", int)
    seed, size, pictures = job.setting("seed", int), job.setting("size", int), {}
    dpi = pixels / job.setting("width_mm", float) * 25.4
    job.output["stimuli"].mkdir()
    for condition in job.setting("conditions", list[str]):
        for number in range(*job.setting("numbers", tuple[int, int])):
            name = f"generated_{condition}_{number + 1:05}"
            picture = draw(geometry, condition, pixels, stream(seed, "stimulus", name))
            picture.save(job.output["stimuli"] / f"{name}.png", dpi=(dpi, dpi), compress_level=1)
            pictures[name] = cropped_green(picture, size, name)
        job.progress(f"Drew {condition}.")
    if isinstance(geometry, Foliage) and geometry.photograph:
        job.has_read([Path(geometry.photograph).expanduser()])
    names, green = list(pictures), list(pictures.values())
    shown = [name.endswith("_00001") for name in names]
    np.savez(job.output["pictures"], names=names, green=green, identities=names, shown=shown)
