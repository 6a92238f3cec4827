from _job import Job

from typing import Any

from perceptlab.io.datasets.download import download

snakemake: Any

with Job(snakemake) as job:
    url, sha256 = job.setting("url", str), job.setting("sha256", str | None)
    download(job.setting("name", str), url, sha256, job.output["archive"])
