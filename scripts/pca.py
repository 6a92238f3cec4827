from _job import Job

import json
from typing import Any

import numpy as np

from perceptlab.expertise.category import Category
from perceptlab.expertise.pca import fit
from perceptlab.expertise.sampling import assign_roles
from perceptlab.expertise.settings import Pca, Sample

snakemake: Any

with Job(snakemake) as job:
    sample, seed, sets = job.setting("sample", Sample), job.setting("seed", int), {}
    for name, index, vectors in zip(
        job.setting("fitted_on", list[str]), job.inputs["index"], job.inputs["vectors"], strict=True
    ):
        entries = json.loads(index.read_text())["entries"]
        roles = np.array(assign_roles(entries, sample, seed, name))
        sets[name] = entries, roles, np.load(vectors, mmap_mode="r")

    entries, roles, inputs = sets[name := job.setting("name", str)]
    fitted = {}
    if pca := job.setting("pca", Pca | None):
        trained = np.concatenate([values[role == "train"] for _, role, values in sets.values()])
        projection = fit(trained, pca.components, ", ".join(sets))
        inputs, fitted = projection.apply(inputs, pca.scaling), projection._asdict()

    labels, marks = (
        np.array([entry[key] for entry in entries]) for key in ("label", "fingerprint")
    )
    Category(name, inputs, labels, roles, marks).save(job.output["category"])
    np.savez(job.output["projection"], **fitted)
