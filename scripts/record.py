from perceptlab.job import job

import json
from pathlib import Path

import yaml

from perceptlab.images.checksums import of_file
from perceptlab.tables import writer

with job:
    for path in job.params.retired:
        Path(path).unlink(missing_ok=True)
    settings, checksums = job.settings, job.settings["checksums"]
    for url, archive in zip(settings["urls"], job.input.get("archives", []), strict=True):
        checksums[url] = of_file(archive)
    text = yaml.safe_dump(
        json.loads(json.dumps(settings["config"])),
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
    )
    job.output["config"].write_text(text, "utf-8")
    writer.write(
        job.output["versions"],
        {"package": settings["versions"].keys(), "version": settings["versions"].values()},
    )
    writer.write(job.output["inputs"], {"name": checksums.keys(), "checksum": checksums.values()})
