from _job import Job

from pathlib import Path
from typing import Any

from perceptlab.base.streams import stream
from perceptlab.io import arrays
from perceptlab.io.images.framing import whole
from perceptlab.papers.cost.settings import Foliage, Geometry
from perceptlab.papers.cost.stimuli import draw

snakemake: Any

with Job(snakemake) as job:
    geometry, pixels = job.setting("geometry", Geometry), job.setting("pixels", int)
    seed, size, pictures = job.setting("seed", int), job.setting("size", int), []
    dpi = pixels / job.setting("width_mm", float) * 25.4
    job.output["stimuli"].mkdir()
    for condition in job.setting("conditions", list[str]):
        for number in range(*job.setting("numbers", tuple[int, int])):
            name = f"generated_{condition}_{number + 1:05}"
            picture = draw(geometry, condition, pixels, stream(seed, "stimulus", name))
            picture.save(job.output["stimuli"] / f"{name}.png", dpi=(dpi, dpi), compress_level=1)
            about = dict.fromkeys(("name", "file", "identity"), name) | {"shown": not number}
            pictures.append((about, {"seen": whole(picture, None, name, "green", size)}))
        job.progress(f"Drew {condition}.")
    if isinstance(geometry, Foliage) and geometry.photograph:
        job.has_read([Path(geometry.photograph).expanduser()])
    arrays.save(job.output["pictures"], pictures)
