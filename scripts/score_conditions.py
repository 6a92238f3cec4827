"""Test a batch of the population's saved networks under every condition."""

from _job import Job

from typing import Any

from _draws import Draws
from perceptlab.io.tables import writer
from perceptlab.lab.recognition.conditions.tallies import tally_conditions
from perceptlab.models.expertise.sources import load_vectors
from perceptlab.papers.expertise.memory.settings import Memory

snakemake: Any

with Job(snakemake) as job:
    pairs = job.setting("pairs", list[tuple[str, str]])
    memory = job.setting("memory", Memory)
    draws = Draws(job)
    trained_draws = draws.with_networks(job.input("networks"))
    changed_vectors = load_vectors(
        [name for name, _ in pairs], job.inputs["changed_index"], job.inputs["changed"]
    )
    changed = dict(zip(pairs, changed_vectors, strict=True))

    rows = tally_conditions(trained_draws, draws.sets, changed, draws.scaling, memory, draws.seed)
    writer.write_rows(job.output["tallies"], rows)
