"""Download a data set's archive, and check that it is whole."""

from _job import Job

from typing import Any

from perceptlab.io.datasets.download import download

snakemake: Any

with Job(snakemake) as job:
    name = job.setting("name", str)
    url = job.setting("url", str)
    sha256 = job.setting("sha256", str | None)

    download(name, url, sha256, job.output["archive"])
