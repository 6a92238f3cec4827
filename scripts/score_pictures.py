"""Rebuild a batch of pictures with both cost models and both baselines, under each reading."""

from _job import Job

from collections.abc import Iterator
from typing import Any

from perceptlab.io import arrays
from perceptlab.io.tables import writer
from perceptlab.models.cost.settings import CostModel
from perceptlab.models.cost.stored import score_picture

snakemake: Any

with Job(snakemake) as job:
    readings = dict(job.setting("readings", list[tuple[str, CostModel]]))
    starts = job.setting("starts", int)
    seed = job.setting("seed", int)
    pictures = arrays.load(job.input("pictures"))

    examples: list[arrays.Group] = []

    def rows() -> Iterator[dict[str, object]]:
        """Yield the scores as they come, so that memory stays flat, and collect the examples."""
        for picture in pictures:
            scored = score_picture(picture, readings, starts, seed)
            yield from scored.rows
            if scored.example is not None:
                examples.append(scored.example)
            job.progress(f"Scored {scored.file}.")

    writer.write_rows(job.output["scores"], rows())
    arrays.save(job.output["examples"], examples)
