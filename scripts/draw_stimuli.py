"""Draw a batch of patterns for every condition of one of the cost paper's experiments."""

from _job import Job

from pathlib import Path
from typing import Any

from perceptlab.io import arrays
from perceptlab.io.images.settings import ColourProfiles
from perceptlab.papers.cost.patterns import draw_pattern
from perceptlab.papers.cost.settings import Foliage, Geometry

snakemake: Any

with Job(snakemake) as job:
    geometry = job.setting("geometry", Geometry)
    conditions = job.setting("conditions", list[str])
    start, stop = job.setting("numbers", tuple[int, int])
    pixels = job.setting("pixels", int)
    width_mm = job.setting("width_mm", float)
    size = job.setting("size", int)
    seed = job.setting("seed", int)
    profiles = job.setting("colour_profiles", ColourProfiles)

    folder = job.output["stimuli"]
    folder.mkdir()
    pictures = []
    for condition in conditions:
        for index in range(start, stop):
            pattern = draw_pattern(geometry, condition, index, pixels, seed, profiles)
            pattern.save(folder, width_mm)
            pictures.append(pattern.as_seen(size))
        job.progress(f"Drew {condition}.")

    if isinstance(geometry, Foliage) and geometry.photograph:
        job.has_read([Path(geometry.photograph).expanduser()])
    arrays.save(job.output["pictures"], pictures)
