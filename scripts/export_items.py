from _job import Job

from itertools import chain
from typing import Any

import pandas as pd

from perceptlab.io.datasets.settings import ORIGINAL
from perceptlab.io.tables import writer
from perceptlab.lab.recognition.exports import items
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, load_vectors

snakemake: Any

with Job(snakemake) as job:
    names, scaling = job.setting("names", list[str]), job.setting("scaling", Scaling)
    pairs = [(name, ORIGINAL) for name in names] + job.setting("pairs", list[tuple[str, str]])
    index = job.inputs["index"] + job.inputs.get("changed_index", [])
    vectors = job.inputs["vectors"] + job.inputs.get("changed", [])
    sets, tests = load_vectors([name for name, _ in pairs], index, vectors), []
    drawn = list(map(Category.load, job.inputs["categories"]))
    for (name, condition), changed in zip(pairs, sets, strict=True):
        n = names.index(name)
        split = Split(drawn[n].roles, Projection.load(job.inputs["projections"][n]))
        tests.append(items.held_out(sets[n], split, changed, condition, scaling))

    snapshots = chain.from_iterable(map(saved.load, job.inputs["networks"]))
    classes, counts = {own.name: own.classes.tolist() for own in drawn}, list[pd.Series]()
    for table in items.responses(snapshots, tests, classes, job.output["dissimilarities"]):
        writer.write(job.output["responses"], table, append=bool(counts))
        counts.append(items.confusions(table, names[0]))
    total = pd.concat(counts).groupby(counts[0].index.names).sum()
    writer.write(job.output["confusions"], total.reset_index(name="count"))
