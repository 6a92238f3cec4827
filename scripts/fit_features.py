from perceptlab.job import job

import json

import numpy as np

from perceptlab.expertise.category import Category
from perceptlab.expertise.pca import Projection
from perceptlab.expertise.sampling import assign_roles

with job:
    settings, sets = job.settings, {}
    for name, index, vectors in zip(
        settings["names"], job.input["index"], job.input["vectors"], strict=True
    ):
        entries = json.loads(index.read_text())["entries"]
        roles = np.array(assign_roles(entries, settings["sample"], settings["seed"], name))
        sets[name] = entries, roles, np.load(vectors, mmap_mode="r")

    entries, roles, inputs = sets[settings["name"]]
    fitted = {}
    if pca := settings["pca"]:
        trained = np.concatenate([values[role == "train"] for _, role, values in sets.values()])
        projection = Projection.fit(trained, pca["components"], ", ".join(sets))
        inputs, fitted = projection.apply(inputs, pca["scaling"]), projection._asdict()

    labels, marks = (
        np.array([entry[key] for entry in entries]) for key in ("label", "fingerprint")
    )
    Category(settings["name"], inputs, labels, roles, marks).save(job.output["category"])
    np.savez(job.output["projection"], **fitted)
