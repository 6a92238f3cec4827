from _job import Job

from collections.abc import Iterator
from typing import Any

import numpy as np

from perceptlab.base.errors import about
from perceptlab.io import arrays
from perceptlab.io.tables import writer
from perceptlab.models.cost.scoring import typical, under_readings
from perceptlab.models.cost.settings import CostModel

snakemake: Any

with Job(snakemake) as job:
    names, models = zip(*job.setting("readings", list[tuple[str, CostModel]]), strict=True)
    seed, starts, examples = (
        job.setting("seed", int),
        job.setting("starts", int),
        list[arrays.Group](),
    )

    def rows() -> Iterator[dict[str, Any]]:
        for picture, planes in arrays.load(job.input("pictures")):
            image, who = planes["seen"], (seed, picture["identity"])
            with about(picture["file"]):
                scored = list(under_readings(image, starts, who, models))
            for reading, own in zip(names, scored, strict=True):
                yield from ({"image": picture["name"], **row, "reading": reading} for row in own)
            if picture["shown"]:
                for fit in typical(image, scored[0], who, models[0]):
                    planes[f"{fit.model}_error"] = fit.error.astype(np.float16)
                    planes[f"{fit.model}_features"] = fit.features
                examples.append((picture["name"], planes))
            job.progress(f"Scored {picture['file']}.")

    writer.write_rows(job.output["scores"], rows())
    arrays.save(job.output["examples"], examples)
