from _job import Job

from collections.abc import Iterator
from typing import Any

import numpy as np

from perceptlab.cost.scoring import fit_all, typical
from perceptlab.cost.settings import CostModel
from perceptlab.tables import writer

snakemake: Any

with Job(snakemake) as job:
    model, batch = job.setting("model", CostModel), np.load(job.input("pictures"))
    seed, starts = job.setting("seed", int), job.setting("starts", int)
    examples: dict[str, Any] = {}

    def rows() -> Iterator[dict[str, Any]]:
        for name, image, who, shown in zip(
            *(batch[key] for key in ("names", "green", "identities", "shown")), strict=True
        ):
            scored = [fit.row() for fit in fit_all(image, starts, (seed, str(who)), model)]
            yield from ({"image": str(name), **row} for row in scored)
            for fit in typical(image, scored, (seed, str(who)), model) if shown else ():
                examples[f"{name}.original"] = image
                examples[f"{name}.{fit.model}.error"] = fit.error.astype(np.float32)
                examples[f"{name}.{fit.model}.features"] = fit.features
            job.progress(f"Scored {name}.")

    writer.write_rows(job.output["scores"], rows())
    np.savez(job.output["examples"], **examples)
