from _job import Job

from collections.abc import Iterator
from typing import Any

from _draws import Draws
from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.io.tables import writer
from perceptlab.lab.recognition.conditions import testing
from perceptlab.models.expertise.sources import load_vectors
from perceptlab.papers.expertise.memory.settings import Memory

snakemake: Any

with Job(snakemake) as job:
    draws, memory = Draws(job), job.setting("memory", Memory)
    named = job.setting("pairs", list[tuple[str, str]])
    files = job.inputs["changed_index"], job.inputs["changed"]
    changed = dict(zip(named, load_vectors([name for name, _ in named], *files), strict=True))
    changed |= {(own.name, ORIGINAL): own for own in draws.sets}

    def rows() -> Iterator[dict[str, Any]]:
        for draw, splits, snapshots in draws.with_networks(job.input("networks")):
            pairs = {}
            for (name, condition), own in changed.items():
                who = draws.seed, "conditions", draw, name
                if pair := testing.pair(*splits[name], own, draws.scaling, memory, who):
                    pairs[name, condition] = pair
            faces, split = splits[draws.sets[0].name]
            yield from testing.tallies(
                snapshots, pairs, faces.category(split, draws.scaling, whole=False)
            )

    writer.write_rows(job.output["tallies"], rows())
