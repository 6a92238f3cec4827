from perceptlab.job import job

import json

from perceptlab.expertise.category import Category
from perceptlab.tables import writer

with job:
    images, sets = [], []
    for origin, index_file, file in zip(
        job.settings["origins"], job.input["index"], job.input["categories"], strict=True
    ):
        index, category = json.loads(index_file.read_text()), Category.load(file)
        columns = ("name", "label", "role", "copy_of", "sha256")
        rows = [
            {**entry, "role": role}
            for entry, role in zip(index["entries"], category.roles.tolist(), strict=True)
        ]
        rows += [{"name": name, "role": "unmatched"} for name in index["unused"]]
        images += [
            {"dataset": category.name} | {key: row.get(key, "") for key in columns} for row in rows
        ]

        roles = [row["role"] for row in rows]
        counts = {
            role: roles.count(role)
            for role in ("train", "test", "spare", "novel", "copy", "unmatched")
        }
        difficulty = category.nearest_mean_accuracy()
        sets.append(
            {
                **origin,
                "classes": len(category.classes),
                **counts,
                "nearest_mean_accuracy": difficulty,
            }
        )
    writer.write_rows(job.output["index"], images)
    writer.write_rows(job.output["datasets"], sets)
