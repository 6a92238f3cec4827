from _job import Job

from collections.abc import Iterator
from typing import Any

import numpy as np

from perceptlab import arrays
from perceptlab.cost.scoring import fit_all, typical
from perceptlab.cost.settings import CostModel
from perceptlab.errors import about
from perceptlab.tables import writer

snakemake: Any

with Job(snakemake) as job:
    model, seed = job.setting("model", CostModel), job.setting("seed", int)
    starts, examples = job.setting("starts", int), list[arrays.Group]()

    def rows() -> Iterator[dict[str, Any]]:
        for picture, planes in arrays.load(job.input("pictures")):
            image, who = planes["seen"], (seed, picture["identity"])
            with about(picture["file"]):
                scored = [fit.row() for fit in fit_all(image, starts, who, model)]
            yield from ({"image": picture["name"], **row} for row in scored)
            if picture["shown"]:
                for fit in typical(image, scored, who, model):
                    planes[f"{fit.model}_error"] = fit.error.astype(np.float16)
                    planes[f"{fit.model}_features"] = fit.features
                examples.append((picture["name"], planes))
            job.progress(f"Scored {picture['file']}.")

    writer.write_rows(job.output["scores"], rows())
    arrays.save(job.output["examples"], examples)
