"""Write each subject's response to each held-out image, with confusions and dissimilarities."""

from _job import Job

from itertools import chain
from typing import Any

from perceptlab.io.tables import writer
from perceptlab.lab.recognition.exports import items
from perceptlab.models.expertise import saved
from perceptlab.models.expertise.category import Category
from perceptlab.models.expertise.projection import Projection
from perceptlab.models.expertise.settings import Scaling
from perceptlab.models.expertise.sources import Split, load_vectors

snakemake: Any

with Job(snakemake) as job:
    names = job.setting("names", list[str])
    pairs = job.setting("pairs", list[tuple[str, str]])
    scaling = job.setting("scaling", Scaling)

    originals = load_vectors(names, job.inputs["index"], job.inputs["vectors"])
    changed_vectors = load_vectors(
        [name for name, _ in pairs],
        job.inputs.get("changed_index", []),
        job.inputs.get("changed", []),
    )
    changed = dict(zip(pairs, changed_vectors, strict=True))
    categories = [Category.load(file) for file in job.inputs["categories"]]
    classes = {category.name: category.classes.tolist() for category in categories}
    splits = [
        Split(category.roles, Projection.load(file))
        for category, file in zip(categories, job.inputs["projections"], strict=True)
    ]
    snapshots = chain.from_iterable(saved.load(file) for file in job.inputs["networks"])

    item_sets = items.held_out_items(originals, splits, changed, scaling)
    tables = items.response_tables(snapshots, item_sets, classes, job.output["dissimilarities"])
    counts = []
    for number, responses in enumerate(tables):
        writer.write(job.output["responses"], responses, append=number > 0)
        counts.append(items.count_confusions(responses, faces=names[0]))
    writer.write(job.output["confusions"], items.total_confusions(counts))
